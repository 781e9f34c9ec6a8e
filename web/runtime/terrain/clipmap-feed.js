/** Keeps a figure's land fed: opens its file or generates one, and runs the errands that it wants. */
import { wall } from "../bindings/view.js";
import { about } from "../download.js";
import { messagePrefix } from "../loading/names.js";
import { drawsInSoftware, Offscreen } from "./offscreen.js";
import { TerrainOpener } from "./open-files.js";
import { isMeasurement, nextReadRequest, take } from "./read-requests.js";

/** @import { Engine } from "../engine.js" */
/** @import { Player } from "../player.js" */
/** @import { SurveyClient } from "./client.js" */
/** @import { Arrival, Setting, Transfer } from "../types.js" */

/** These parameters describe one particular terrain file. */
const FILE_SETTINGS = ["site", "height-scale", "height-offset", "metres-per-pixel"];

/** Builds the shaders in tasks of their own, while the file is on its way. @param {Engine} engine */
async function warmUp({ wasm }) {
  const { port1, port2 } = new MessageChannel(); // timers crawl in a tab that is hidden
  for (let index = 0; index === 0 || wasm.c._tl_web_warm_up(index - 1); index++) {
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(null);
    });
  }
  port1.close();
}

/**
 * How a scene holds its land.
 * @typedef {object} Holder
 * @property {string} param that names the terrain model
 * @property {(patch: Uint8Array) => void} start gives the view a landscape's first patch
 * @property {() => {progress: number, step?: number}} report the picture changes with the step
 * @property {() => string} [focus] if its errands depend on nothing but this and the land
 */

/** @typedef {{name: string, share: number | null, stop: AbortController}} Opening */

export class ClipmapFeed {
  /** The files that are being opened, and how much of each has come. @type {Opening[]} */
  #openings = [];
  /** After Cancel or a failure, until Resume or another file. */
  isStopped = false;
  #hasFailed = false;
  #isGenerating = false;
  #player;
  #engine;
  #opener;
  #fail;
  #holder;
  #warmedUp;
  /** That of the view's land. @type {SurveyClient | null} */
  #client = null;
  /** Of the landscape that is there or on its way; 0 for a file. */
  #seed = 0;
  /** The focus at which nothing was left to read. @type {string | null} */
  #restsAt = null;
  /** What is under way. @type {Promise<unknown> | null} */
  #work = null;

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   * @param {Holder} holder
   */
  constructor(player, fail, holder) {
    const { engine } = player;
    this.#holder = holder;
    this.#player = player;
    this.#engine = engine;
    this.#fail = fail;
    this.#warmedUp = warmUp(engine);
    this.offscreen = drawsInSoftware(engine) ? new Offscreen(engine) : undefined;
    this.#opener = new TerrainOpener(player);
  }

  destroy() {
    this.offscreen?.destroy();
    this.#adopt(null);
    for (const { stop } of this.#openings) stop.abort();
  }

  get opening() {
    return this.#openings.at(-1);
  }

  /** Whether a generated landscape is on its way. */
  get isGenerating() {
    return this.#isGenerating;
  }

  get memoryBytes() {
    return this.#client?.memoryBytes ?? 0;
  }

  /** The terrain model's name, or null for a generated landscape. */
  get name() {
    return /** @type {string | null} */ (this.#player.params[this.#holder.param]);
  }

  /** The share of it that has been read. */
  get progress() {
    return this.#holder.report().progress;
  }

  /**
   * A dropped terrain resets the settings that described the file it replaces.
   * @param {Map<string, {name: string}>} chosen the dropped files, by parameter
   * @returns {Setting[]}
   */
  settingsForDrop(chosen) {
    const name = chosen.get(this.#holder.param)?.name;
    if (!name || !this.name || name === this.name) return [];
    return FILE_SETTINGS.filter((param) => param in this.#player.params).map((param) => [
      param,
      null,
    ]);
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
    const opener = this.#opener;
    /** @type {Opening} */
    const opening = { name, share: null, stop: new AbortController() };
    const onProgress = (/** @type {number | null} */ share) => {
      opening.share = share;
      this.#refresh();
    };
    const watch = { signal: opening.stop.signal, onProgress };
    const work =
      param === "ortho"
        ? opener.orthoimage(name, given, watch, this.#engine.gpu?.largestSide ?? 4096)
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
    this.#restsAt = null;
    this.isStopped = false;
    this.#refresh();
  }

  /** @param {SurveyClient | null} client */
  #adopt(client) {
    this.#client?.close();
    this.#client = client;
    this.offscreen?.discard();
    this.#work = this.#restsAt = null;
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
    this.#work = (name ? about(messagePrefix(this.#holder.param, name), work()) : work())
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
    const readRequest = nextReadRequest(this.#engine.wasm, this.#player.view, true, wall());
    // A click is still answered after Cancel.
    return this.isStopped && (this.#hasFailed || !isMeasurement(readRequest)) ? null : readRequest;
  }

  /** After every change and every frame. */
  follow() {
    const player = this.#player;
    const { seed } = player.params;
    const client = player.files.get(this.#holder.param)?.client ?? null;
    if (this.name && (this.#seed || client !== this.#client)) {
      this.#seed = 0;
      this.#adopt(client);
      player.redraw();
    } else if (!this.name && seed !== this.#seed) {
      this.#seed = Number(seed);
      this.#adopt(this.#opener.start({ seed: this.#seed }));
      this.#isGenerating = true;
      queueMicrotask(() => this.#refresh());
      this.#run(null, (bytes) => {
        this.#isGenerating = false;
        this.#holder.start(bytes);
        player.loadAssets();
      });
    }
    this.#hasFailed &&= this.isStopped;
    if (this.#restsAt !== null && this.#restsAt === this.#holder.focus?.()) return;
    // A moment later, when settings that come with a file have been applied too.
    /** @type {Promise<unknown>} */
    const soon = Promise.resolve().then(() => this.#work === soon && this.#startReadRequest());
    this.#work ??= soon;
  }

  #startReadRequest() {
    const player = this.#player;
    const readRequest = this.#client && this.#nextReadRequest();
    this.#work = null;
    this.#restsAt = readRequest ? null : (this.#holder.focus?.() ?? null);
    if (!readRequest) return;
    this.#run(readRequest, (patch) => {
      const before = this.#holder.report().step;
      take(this.#engine.wasm, player.view, patch);
      const { step, progress } = this.#holder.report();
      if (step !== before || progress === 1 || isMeasurement(readRequest)) player.redraw();
    });
  }

  /**
   * Resolves when there is land and its measurements are exact or, with `inFull`, when nothing is
   * left to read.
   * @param {boolean} [inFull]
   */
  async settled(inFull) {
    const player = this.#player;
    if (!player.isDestroyed) this.follow();
    await this.#warmedUp;
    while (
      this.#work &&
      !player.isDestroyed &&
      (inFull || this.#isGenerating || isMeasurement(this.#nextReadRequest()))
    )
      await this.#work;
  }
}
