/** Opens a terrain model and reads its first patch, or opens an orthoimage and decodes it. */

import { whyUnreachable } from "../download.js";
import { compile } from "../files.js";
import { nameInUrl } from "../loading/names.js";
import { packedUserFiles } from "../loading/packed-user-files.js";
import { decodeUserPicture } from "../loading/user-pictures.js";
import { SurveyClient } from "./client.js";

/** @import { Source } from "./surveyor.js" */
/** @import { Player } from "../player.js" */
/** @typedef {{signal: AbortSignal, onProgress: (share: number | null) => void}} Watch */
/** @import { Arrival, UserFile } from "../types.js" */

/**
 * An orthoimage in JPEG or PNG format is scaled down until no side exceeds this many pixels. The
 * number must equal LARGEST_DRAPE in src/render/assets.c.
 */
const LARGEST_DRAPE = 8192;

/**
 * For each terrain file, the other files that were dropped with it. They are needed again if the
 * widget is removed from the page and added back.
 * @type {WeakMap<Blob, Map<string, Blob>>}
 */
const linkedFiles = new WeakMap();

export class TerrainLoader {
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * @param {Partial<Source>} source
   * @param {Watch} [watch]
   */
  start(source, watch) {
    const whole = compile("survey.wasm").then((module) => ({
      module,
      name: "",
      url: null,
      blobs: new Map(),
      ifUnreachable: whyUnreachable(),
      ...source,
    }));
    const client = new SurveyClient(whole, (share) => watch?.onProgress(share));
    watch?.signal.addEventListener("abort", () => client.isInUse || client.close());
    if (watch?.signal.aborted) client.close();
    return client;
  }

  /**
   * @param {string} param
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Watch} watch
   */
  async #open(param, name, given, watch) {
    const { fileLoader } = this.#player;
    // A PDS label and its image file may be dropped separately, so keep this file for later.
    if (given) fileLoader.offered.set(name, given);
    const offered = [...fileLoader.offered];
    const packed = await packedUserFiles();
    const blob = given ?? packed.get(name);
    const url = blob ? null : new URL(name, document.baseURI).href;
    const first = given ? name : nameInUrl(name) || "data";
    // The worker asks for the files beside this one by their names alone.
    const folder = name.replace(/[^/]*$/, "");
    const beside = [...packed].filter(([path]) => path.startsWith(folder));
    const blobs = new Map([
      ...packed,
      ...beside.map(([path, file]) => /** @type {const} */ ([path.slice(folder.length), file])),
      ...(url ? [] : offered),
      ...((blob && linkedFiles.get(blob)) ?? []),
    ]);
    if (blob) linkedFiles.set(blob, blobs.set(first, blob));
    const client = this.start({ name: first, url, blobs, isOrthoimage: param === "ortho" }, watch);
    const pack = async () =>
      (await client.pack()).map(
        ([part, bytes]) => /** @type {[string, Blob]} */ ([part === first ? name : part, bytes]),
      );
    /** @type {UserFile} */
    const file = { param, name, url: name.startsWith("blob:") ? null : url, blob, pack, client };
    return { file, client, patch: await client.run(null) };
  }

  /**
   * @param {string} param
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Watch} watch
   * @returns {Promise<Arrival>}
   */
  async heights(param, name, given, watch) {
    const { file, patch } = await this.#open(param, name, given, watch);
    return { param, file, bytes: patch?.bytes };
  }

  /**
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Watch} watch
   * @param {number} largestSide the GPU's maximum texture size
   * @returns {Promise<Arrival>}
   */
  async orthoimage(name, given, watch, largestSide) {
    const { file, client, patch } = await this.#open("ortho", name, given, watch);
    const parts = await file.pack?.().catch(() => null);
    client.close();
    const pack = async () =>
      parts ??
      Promise.reject(new Error("The orthoimage is too large for a single file. Use a JPEG."));
    const [[, whole] = []] = parts ?? [];
    const isPngOrJpeg = /^.PNG|^\uFFFD{3}/s.test((await whole?.slice(0, 4).text()) ?? "");
    if (!patch && !isPngOrJpeg) throw new Error("the file is over 32 MB. Use a smaller picture.");
    const side = Math.min(largestSide, LARGEST_DRAPE);
    const picture =
      patch?.picture ??
      (await decodeUserPicture(this.#player.engine.wasm, /** @type {Blob} */ (whole), side));
    return { param: "ortho", file: { ...file, client: undefined, pack, picture } };
  }
}
