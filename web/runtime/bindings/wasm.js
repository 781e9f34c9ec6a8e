/** Wraps an Emscripten module, and passes text and bytes to and from its memory. */

import { secondsText } from "./params.js";

/** @import { Input, Setting } from "../types.js" */

/**
 * The C functions that src/host/web/ exports, each with an underscore before its name. All of their
 * arguments and results are numbers.
 * @typedef {Record<`_${string}`, (...args: number[]) => number>} Exports
 * @typedef {{registerContext(gl: WebGL2RenderingContext, attributes: object): number,
 *   makeContextCurrent(handle: number): void, deleteContext(handle: number): void,
 *   programs: (WebGLProgram | null)[]}} Contexts
 * @typedef {Exports & {GL: Contexts}} Emscripten
 * @typedef {(options: object) => Promise<Emscripten>} Factory
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} address
 */
export function readText(memory, address) {
  const bytes = new Uint8Array(memory.buffer, address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * Converts parameters to the text that a user would write, because C reads only text. A number
 * given for a time always means seconds.
 * @param {Record<string, Input>} params
 * @returns {Setting[]}
 */
export function toSettings(params) {
  if (typeof params !== "object" || params === null || Array.isArray(params)) {
    throw new TypeError("Parameters go in an object, such as { speed: 3600 }.");
  }
  return Object.entries(params)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      if (value instanceof Date) return [name, value.toJSON() ?? String(value)];
      if (typeof value === "number" && /^(time|orbit[-_]epoch)$/i.test(name))
        return [name, secondsText(value)];
      return [name, value === null ? null : String(value)];
    });
}

/**
 * Returns a file's bytes, truncated to `maxBytes + 1`. The extra byte lets the parser see that the
 * file is too large.
 * @param {unknown} source
 * @param {number} maxBytes
 */
export function bytesOf(source, maxBytes) {
  const data = typeof source === "string" ? encoder.encode(source) : source;
  const view = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
  if (!ArrayBuffer.isView(view)) throw new TypeError("Give the text or the bytes of a file.");
  return new Uint8Array(view.buffer, view.byteOffset, Math.min(view.byteLength, maxBytes + 1));
}

export class Wasm {
  /**
   * @param {Factory} factory the factory function from Emscripten's glue code
   * @param {WebAssembly.Module} module
   * @returns {Promise<Wasm>}
   */
  static start(factory, module) {
    return new Promise((resolve, reject) => {
      /** @type {WebAssembly.Memory} */
      let memory;
      /**
       * @param {WebAssembly.Imports} imports
       * @param {(instance: WebAssembly.Instance) => void} receive
       */
      const instantiateWasm = (imports, receive) => {
        WebAssembly.instantiate(module, imports)
          .then((instance) => {
            const exports = Object.values(instance.exports);
            [memory] = exports.filter((item) => item instanceof WebAssembly.Memory);
            receive(instance);
          })
          .catch(reject);
        return {};
      };
      // Without locateFile, the glue code computes a URL relative to its own URL, which throws if
      // the code was loaded from a blob.
      factory({ instantiateWasm, locateFile: String }).then(
        (c) => resolve(new Wasm(c, memory)),
        reject,
      );
    });
  }

  /**
   * @param {Emscripten} c
   * @param {WebAssembly.Memory} memory
   */
  constructor(c, memory) {
    this.c = c;
    this.memory = memory;
  }

  /**
   * Returns an export's result, or throws its error message if the result is false or NULL.
   * @param {number} result
   */
  check(result) {
    if (!result) throw new Error(readText(this.memory, this.c._tl_web_message()));
    return result;
  }

  /** @param {number} address */
  json(address) {
    return JSON.parse(readText(this.memory, this.check(address)));
  }

  /**
   * Copies bytes into the module's memory. The caller frees the returned address.
   * @param {Uint8Array} bytes
   */
  store(bytes) {
    const address = this.c._malloc(bytes.length + 1);
    if (!address) throw new Error("Out of memory. Use a smaller file, or close other tabs.");
    new Uint8Array(this.memory.buffer).set(bytes, address);
    return address;
  }

  /**
   * Copies texts into wasm memory as an array of C strings that ends with two NULL pointers. The
   * array and the strings share one allocation, which the caller frees.
   * @param {(string | null)[]} texts
   */
  storeTexts(texts) {
    const encoded = texts.map((text) => encoder.encode(`${text?.replaceAll("\0", "\uFFFD")}\0`));
    let at = 4 * (texts.length + 2);
    const address = this.store(new Uint8Array(encoded.reduce((sum, b) => sum + b.length, at)));
    const pointers = new Uint32Array(this.memory.buffer, address);
    encoded.forEach((bytes, i) => {
      pointers[i] = texts[i] === null ? 0 : address + at;
      new Uint8Array(this.memory.buffer).set(bytes, address + at);
      at += bytes.length;
    });
    return address;
  }

  /**
   * Calls `use` with the address of an allocation in wasm memory, and then frees the allocation.
   * @template T
   * @param {number} address
   * @param {(address: number) => T} use
   */
  lend(address, use) {
    try {
      return use(address);
    } finally {
      this.c._free(address);
    }
  }

  /**
   * @template T
   * @param {string} text
   * @param {(address: number) => T} use
   */
  withText(text, use) {
    return this.lend(this.storeTexts([text]), (array) =>
      use(new Uint32Array(this.memory.buffer, array)[0]),
    );
  }

  /**
   * @param {Setting[]} settings
   * @param {(address: number, count: number) => number} call
   */
  withSettings(settings, call) {
    const array = this.storeTexts(settings.flat());
    return this.check(this.lend(array, () => call(array, settings.length)));
  }
}
