/** The files of scene `model`: the model in `src`, and a panorama. */
import { latestTexts } from "../../runtime/bindings/params.js";
import { bytesUpTo, Files } from "../../runtime/models/files.js";
import { Source } from "../../runtime/models/source.js";
import { sortFiles } from "./sorting.js";

/** @import { Request } from "../../element/driver.js" */
/** @import { Engine } from "../../runtime/engine.js" */
/** @import { Player } from "../../runtime/player.js" */
/** @import { Arrival, Setting, Tools, Transfer } from "../../runtime/types.js" */

/** TL_RADIANCE_MAX_BYTES in src/formats/radiance.h. */
const MAX_PANORAMA_BYTES = 128 << 20;

export class Loader extends Source {
  memoryBytes = 0;
  #wasm;
  #tools;
  #files;

  /**
   * @param {Player} player
   * @param {Engine} engine
   * @param {Tools} tools
   * @param {(error: Error) => void} fail
   */
  constructor(player, engine, tools, fail) {
    const files = new Files(player, engine.wasm, tools);
    super(player, engine, tools, fail, files);
    this.#wasm = engine.wasm;
    this.#tools = tools;
    this.#files = files;
  }

  /**
   * @param {unknown[]} sources
   * @returns {Promise<Request>}
   */
  async assign(sources) {
    const { model, environment, parts } = await sortFiles(sources, this.#tools);
    const src = await this.offer(parts, model);
    if (parts.length > 0 && !src)
      throw new Error(
        `${this.#tools.subject("load", parts[0].name)} is only a part of a model, and the model that is shown does not name it. Add its .gltf or .obj file.`,
      );
    const chosen = Object.entries({ src, environment }).filter(([, file]) => file);
    return {
      settings: chosen.map(([param, file]) => [param, String(file?.name)]),
      blobs: Object.fromEntries(chosen.map(([param, file]) => [param, file?.blob])),
    };
  }

  /**
   * @param {Setting[]} settings
   * @param {Record<string, Blob | undefined>} blobs
   * @param {Transfer} transfer
   */
  fetchFiles(settings, blobs, transfer) {
    const latest = latestTexts(settings);
    const arrivals = this.fetch(latest.get("src"), blobs, transfer);
    const param = "environment";
    const name = latest.get(param);
    if (name)
      arrivals.push(this.#files.arrival(param, name, this.#panorama(name, blobs[param], transfer)));
    return arrivals;
  }

  /**
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>}
   */
  async #panorama(name, given, transfer) {
    const wasm = this.#wasm;
    const file = await this.#files.fetch("environment", name, given, MAX_PANORAMA_BYTES, transfer);
    const bytes = await bytesUpTo(file.blob, MAX_PANORAMA_BYTES);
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
