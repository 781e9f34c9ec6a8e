// An Emscripten library. It passes the renderer's calls for text on to web/runtime/label-text.js.
mergeInto(LibraryManager.library, {
  tl_host_text_width: (text, size) => Module.textWidth(UTF8ToString(text), size),
  tl_host_draw_text: (text, size, left, baseline, width, height, address) => {
    const coverage = HEAPU8.subarray(address, address + width * height);
    Module.drawText(UTF8ToString(text), size, left, baseline, width, coverage);
  },
});
