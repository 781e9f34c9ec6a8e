/** Opens a terrain model or an orthoimage, as far as a first patch or a picture. */

import { baseName, isPicture, startOf } from "../../scenes/mars/sorting.js";
import { SurveyClient } from "./client.js";

/** @import { Source } from "./surveyor.js" */
/** @import { Wasm } from "../bindings/wasm.js" */
/** @typedef {{signal: AbortSignal, onProgress: (share: number | null) => void}} Watch */
/** @import { Arrival, Tools, UserFile } from "../types.js" */

/** LARGEST_DRAPE in src/render/assets.c. */
const LARGEST_DRAPE = 8192;

/** The files that came with one, for when its widget is opened again. @type {WeakMap<Blob, Map<string, Blob>>} */
const linkedFiles = new WeakMap();

export class Openers {
  /** A label and its image may be dropped one after the other. @type {Map<string, Blob>} */
  offered = new Map();
  #tools;
  #wasm;

  /**
   * @param {Tools} tools
   * @param {Wasm} wasm
   */
  constructor(tools, wasm) {
    this.#tools = tools;
    this.#wasm = wasm;
  }

  /**
   * @param {Partial<Source>} source
   * @param {Watch} [watch]
   */
  start(source, watch) {
    const { compile, workerUrl, whyUnreachable } = this.#tools;
    const whole = compile("survey.wasm").then((module) => ({
      module,
      name: "",
      url: null,
      blobs: new Map(),
      ifUnreachable: whyUnreachable(),
      ...source,
    }));
    const client = new SurveyClient(whole, workerUrl("survey-worker.js"), (share) =>
      watch?.onProgress(share),
    );
    watch?.signal.addEventListener("abort", () => client.isInUse || client.close());
    if (watch?.signal.aborted) client.close();
    return client;
  }

  /** The files of a single-file page. */
  async #packed() {
    const names = this.#tools.isSingleFile
      ? [...document.scripts].flatMap(
          ({ dataset }) => dataset.file?.match(/^user\/(.*)/s)?.[1] ?? [],
        )
      : [];
    const entries = names.map(async (name) => [name, await this.#tools.packedFile(`user/${name}`)]);
    return new Map(/** @type {[string, Blob][]} */ (await Promise.all(entries)));
  }

  /**
   * @param {string} param
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Watch} watch
   */
  async #open(param, name, given, watch) {
    const packed = await this.#packed();
    const blob = given ?? packed.get(name);
    const url = blob ? null : new URL(name, document.baseURI).href;
    const first = given ? name : /^(blob|data):/.test(name) ? "data" : baseName(name);
    const blobs = new Map([
      ...packed,
      ...(url ? [] : this.offered),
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
   * @param {number} largestSide of the GPU's textures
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
    if (!patch && !(whole && isPicture(await startOf(whole))))
      throw new Error("the file is over 32 MB. Use a smaller picture.");
    const side = Math.min(largestSide, LARGEST_DRAPE);
    const picture =
      patch?.picture ??
      (await this.#tools.decodeUserPicture(this.#wasm, /** @type {Blob} */ (whole), side));
    return { param: "ortho", file: { ...file, client: undefined, pack, picture } };
  }
}
