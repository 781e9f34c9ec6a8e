/** Bindings to src/render/gl/shader_edits.h: one player's edited programs on one WebGL context. */
import { readText } from "../../runtime/bindings/wasm.js";

/** @import { Wasm } from "../../runtime/bindings/wasm.js" */
/** The source texts of shader files, by file name. @typedef {Map<string, string>} Files */

/**
 * The flags that `endFrame` returns. FAILED means that a program did not compile, STALE that a
 * texture may have been drawn by an old version of a program, and SWITCHED that the frame used
 * other programs than the frame before. The values must match shader_edits.h.
 */
export const [FAILED, STALE, SWITCHED] = [1, 2, 4];

export class Programs {
  #wasm;
  #address;
  /**
   * The address in wasm memory of the files that last compiled. The C code keeps a pointer to them,
   * so they must not be freed while they are in use.
   */
  #files;

  /**
   * @param {Wasm} wasm
   * @param {Files} files the initial edits, which apply if the player has not yet been drawn on
   *   this context
   */
  constructor(wasm, files) {
    this.#wasm = wasm;
    this.#files = files.size > 0 ? wasm.storeTexts([...files].flat()) : 0;
    this.#address = wasm.check(wasm.c._tl_web_edits_create(this.#files));
  }

  destroy() {
    this.#wasm.c._tl_edits_destroy(this.#address);
    this.#wasm.c._free(this.#files);
  }

  /** The compiler's log of the last failure, as lines of the form FILE:LINE: MESSAGE. */
  get log() {
    return readText(this.#wasm.memory, this.#wasm.c._tl_web_message());
  }

  /**
   * Compiles the programs from these files, and returns whether that succeeded. If any program
   * fails, all of the old programs stay in use.
   * @param {Files} files
   */
  try(files) {
    const { c } = this.#wasm;
    const block = this.#wasm.storeTexts([...files].flat());
    const isGood = !!c._tl_web_edits_try(this.#address, block);
    c._free(isGood ? this.#files : block);
    if (isGood) this.#files = block;
    return isGood;
  }

  beginFrame() {
    this.#wasm.c._tl_edits_begin_frame(this.#address);
  }

  endFrame() {
    return this.#wasm.c._tl_web_edits_end_frame(this.#address);
  }

  /** @returns {[vertex: string, fragment: string, isInLastFrame: number][]} */
  list() {
    return this.#wasm.json(this.#wasm.c._tl_web_edits_list(this.#address));
  }
}
