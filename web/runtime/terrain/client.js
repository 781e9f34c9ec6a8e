/**
 * The main thread's interface to a terrain reader (surveyor.js). The reader runs in a worker, or on
 * the main thread if the page does not allow workers.
 */
import { build } from "tellurion:manifest";
import { importUrl, loadScript, workerUrl } from "../files.js";
import { Surveyor } from "./surveyor.js";

/** @import { Source } from "./surveyor.js" */

const TIFF_LIBRARY = "convert-tiff.js";

export class SurveyClient {
  /** The memory size of the terrain reader's wasm module. */
  memoryBytes = 0;
  /** Whether a player has taken ownership of this client, and is responsible for closing it. */
  isInUse = false;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #callCount = 0;
  #isClosed = false;
  /**
   * The reader on this thread, or null if it runs in the worker.
   * @type {Promise<Surveyor | null>}
   */
  #local;

  /**
   * @param {Promise<Source>} source
   * @param {(share: number | null) => void} onProgress
   */
  constructor(source, onProgress) {
    const script = workerUrl("survey-worker.js");
    script.catch(() => {});
    this.#local = source.then((ready) =>
      script
        .then((url) => this.#startWorker(url, ready, onProgress))
        .catch(() => null)
        .then((workerBuild) => {
          if (workerBuild === build) return null;
          // The worker failed to start, or its script is a cached copy from another build.
          this.#worker?.terminate();
          return new Surveyor(ready, onProgress, () => loadScript(TIFF_LIBRARY));
        }),
    );
  }

  /**
   * @param {string} url
   * @param {Source} source
   * @param {(share: number | null) => void} onProgress
   */
  #startWorker(url, source, onProgress) {
    if (this.#isClosed) return;
    this.#worker = new Worker(url);
    this.#worker.onmessage = ({ data: { id, result, message, progress, needsTiffUrl } }) => {
      if (needsTiffUrl)
        return void importUrl(TIFF_LIBRARY).then(
          (tiffUrl) => this.#worker?.postMessage({ tiffUrl }),
          (error) => this.#worker?.postMessage({ message: error.message }),
        );
      if (id === undefined) return onProgress(progress);
      if (message) this.#calls.get(id)?.reject(new Error(message));
      else this.#calls.get(id)?.resolve(result);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#abandon("the reader stopped. Load the file again.");
    };
    return this.#call((id) => this.#worker?.postMessage({ id, source }));
  }

  /** @param {(id: number) => void} send */
  #call(send) {
    const id = this.#callCount++;
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject });
      if (this.#isClosed) this.close();
      else send(id);
    }).finally(() => this.#calls.delete(id));
  }

  /**
   * @param {"run" | "pack"} method
   * @param {Uint8Array | null} readRequest
   */
  #ask(method, readRequest) {
    return this.#call(async (id) => {
      const call = this.#calls.get(id);
      try {
        const local = await this.#local;
        if (local) call?.resolve(await local[method](readRequest));
        else this.#worker?.postMessage({ id, method, readRequest });
      } catch (error) {
        call?.reject(/** @type {Error} */ (error));
      }
    });
  }

  /** @param {string} message */
  #abandon(message) {
    for (const { reject } of this.#calls.values()) reject(new Error(message));
  }

  /** @param {Uint8Array | null} readRequest null for the first patch */
  async run(readRequest) {
    /** @type {Awaited<ReturnType<Surveyor["run"]>>} */
    const { patch, memoryBytes } = await this.#ask("run", readRequest);
    this.memoryBytes = memoryBytes;
    return patch;
  }

  /** @returns {ReturnType<Surveyor["pack"]>} */
  pack() {
    return this.#ask("pack", null);
  }

  close() {
    this.#isClosed = true;
    this.memoryBytes = 0;
    this.#worker?.terminate();
    this.#local.then(
      (local) => local?.close(),
      () => {},
    );
    this.#abandon("the reading was cancelled.");
  }
}
