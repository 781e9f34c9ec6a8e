/** Fetches a model with its neighbours, and a panorama. */
import { baseName, Parcel } from "./parcel.js";
import { fileName } from "./sorting.js";

/** @import { Figure } from "../engine/figure.js" */
/** @import { Arrival, Tools, UserFile } from "../types.js" */
/** @import { Wasm } from "../wasm.js" */

/** TL_RADIANCE_MOST_BYTES in src/formats/radiance.h. */
const MOST_PANORAMA_BYTES = 128 << 20;

/** One byte past the limit is enough for a reader to refuse the file. @type {(blob: Blob, most: number) => Promise<Uint8Array>} */
const bytesUpTo = async (blob, most) => new Uint8Array(await blob.slice(0, most + 1).arrayBuffer());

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
   * A file that the reader gave, one that the page holds, or else a URL.
   * @param {string} param
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {number} most
   */
  async #fetch(param, name, given, most) {
    const atHand = given ?? (await this.#tools.packedFile(`user/${name}`));
    const blob = atHand ?? (await this.#tools.download(name, { most }));
    const url = atHand || name.startsWith("blob:") ? null : new URL(name, document.baseURI).href;
    return { param, name, url, blob };
  }

  /**
   * @param {string} name
   * @param {string | null} base the model's URL
   * @returns {Promise<UserFile>} with no blob if it is absent
   */
  async #neighbour(name, base) {
    const { download, packedFile, LINKED } = this.#tools;
    const similar = [...this.offered].findLast(([given]) => plainName(given) === plainName(name));
    const atHand = this.offered.get(name) ?? similar?.[1] ?? (await packedFile(`user/${name}`));
    const path = name.split("/").map(encodeURIComponent).join("/");
    const url = !atHand && base && /^https?:/.test(base) ? new URL(path, base).href : null;
    const most = this.#figure.description.mostFileBytes;
    const blob = atHand ?? (url ? await download(url, { most }).catch(() => undefined) : undefined);
    return { param: LINKED + name, name, url, blob };
  }

  /**
   * @param {string} name
   * @param {Blob} [given]
   * @returns {Promise<Arrival>}
   */
  async model(name, given) {
    const figure = this.#figure;
    const most = figure.description.mostFileBytes;
    const file = await this.#fetch("src", name, given, most);
    const parcel = new Parcel(
      given ? name : fileName(name),
      await bytesUpTo(file.blob, most),
      most,
    );
    /** @type {UserFile[]} */
    const neighbours = [];
    while (!figure.isDestroyed) {
      const names = parcel.wants(this.#wasm, figure.view);
      if (names.length === 0) break;
      const found = await Promise.all(names.map((wanted) => this.#neighbour(wanted, file.url)));
      const contents = await Promise.all(found.map(({ blob }) => blob && bytesUpTo(blob, most)));
      parcel.add(names.map((wanted, i) => [wanted, contents[i] ?? null]));
      neighbours.push(...found);
    }
    return { param: "src", file: { ...file, neighbours }, bytes: parcel.bytes };
  }

  /**
   * @param {string} name
   * @param {Blob} [given]
   * @returns {Promise<Arrival>}
   */
  async panorama(name, given) {
    const wasm = this.#wasm;
    const file = await this.#fetch("environment", name, given, MOST_PANORAMA_BYTES);
    const bytes = await bytesUpTo(file.blob, MOST_PANORAMA_BYTES);
    const read = wasm.lend(wasm.store(bytes), (address) =>
      wasm.check(wasm.c._tl_web_read_radiance(address, bytes.length)),
    );
    const [width, height, start] = new Uint32Array(wasm.memory.buffer, read, 3);
    const pixels = wasm.lend(start, () =>
      new Uint8Array(wasm.memory.buffer, start, 4 * width * height).slice(),
    );
    return {
      param: file.param,
      file: { ...file, picture: { width, height, channels: 4, pixels } },
    };
  }
}
