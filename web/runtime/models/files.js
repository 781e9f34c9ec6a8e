/** Fetches a file with its neighbours. */

import { fileName } from "../../scenes/model/sorting.js";
import { namesTextFile } from "../bindings/text.js";
import { baseName, FileBundle } from "./file-bundle.js";

/** @import { Player } from "../player.js" */
/** @import { Arrival, Tools, Transfer, UserFile } from "../types.js" */
/** @import { Wasm } from "../bindings/wasm.js" */

/** One byte past the limit is enough for a reader to refuse the file. @type {(blob: Blob, maxBytes: number) => Promise<Uint8Array>} */
export const bytesUpTo = async (blob, maxBytes) =>
  new Uint8Array(await blob.slice(0, maxBytes + 1).arrayBuffer());

/**
 * A dropped file has no folder, and Windows does not mind the case of its name.
 * @param {string} path
 */
export const plainName = (path) => baseName(path).normalize().toLowerCase();

export class Files {
  /** Parts that were given and that no model has taken yet, by name. @type {Map<string, Blob>} */
  offered = new Map();
  #player;
  #wasm;
  #tools;

  /**
   * @param {Player} player
   * @param {Wasm} wasm
   * @param {Tools} tools
   */
  constructor(player, wasm, tools) {
    this.#player = player;
    this.#wasm = wasm;
    this.#tools = tools;
  }

  /**
   * @param {string} param
   * @param {string} name
   * @param {Promise<Arrival>} work
   * @returns {Promise<Arrival>} which holds any error
   */
  arrival(param, name, work) {
    const { about, subject } = this.#tools;
    return about(subject(param, name), work).catch((error) => ({ param, error }));
  }

  /**
   * A file that the reader gave, one that the page holds, or else a URL.
   * @param {string} param
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {number} maxBytes
   * @param {Transfer} [transfer]
   */
  async fetch(param, name, given, maxBytes, transfer) {
    const atHand = given ?? (await this.#tools.packedFile(`user/${name}`));
    const blob = atHand ?? (await this.#tools.download(name, { ...transfer, maxBytes }));
    const url = atHand || name.startsWith("blob:") ? null : new URL(name, document.baseURI).href;
    return { param, name, url, blob };
  }

  /**
   * @param {string} name
   * @param {string | null} base the URL of the file that names it
   * @param {Transfer} [transfer]
   * @returns {Promise<UserFile>} with no blob if it is absent
   */
  async linkedFile(name, base, transfer) {
    const { download, packedFile, LINKED } = this.#tools;
    const similar = [...this.offered].findLast(([given]) => plainName(given) === plainName(name));
    const atHand = this.offered.get(name) ?? similar?.[1] ?? (await packedFile(`user/${name}`));
    const path = name.split("/").map(encodeURIComponent).join("/");
    const url = !atHand && base && /^https?:/.test(base) ? new URL(path, base).href : null;
    const maxBytes = this.#player.description.maxFileBytes;
    const blob =
      atHand ??
      (url ? await download(url, { ...transfer, maxBytes }).catch(() => undefined) : undefined);
    return { param: LINKED + name, name, url, blob };
  }

  /**
   * @param {string} name with no folder
   * @param {Uint8Array} bytes
   * @param {string | null} url
   * @param {Transfer} [transfer]
   */
  async gather(name, bytes, url, transfer) {
    const player = this.#player;
    const maxBytes = player.description.maxFileBytes;
    const bundle = new FileBundle(name, bytes, maxBytes);
    /** @type {UserFile[]} */
    const linkedFiles = [];
    while (!player.isDestroyed) {
      const names = bundle.wants(this.#wasm, player.view);
      if (names.length === 0) break;
      const found = await Promise.all(
        names.map((wanted) => this.linkedFile(wanted, url, transfer)),
      );
      const read = (/** @type {UserFile} */ { name, blob }) =>
        blob && (namesTextFile(name) ? this.#tools.readAsUtf8 : bytesUpTo)(blob, maxBytes);
      const contents = await Promise.all(found.map(read));
      bundle.add(names.map((wanted, i) => [wanted, contents[i] ?? null]));
      linkedFiles.push(...found);
    }
    return { bytes: bundle.bytes, linkedFiles };
  }

  /**
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>}
   */
  async model(name, given, transfer) {
    const maxBytes = this.#player.description.maxFileBytes;
    const file = await this.fetch("src", name, given, maxBytes, transfer);
    const first = await this.#tools.readAsUtf8(file.blob, maxBytes);
    const { bytes, linkedFiles } = await this.gather(
      given ? name : fileName(name),
      first,
      file.url,
      transfer,
    );
    return { param: "src", file: { ...file, linkedFiles }, bytes };
  }

  /** What the scene reads while `src` has no value. @returns {Promise<Uint8Array>} */
  async own() {
    const { defaultFile } = this.#player.description;
    return new Uint8Array(await this.#tools.ownFile(`assets/${defaultFile}`));
  }
}
