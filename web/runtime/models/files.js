/** Fetches a file with its neighbours. */

import { fileName } from "../../scenes/model/sorting.js";
import { namesTextFile } from "../bindings/text.js";
import { baseName, Parcel } from "./file-bundle.js";

/** @import { Figure } from "../player.js" */
/** @import { Arrival, Tools, Transfer, UserFile } from "../types.js" */
/** @import { Wasm } from "../bindings/wasm.js" */

/** One byte past the limit is enough for a reader to refuse the file. @type {(blob: Blob, most: number) => Promise<Uint8Array>} */
export const bytesUpTo = async (blob, most) =>
  new Uint8Array(await blob.slice(0, most + 1).arrayBuffer());

/**
 * A dropped file has no folder, and Windows does not mind the case of its name.
 * @param {string} path
 */
export const plainName = (path) => baseName(path).normalize().toLowerCase();

export class Files {
  /** Parts that were given and that no model has taken yet, by name. @type {Map<string, Blob>} */
  offered = new Map();
  #figure;
  #wasm;
  #tools;

  /**
   * @param {Figure} figure
   * @param {Wasm} wasm
   * @param {Tools} tools
   */
  constructor(figure, wasm, tools) {
    this.#figure = figure;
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
   * @param {number} most
   * @param {Transfer} [transfer]
   */
  async fetch(param, name, given, most, transfer) {
    const atHand = given ?? (await this.#tools.packedFile(`user/${name}`));
    const blob = atHand ?? (await this.#tools.download(name, { ...transfer, most }));
    const url = atHand || name.startsWith("blob:") ? null : new URL(name, document.baseURI).href;
    return { param, name, url, blob };
  }

  /**
   * @param {string} name
   * @param {string | null} base the URL of the file that names it
   * @param {Transfer} [transfer]
   * @returns {Promise<UserFile>} with no blob if it is absent
   */
  async neighbour(name, base, transfer) {
    const { download, packedFile, LINKED } = this.#tools;
    const similar = [...this.offered].findLast(([given]) => plainName(given) === plainName(name));
    const atHand = this.offered.get(name) ?? similar?.[1] ?? (await packedFile(`user/${name}`));
    const path = name.split("/").map(encodeURIComponent).join("/");
    const url = !atHand && base && /^https?:/.test(base) ? new URL(path, base).href : null;
    const most = this.#figure.description.mostFileBytes;
    const blob =
      atHand ??
      (url ? await download(url, { ...transfer, most }).catch(() => undefined) : undefined);
    return { param: LINKED + name, name, url, blob };
  }

  /**
   * @param {string} name with no folder
   * @param {Uint8Array} bytes
   * @param {string | null} url
   * @param {Transfer} [transfer]
   */
  async gather(name, bytes, url, transfer) {
    const figure = this.#figure;
    const most = figure.description.mostFileBytes;
    const parcel = new Parcel(name, bytes, most);
    /** @type {UserFile[]} */
    const neighbours = [];
    while (!figure.isDestroyed) {
      const names = parcel.wants(this.#wasm, figure.view);
      if (names.length === 0) break;
      const found = await Promise.all(names.map((wanted) => this.neighbour(wanted, url, transfer)));
      const read = (/** @type {UserFile} */ { name, blob }) =>
        blob && (namesTextFile(name) ? this.#tools.readAsUtf8 : bytesUpTo)(blob, most);
      const contents = await Promise.all(found.map(read));
      parcel.add(names.map((wanted, i) => [wanted, contents[i] ?? null]));
      neighbours.push(...found);
    }
    return { bytes: parcel.bytes, neighbours };
  }

  /**
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>}
   */
  async model(name, given, transfer) {
    const most = this.#figure.description.mostFileBytes;
    const file = await this.fetch("src", name, given, most, transfer);
    const first = await this.#tools.readAsUtf8(file.blob, most);
    const { bytes, neighbours } = await this.gather(
      given ? name : fileName(name),
      first,
      file.url,
      transfer,
    );
    return { param: "src", file: { ...file, neighbours }, bytes };
  }

  /** What the scene reads while `src` has no value. @returns {Promise<Uint8Array>} */
  async own() {
    const { defaultFile } = this.#figure.description;
    return new Uint8Array(await this.#tools.ownFile(`assets/${defaultFile}`));
  }
}
