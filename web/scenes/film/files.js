/** Fetches a film, whose neighbours may be among Tellurion's own files. */
import { assets } from "tellurion:manifest";
import { FileBundle, shippedName } from "../../runtime/models/file-bundle.js";
import { Files, plainName } from "../../runtime/models/files.js";

/** @import { Player } from "../../runtime/player.js" */
/** @import { Tools } from "../../runtime/types.js" */
/** @import { Wasm } from "../../runtime/bindings/wasm.js" */

export class FilmFiles extends Files {
  #player;
  #wasm;
  #tools;

  /**
   * @param {Player} player
   * @param {Wasm} wasm
   * @param {Tools} tools
   */
  constructor(player, wasm, tools) {
    super(player, wasm, tools);
    this.#player = player;
    this.#wasm = wasm;
    this.#tools = tools;
  }

  /**
   * The plain names of a film's neighbours.
   * @param {{name: string, blob?: Blob}} film
   */
  async namedBy({ name, blob }) {
    const player = this.#player;
    const maxBytes = player.description.maxFileBytes;
    const file = await this.fetch("src", name, blob, maxBytes).catch(() => null);
    const bytes = file && (await this.#tools.readAsUtf8(file.blob, maxBytes));
    if (!bytes || player.isDestroyed) return [];
    return new FileBundle(name, bytes, maxBytes).wants(this.#wasm, player.view).map(plainName);
  }

  /** @type {Files["linkedFile"]} */
  async linkedFile(name, base, transfer) {
    const shipped = shippedName(name);
    if (!shipped) return super.linkedFile(name, base, transfer);
    const bytes = assets.film.includes(shipped) && (await this.#tools.ownFile(`assets/${shipped}`));
    return { param: "", name, url: null, blob: bytes ? new Blob([bytes]) : undefined };
  }

  /** Those that ship are not the reader's to keep or to share. @type {Files["gather"]} */
  async gather(name, first, url, transfer) {
    const { bytes, linkedFiles } = await super.gather(name, first, url, transfer);
    return { bytes, linkedFiles: linkedFiles.filter((file) => !shippedName(file.name)) };
  }

  async own() {
    return (await this.gather("", await super.own(), null)).bytes;
  }
}
