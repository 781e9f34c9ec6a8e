// An Emscripten library with the function that strtod.c calls.
mergeInto(LibraryManager.library, {
  tl_host_parse_number: function parseNumber(text) {
    const letters = HEAPU8.subarray(text, HEAPU8.indexOf(0, text));
    return Number.parseFloat(String.fromCharCode.apply(null, letters));
  },
});
