// An Emscripten library. It passes the renderer's calls for text on to web/runtime/label-text.js.
// Emscripten 3.1.6 does not accept arrow functions here.
mergeInto(LibraryManager.library, {
  tl_host_text_width: function textWidth(text, size) {
    return Module.textWidth(UTF8ToString(text), size);
  },
  tl_host_draw_text: function drawText(text, size, left, baseline, width, height, address) {
    const coverage = HEAPU8.subarray(address, address + width * height);
    Module.drawText(UTF8ToString(text), size, left, baseline, width, coverage);
  },
});
