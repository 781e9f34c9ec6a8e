/** A file with the neighbours that it names, as src/formats/file_bundle.h lays them out. */

/** @import { View } from "../bindings/view.js" */
/** @import { Wasm } from "../bindings/wasm.js" */
/** A name, and the file's bytes or null if it is absent. @typedef {[string, Uint8Array | null]} Entry */

const MARK = "parcel\r\n";
const ABSENT = 2 ** 32 - 1;

/** The last part of a path or URL, which is all that a dropped file has. @param {string} path */
export const baseName = (path) => path.replace(/.*[/\\]/s, "");

/** As tl_shipped_name: the file in assets/ that a neighbour stands for, if any. @param {string} name */
export const shippedName = (name) => /^tellurion:(.*)/s.exec(name)?.[1];

/** @param {Entry[]} entries */
function pack(entries) {
  const encoder = new TextEncoder();
  const pieces = entries.flatMap(([name, bytes], index) => [
    encoder.encode(`${index ? "" : MARK}${name.replaceAll("\0", "")}\0`),
    new Uint8Array(Uint32Array.of(bytes?.length ?? ABSENT).buffer),
    bytes ?? new Uint8Array(),
  ]);
  const bundle = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bundle.set(piece, at);
    at += piece.length;
  }
  return bundle;
}

export class FileBundle {
  /** @type {Entry[]} */
  #entries;
  #maxBytes;

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {number} maxBytes bytes in all
   */
  constructor(name, bytes, maxBytes) {
    this.#entries = [[name, bytes]];
    this.#maxBytes = maxBytes;
    this.bytes = pack(this.#entries);
  }

  /**
   * The names to add next; none once it is complete.
   * @param {Wasm} wasm
   * @param {View} view
   */
  wants(wasm, view) {
    /** @type {string[]} */
    const names = wasm.lend(wasm.store(this.bytes), (address) =>
      wasm.json(wasm.c._tl_web_wants(view.address, address, this.bytes.length)),
    );
    const known = new Set(this.#entries.slice(1).map(([name]) => name));
    return [...new Set(names)].filter((name) => !known.has(name));
  }

  /** @param {Entry[]} entries */
  add(entries) {
    this.#entries.push(...entries);
    if (this.#entries.reduce((sum, [, bytes]) => sum + (bytes?.length ?? 0), 0) > this.#maxBytes)
      throw new Error(
        `it is over ${this.#maxBytes >> 20} MB, with the files that it names. Export less.`,
      );
    this.bytes = pack(this.#entries);
  }
}
