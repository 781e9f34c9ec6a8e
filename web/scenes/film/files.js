/** Fetches a film, whose neighbours may be among Tellurion's own files. */
import { assets } from "tellurion:manifest";
import { Parcel, shippedName } from "../../runtime/models/file-bundle.js";
import { Files, plainName } from "../../runtime/models/files.js";

/** @import { Figure } from "../../runtime/player.js" */
/** @import { Tools } from "../../runtime/types.js" */
/** @import { Wasm } from "../../runtime/bindings/wasm.js" */

export class FilmFiles extends Files {
  #figure;
  #wasm;
  #tools;

  /**
   * @param {Figure} figure
   * @param {Wasm} wasm
   * @param {Tools} tools
   */
  constructor(figure, wasm, tools) {
    super(figure, wasm, tools);
    this.#figure = figure;
    this.#wasm = wasm;
    this.#tools = tools;
  }

  /**
   * The plain names of a film's neighbours.
   * @param {{name: string, blob?: Blob}} film
   */
  async namedBy({ name, blob }) {
    const figure = this.#figure;
    const most = figure.description.mostFileBytes;
    const file = await this.fetch("src", name, blob, most).catch(() => null);
    const bytes = file && (await this.#tools.readAsUtf8(file.blob, most));
    if (!bytes || figure.isDestroyed) return [];
    return new Parcel(name, bytes, most).wants(this.#wasm, figure.view).map(plainName);
  }

  /** @type {Files["neighbour"]} */
  async neighbour(name, base, transfer) {
    const shipped = shippedName(name);
    if (!shipped) return super.neighbour(name, base, transfer);
    const bytes = assets.film.includes(shipped) && (await this.#tools.ownFile(`assets/${shipped}`));
    return { param: "", name, url: null, blob: bytes ? new Blob([bytes]) : undefined };
  }

  /** Those that ship are not the reader's to keep or to share. @type {Files["gather"]} */
  async gather(name, first, url, transfer) {
    const { bytes, neighbours } = await super.gather(name, first, url, transfer);
    return { bytes, neighbours: neighbours.filter((file) => !shippedName(file.name)) };
  }

  async own() {
    return (await this.gather("", await super.own(), null)).bytes;
  }
}
