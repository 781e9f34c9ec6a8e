// An Emscripten library. It passes the calls of place_host.c on to web/runtime/bindings/places.js.
// Emscripten 3.1.6 does not accept arrow functions here.
mergeInto(LibraryManager.library, {
  tl_host_ask: function ask(file, query, size) {
    return Module.ask(file, query, size);
  },
  tl_host_check_zone: function checkZone(zone) {
    return Module.checkZone(zone);
  },
  tl_host_offset_s: function zoneOffset(zone, time) {
    return Module.zoneOffset(zone, time);
  },
});
