/**
 * Streams terrain into a view's clipmap, a set of nested height grids that get coarser with
 * distance. It opens the terrain file or generates a landscape, and then runs the view's read
 * requests one after another. Each request returns a patch, which is a block of heights.
 */

import { wall } from "../bindings/view.js";
import { about } from "../download.js";
import { messagePrefix } from "../loading/names.js";
import { nextTask } from "../next-task.js";
import { drawsInSoftware, Offscreen } from "./offscreen.js";
import { isMeasurement, nextReadRequest, take } from "./read-requests.js";
import { TerrainLoader } from "./terrain-loader.js";

/** @import { Engine } from "../engine.js" */
/** @import { Player } from "../player.js" */
/** @import { SurveyClient } from "./client.js" */
/** @import { Arrival, Setting, Transfer } from "../types.js" */

/** These parameters apply only to a particular terrain file, and are reset when it is replaced. */
const FILE_SETTINGS = ["site", "height-scale", "height-offset", "metres-per-pixel"];

/**
 * Compiles the shaders while the file downloads. Each is compiled in a separate task, so that the
 * page stays responsive.
 * @param {Engine} engine
 */
async function warmUp({ wasm }) {
  for (let index = 0; index === 0 || wasm.c._tl_web_warm_up(index - 1); index++) await nextTask();
}

/**
 * The parts of streaming that differ between scenes.
 * @typedef {object} TerrainHooks
 * @property {string} param the parameter that names the terrain file
 * @property {(patch: Uint8Array) => void} start gives the view a landscape's first patch
 * @property {() => {progress: number, step?: number}} report returns the loading progress; `step`
 *   changes whenever the picture has to be redrawn
 * @property {boolean} [measures] whether the scene may ask for exact heights along a line
 * @property {() => string} [focus] returns a string that changes whenever the view may need other
 *   parts of the terrain
 */

/** @typedef {{name: string, share: number | null, stop: AbortController}} Opening */

export class ClipmapFeed {
  /** The files that are being opened, each with its progress. @type {Opening[]} */
  #openings = [];
  /**
   * Whether reading has been cancelled or has failed. Resume, or loading another file, clears it.
   */
  isStopped = false;
  #hasFailed = false;
  #isGenerating = false;
  #player;
  #loader;
  #fail;
  #hooks;
  #warmedUp;
  /** The client that reads the view's terrain. @type {SurveyClient | null} */
  #client = null;
  /** The seed of the current or pending generated landscape, or 0 for a file. */
  #seed = 0;
  /** The value of `focus()` when the view last had nothing more to read. @type {string | null} */
  #completeAt = null;
  /** The running read request. @type {Promise<unknown> | null} */
  #work = null;

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   * @param {TerrainHooks} hooks
   */
  constructor(player, fail, hooks) {
    const { engine } = player;
    this.#hooks = hooks;
    this.#player = player;
    this.#fail = fail;
    this.#warmedUp = warmUp(engine);
    this.offscreen = drawsInSoftware(engine) ? new Offscreen(engine) : undefined;
    this.#loader = new TerrainLoader(player);
  }

  destroy() {
    this.offscreen?.destroy();
    this.#adopt(null);
    for (const { stop } of this.#openings) stop.abort();
  }

  get opening() {
    return this.#openings.at(-1);
  }

  /** Whether a landscape is being generated. */
  get isGenerating() {
    return this.#isGenerating;
  }

  get memoryBytes() {
    return this.#client?.memoryBytes ?? 0;
  }

  /** The terrain model's name, or null for a generated landscape. */
  get name() {
    return /** @type {string | null} */ (this.#player.params[this.#hooks.param]);
  }

  /** The fraction of the terrain model that has been read. */
  get progress() {
    return this.#hooks.report().progress;
  }

  /**
   * When a dropped terrain file replaces another, returns settings that reset FILE_SETTINGS.
   * @param {Map<string, {name: string}>} chosen the dropped files, by parameter
   * @returns {Setting[]}
   */
  settingsForDrop(chosen) {
    const name = chosen.get(this.#hooks.param)?.name;
    if (!name || !this.name || name === this.name) return [];
    const params = FILE_SETTINGS.filter((param) => param in this.#player.params);
    return params.map((param) => [param, null]);
  }

  #refresh() {
    if (!this.#player.isDestroyed) this.#player.change(() => {});
  }

  /**
   * @param {string} param
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>}
   */
  async open(param, name, given, { signal }) {
    const opener = this.#loader;
    /** @type {Opening} */
    const opening = { name, share: null, stop: new AbortController() };
    const onProgress = (/** @type {number | null} */ share) => {
      opening.share = share;
      this.#refresh();
    };
    const watch = { signal: opening.stop.signal, onProgress };
    const work =
      param === "ortho"
        ? opener.orthoimage(name, given, watch, this.#player.engine.gpu?.largestSide ?? 4096)
        : opener.heights(param, name, given, watch);
    signal.addEventListener("abort", () => opening.stop.abort());
    this.#openings.push(opening);
    this.#refresh();
    return work.finally(() => {
      this.#openings = this.#openings.filter((other) => other !== opening);
      this.#refresh();
    });
  }

  cancel() {
    if (this.opening) for (const { stop } of this.#openings) stop.abort();
    else this.isStopped = true;
    this.#refresh();
  }

  resume() {
    this.#completeAt = null;
    this.isStopped = false;
    this.#refresh();
  }

  /** @param {SurveyClient | null} client */
  #adopt(client) {
    this.#client?.close();
    this.#client = client;
    this.offscreen?.discard();
    this.#work = this.#completeAt = null;
    this.isStopped = this.#isGenerating = false;
    if (client) client.isInUse = true;
  }

  /**
   * @param {Uint8Array | null} readRequest
   * @param {(patch: Uint8Array) => void} use
   */
  #run(readRequest, use) {
    const client = this.#client;
    const { name } = this;
    const work = async () => {
      const patch = await client?.run(readRequest);
      if (patch && client === this.#client) use(patch.bytes);
    };
    this.#work = (name ? about(messagePrefix(this.#hooks.param, name), work()) : work())
      .catch((error) => {
        if (client !== this.#client) return;
        this.isStopped = true;
        this.#hasFailed = true;
        this.#fail(error);
      })
      .then(() => {
        if (client !== this.#client) return;
        this.#work = null;
        this.#refresh();
      });
  }

  #nextReadRequest() {
    const readRequest = nextReadRequest(this.#player.engine.wasm, this.#player.view, true, wall());
    // After Cancel, still read the heights for measurements, such as the height under a click.
    return this.isStopped && (this.#hasFailed || !isMeasurement(readRequest)) ? null : readRequest;
  }

  /**
   * Switches to another terrain if the file or the seed has changed, and starts the next read
   * request. It runs after every change and every frame.
   */
  follow() {
    const player = this.#player;
    const { seed } = player.params;
    const client = player.files.get(this.#hooks.param)?.client ?? null;
    if (this.name && (this.#seed || client !== this.#client)) {
      this.#seed = 0;
      this.#adopt(client);
      player.redraw();
    } else if (!this.name && seed !== this.#seed) {
      this.#seed = Number(seed);
      this.#adopt(this.#loader.start({ seed: this.#seed }));
      this.#isGenerating = true;
      queueMicrotask(() => this.#refresh());
      this.#run(null, (bytes) => {
        this.#isGenerating = false;
        // The first patch holds the whole landscape, so only a measurement would need the reader.
        if (!this.#hooks.measures) this.#client?.close();
        this.#hooks.start(bytes);
        player.assets.load();
      });
    }
    this.#hasFailed &&= this.isStopped;
    if (this.#completeAt !== null && this.#completeAt === this.#hooks.focus?.()) return;
    // Start reading in a microtask, after the settings that accompany the file have been applied.
    /** @type {Promise<unknown>} */
    const soon = Promise.resolve().then(() => this.#work === soon && this.#startReadRequest());
    this.#work ??= soon;
  }

  #startReadRequest() {
    const player = this.#player;
    const readRequest = this.#client && this.#nextReadRequest();
    this.#work = null;
    this.#completeAt = readRequest ? null : (this.#hooks.focus?.() ?? null);
    if (!readRequest) return;
    this.#run(readRequest, (patch) => {
      const before = this.#hooks.report().step;
      take(this.#player.engine.wasm, player.view, patch);
      const { step, progress } = this.#hooks.report();
      if (step !== before || progress === 1 || isMeasurement(readRequest)) player.redraw();
    });
  }

  /**
   * Resolves when the first terrain has loaded and the heights for all measurements, such as a
   * profile along a line, have been read at full resolution. With `inFull`, it waits until nothing
   * is left to read.
   * @param {boolean} [inFull]
   */
  async settled(inFull) {
    const player = this.#player;
    if (!player.isDestroyed) this.follow();
    await this.#warmedUp;
    const { c } = player.engine.wasm;
    while (!player.isDestroyed) {
      if (this.#work && (inFull || this.#isGenerating || isMeasurement(this.#nextReadRequest())))
        await this.#work;
      // Before the first frame, each strip of heights is uploaded in a task of its own.
      else if (!player.canDraw && c._tl_web_upload_terrain_ahead(player.view.address, wall()))
        await nextTask();
      else return;
    }
  }
}
