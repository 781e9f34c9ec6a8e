/** Unpacks, converts and decompresses the files of a model or a film, for file-loader.js. */
import { compile, loadScript, workerUrl } from "../files.js";
import {
  Archive,
  conversionJob,
  decompressionJob,
  foreignFormat,
  isArchive,
  START_BYTES,
} from "./conversion.js";
import { outputOf, runInWorker } from "./converter-worker.js";

/** @import { Job } from "../../converters/serve.js" */
/** @import { Player } from "../player.js" */

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {Uint8Array} bytes */
const blobOf = (bytes) => new Blob([/** @type {BlobPart} */ (bytes)]);

export class PageConverter {
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @type {(job: Job, signal?: AbortSignal) => Promise<Uint8Array>} */
  async #run(job, signal) {
    const name = `convert-${job.converter}`;
    const [url, module] = await Promise.all([
      workerUrl(`${name}.js`),
      job.needsModule ? compile(`${name}.wasm`) : undefined,
    ]);
    const whole = { ...job, module };
    // Some learning platforms allow no workers.
    const reply = await runInWorker(url, whole, signal);
    return outputOf(reply ?? (await (await loadScript(`${name}.js`)).run(whole)));
  }

  /** @param {Blob} blob */
  #isTooLarge(blob) {
    return blob.size > Number(this.#player.param("src")?.maxBytes);
  }

  /**
   * Returns a file in a form that the core reads. That is the same blob unless it was converted.
   * @type {(name: string, blob: Blob, signal?: AbortSignal) => Promise<Blob>}
   */
  async convert(name, blob, signal) {
    const start = await bytesOf(blob.slice(0, START_BYTES));
    const format = foreignFormat(this.#player.engine.wasm, name, start, blob.size);
    if (!format || this.#isTooLarge(blob)) return blob;
    return blobOf(await this.#run(conversionJob(await bytesOf(blob), format), signal));
  }

  /** @type {(compressed: Uint8Array, signal?: AbortSignal) => Promise<Blob>} */
  async decompress(compressed, signal) {
    return blobOf(await this.#run(decompressionJob(compressed), signal));
  }

  /**
   * Opens the file that the user gave. For an archive, the result is the main file within it, and
   * `find` looks for linked files there.
   * @param {string} name
   * @param {Blob} blob
   * @param {AbortSignal} signal
   * @returns {Promise<{name: string, blob: Blob, find?: (link: string) => Blob | null}>}
   */
  async open(name, blob, signal) {
    if (!isArchive(await bytesOf(blob.slice(0, START_BYTES))) || this.#isTooLarge(blob))
      return { name, blob: await this.convert(name, blob, signal) };
    const bundle = await this.#run({ converter: "zip", input: await bytesOf(blob) }, signal);
    const player = this.#player;
    if (player.isDestroyed) return { name, blob };
    const archive = new Archive(player.engine.wasm, player.view, bundle);
    const [path, bytes] = archive.main;
    /** @param {string} link */
    const find = (link) => {
      const file = archive.find(link);
      return file && blobOf(file);
    };
    return { name: path, blob: await this.convert(path, blobOf(bytes), signal), find };
  }
}
