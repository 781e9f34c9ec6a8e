/** Opens a terrain model or an orthoimage, as far as a first patch or a picture. */
import { SurveyClient } from "../survey/client.js";
import { baseName, isPicture, startOf } from "./sorting.js";

/** @import { Source } from "../survey/surveyor.js" */
/** @import { Arrival, Tools, UserFile } from "../types.js" */

/** LARGEST_DRAPE in src/render/assets.c. */
const LARGEST_DRAPE = 8192;
/** TL_IMAGE_MOST_BYTES in src/formats/image.h. */
const MOST_PICTURE_BYTES = 32 << 20;

/** The files that came with one, for when its widget is opened again. @type {WeakMap<Blob, Map<string, Blob>>} */
const neighbours = new WeakMap();

export class Openers {
  /** Those that have been started and not yet handed over. @type {Set<SurveyClient>} */
  clients = new Set();
  /** A label and its image may be dropped one after the other. @type {Map<string, Blob>} */
  offered = new Map();
  #tools;
  #onProgress;

  /**
   * @param {Tools} tools
   * @param {(share: number | null) => void} onProgress
   */
  constructor(tools, onProgress) {
    this.#tools = tools;
    this.#onProgress = onProgress;
  }

  closeAll() {
    for (const client of this.clients) client.close();
    this.clients.clear();
  }

  /** @param {Partial<Source>} source */
  start(source) {
    const { compile, workerUrl, whyUnreachable } = this.#tools;
    const whole = compile("survey.wasm").then((module) => ({
      module,
      name: "",
      url: null,
      blobs: new Map(),
      ifUnreachable: whyUnreachable(),
      ...source,
    }));
    const client = new SurveyClient(whole, workerUrl("survey-worker.js"), this.#onProgress);
    this.clients.add(client);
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
   * @param {Blob} [given]
   */
  async #open(param, name, given) {
    const packed = await this.#packed();
    const blob = given ?? packed.get(name);
    const url = blob ? null : new URL(name, document.baseURI).href;
    const first = given ? name : /^(blob|data):/.test(name) ? "data" : baseName(name);
    const blobs = new Map([
      ...packed,
      ...(url ? [] : this.offered),
      ...((blob && neighbours.get(blob)) ?? []),
    ]);
    if (blob) neighbours.set(blob, blobs.set(first, blob));
    const client = this.start({ name: first, url, blobs, isOrthoimage: param === "ortho" });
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
   * @param {Blob} [given]
   * @returns {Promise<Arrival>}
   */
  async heights(param, name, given) {
    const { file, patch } = await this.#open(param, name, given);
    return { param, file, bytes: patch?.bytes };
  }

  /**
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {number} largestSide of the GPU's textures
   * @returns {Promise<Arrival>}
   */
  async orthoimage(name, given, largestSide) {
    const { file, client, patch } = await this.#open("ortho", name, given);
    const parts = await file.pack?.().catch(() => null);
    client.close();
    this.clients.delete(client);
    const pack = async () =>
      parts ??
      Promise.reject(new Error("The orthoimage is too large for a single file. Use a JPEG."));
    const [[, whole] = []] = parts ?? [];
    if (!patch && !(whole && isPicture(await startOf(whole))))
      throw new Error("the file is over 32 MB. Use a smaller picture.");
    const bytes = patch ? null : await whole?.slice(0, MOST_PICTURE_BYTES + 1).arrayBuffer();
    const picture = bytes
      ? await this.#tools.decodePicture(bytes, 4, Math.min(largestSide, LARGEST_DRAPE))
      : patch?.picture;
    return { param: "ortho", file: { ...file, client: undefined, pack, picture } };
  }
}
