/** One running widget without its controls: a view, the files that it needs, and its drawing. */

import { LOWEST } from "./adaptive-resolution.js";
import { wall } from "./bindings/view.js";
import { english, loadLanguage } from "./language.js";
import { FileLoader } from "./loading/file-loader.js";
import { LINKED } from "./loading/names.js";

/** @import { Arrival, Asset, Setting, Transfer, UserFile, Values } from "./types.js" */
/** @import { View } from "./bindings/view.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Screen, Size } from "./screen.js" */

/**
 * @typedef {object} Listener
 * @property {(changes: Values) => void} changed parameters were written, or the language came
 * @property {() => void} drawn
 * @property {(error: Error) => void} failed
 * @property {(message: string) => void} notify tells the reader of something that is no error
 * @property {import("./shaders.js").Shaders} shaders the widget's, which outlive a figure
 */

/** Changes that follow one another within this time are a movement, such as a drag. */
const MOVEMENT_MS = 300;

export class Player {
  stats = { frames: 0, cpuMs: 0, drawCalls: 0, triangles: 0, resolution: 1 };
  language = { tag: "en", words: english };
  /** The files that parameters name. @type {Map<string, UserFile>} */
  files = new Map();
  /** Whether what the first frame needs is on the GPU. */
  canDraw = false;
  /** Whether that, or the drawing, has failed. */
  isBroken = false;
  isDestroyed = false;
  /** Whether a click selects a node, whatever else the scene has for it. */
  isInspected = false;
  /** A new figure draws nothing while its first files are on their way. */
  isOpening = false;
  /** Whether some of its assets have failed to load. */
  lacksAssets = false;
  #engine;
  #listener;
  #isDirty = true;
  #renderMs = 0;
  #movement = { changedAt: -Infinity, until: 0, timer: 0 };
  /** For a snapshot, which has no buttons over it. */
  #isPosing = false;
  /** The addresses of the assets asked for, and the promise that they are all there in full. */
  #assets = {
    key: /** @type {string | null} */ (null),
    gpu: /** @type {object | null} */ (null),
    loaded: Promise.resolve(),
  };
  /** The translation as C reads it, and the promise that it has come. */
  #words = { address: 0, loaded: Promise.resolve() };

  /**
   * @param {Engine} engine
   * @param {Screen} screen
   * @param {View} view
   * @param {Values} defaults
   * @param {Listener} listener
   */
  constructor(engine, screen, view, defaults, listener) {
    this.defaults = defaults;
    this.#engine = engine;
    this.#listener = listener;
    this.shaders = listener.shaders;
    this.notify = listener.notify;
    this.screen = screen;
    this.view = view;
    this.description = view.describe();
    this.hasDates = this.description.params.some(
      ({ name, type }) => name === "time" && type === "time",
    );
    this.params = view.takeChanges();
    view.assets(); // so that the read-outs have values
    const fail = (/** @type {Error} */ error) => this.#fail(error);
    this.fileLoader = new FileLoader(this, fail);
    this.loader = engine.Loader && new engine.Loader(this, fail);
    engine.players.add(this);
    this.#loadLanguage();
  }

  destroy() {
    this.isDestroyed = true;
    clearTimeout(this.#movement.timer);
    this.loader?.destroy?.();
    this.shaders.lab?.detach();
    this.#engine.remove(this);
    this.#engine.wasm.c._tl_web_release_assets(this.view.address);
    this.#engine.wasm.c._free(this.#words.address);
    this.view.destroy();
  }

  get engine() {
    return this.#engine;
  }

  /** Whether the reader has edited a file or a shader, and not saved that. */
  get hasUnsavedWork() {
    return (
      !!this.shaders.lab?.unsaved.size || [...this.files.values()].some((file) => file.isUnsaved)
    );
  }

  /** All of the reader's work has gone into a single file. */
  markSaved() {
    for (const file of this.files.values()) file.isUnsaved = false;
    this.shaders.lab?.unsaved.clear();
  }

  get family() {
    return this.#engine.family;
  }

  get memoryBytes() {
    return this.#engine.wasm.memory.buffer.byteLength + (this.loader?.memoryBytes ?? 0);
  }

  /** Whether to draw it now. A picture that is drawn out of sight starts here, and is due when done. */
  takeTurn() {
    const isFirst = this.screen.isNear && this.stats.frames === 0;
    const isStale = this.screen.isVisible && (this.#isDirty || this.params.speed !== 0);
    const isDue = this.canDraw && !!this.#engine.gpu && !document.hidden && (isFirst || isStale);
    const offscreen = this.loader?.offscreen;
    if (offscreen && isDue && !offscreen.isStarted) {
      const size = this.screen.sizeAt(this.isMoving ? LOWEST : 1);
      offscreen.start(size, () => this.#render(size));
    }
    return offscreen ? offscreen.isDone : isDue;
  }

  /** Whether it shows the present, and keeps up with it. */
  get isLive() {
    return this.params.time === "now" && this.params.speed === 1;
  }

  /** In real time the Earth turns by a pixel a minute, which counts as rest. */
  get isFast() {
    return Math.abs(Number(this.params.speed)) > (this.hasDates ? 1 : 0);
  }

  get isMoving() {
    return (this.isFast && !this.view.isStill) || performance.now() < this.#movement.until;
  }

  /** @param {Values} changes */
  #trackMovement(changes) {
    const now = performance.now();
    const movement = this.#movement;
    const goesOn = now - movement.changedAt < MOVEMENT_MS && !("speed" in changes);
    movement.changedAt = now;
    movement.until = goesOn ? now + MOVEMENT_MS : 0;
    clearTimeout(movement.timer);
    const sharpen = () => {
      movement.until = 0;
      if (this.stats.resolution < 1) this.redraw();
    };
    if (goesOn) movement.timer = window.setTimeout(sharpen, MOVEMENT_MS);
  }

  /** @param {boolean} [now] rather than at the next animation frame */
  redraw(now) {
    this.#isDirty = true;
    if (now && this.takeTurn()) this.#engine.draw([this]);
    this.#engine.schedule();
  }

  wake() {
    this.#engine.schedule();
  }

  /**
   * Does something to the view, and follows up on the parameters that it wrote.
   * @template T
   * @param {(view: View) => T} action
   */
  change(action) {
    const result = action(this.view);
    const changes = this.view.takeChanges();
    if (Object.keys(changes).length > 0) {
      this.params = { ...this.params, ...changes };
      for (const [param, { name }] of this.files) {
        if (param.startsWith(LINKED) ? !this.params.src : this.params[param] !== name)
          this.files.delete(param);
      }
      if ("lang" in changes) this.#loadLanguage();
      this.#trackMovement(changes);
      this.loadAssets();
      this.redraw();
    }
    this.#follow();
    this.#listener.changed(changes);
    return result;
  }

  /**
   * Gets the files that settings name, before those are applied: a bad file changes nothing.
   * @param {Setting[]} settings one for each file
   * @param {Record<string, Blob | undefined>} blobs files that are at hand, by parameter
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>[]}
   */
  fetchFiles(settings, blobs, transfer) {
    return this.fileLoader.fetchFiles(settings, blobs, transfer);
  }

  /**
   * Applies settings together with the files that have come for them: all of that, or none.
   * @param {Setting[]} settings
   * @param {Arrival[]} arrivals
   */
  apply(settings, arrivals = []) {
    const { file: data, bytes } = arrivals.find((arrival) => arrival.bytes) ?? {};
    this.change((view) => {
      if (bytes) view.load(data?.name ?? "", bytes, settings);
      else view.set(settings);
      for (const { param, file } of arrivals) if (file) this.files.set(param, file);
      if (bytes) this.#forgetLinked();
      if (arrivals.length > 0) this.#assets.key = null;
    });
    if (this.#assets.key === null) this.loadAssets();
  }

  #forgetLinked() {
    for (const key of this.files.keys()) if (key.startsWith(LINKED)) this.files.delete(key);
    this.#engine.wasm.c._tl_web_release_assets(this.view.address);
    this.#assets.key = null;
  }

  /** Called when the user has given a picture that the data file may link to. */
  reloadLinkedPictures() {
    if (this.isDestroyed) return;
    this.#forgetLinked();
    this.loadAssets();
  }

  #follow() {
    this.fileLoader.follow();
    this.loader?.follow();
  }

  #loadLanguage() {
    const { lang } = this.params;
    this.#words.loaded = loadLanguage(String(lang)).then(
      (language) => {
        if (this.isDestroyed || lang !== this.params.lang || language.tag === this.language.tag)
          return;
        const { wasm } = this.#engine;
        this.language = language;
        wasm.c._free(this.#words.address);
        this.#words.address = wasm.storeTexts(Object.entries(language.words).flat());
        this.redraw();
        this.#listener.changed({});
      },
      (error) => this.#listener.failed(error),
    );
  }

  /** Gets what the frame needs onto the GPU: first previews, then full detail. */
  loadAssets() {
    const { gpu } = this.#engine;
    const assets = this.view.assets();
    const key = assets.map((asset) => asset.address).join();
    if (!gpu || this.isOpening || (key === this.#assets.key && gpu === this.#assets.gpu)) return;
    if (gpu !== this.#assets.gpu) this.canDraw = false;

    /** @type {(asset: Asset, file: string | null) => Promise<void>} */
    const load = async (asset, file) => {
      const picture = asset.linked
        ? await this.fileLoader.linkedPicture(asset.linked)
        : asset.param && this.files.get(asset.param)?.picture;
      if (picture) await gpu.uploadPicture(asset, picture, this.view.address);
      else if (file) await gpu.load(asset, file);
    };
    const sharpen = async () => {
      const essential = assets.filter((asset) => asset.isEssential);
      await Promise.all(essential.map((asset) => load(asset, asset.preview ?? asset.file)));
      await this.#words.loaded;
      await this.loader?.settled();
      if (this.isDestroyed || gpu !== this.#engine.gpu || (this.loader && this.#assets !== run))
        return;
      this.canDraw = true;
      this.isBroken = false;
      this.redraw(this.stats.frames === 0);
      const rest = assets.filter((asset) => asset.file ?? asset.linked);
      await Promise.all(rest.map((asset) => load(asset, asset.file).then(() => this.redraw())));
    };
    const run = { key, gpu, loaded: sharpen() };
    this.#assets = run;
    this.lacksAssets = false;
    run.loaded.catch((error) => {
      if (this.isDestroyed || run !== this.#assets) return;
      this.lacksAssets = true;
      this.#fail(error);
    });
  }

  /** Asks again for the assets that have failed to load. */
  retry() {
    if (!this.lacksAssets) return;
    this.#assets.key = null;
    this.loadAssets();
  }

  /** Drops what the view has on the GPU, once no upload is under way, so that it is made again. */
  reloadAssets() {
    const run = this.#assets;
    const reload = () => {
      if (this.isDestroyed) return;
      if (run !== this.#assets) return this.reloadAssets();
      this.#engine.wasm.c._tl_web_release_assets(this.view.address);
      this.loader?.reload?.();
      run.key = null;
      this.loadAssets();
    };
    run.loaded = run.loaded.then(reload, reload);
  }

  /** @param {Error} error */
  #fail(error) {
    this.isBroken = !this.canDraw;
    this.#listener.failed(error);
  }

  /**
   * Draws into the WebGL canvas; only the engine calls this.
   * @param {() => void} present puts the picture on the screen
   */
  draw(present) {
    const { drawnSize } = this.screen;
    const offscreen = this.loader?.offscreen;
    if (offscreen?.isDone && !this.#isPosing) offscreen.show(drawnSize);
    else if (!this.#render(drawnSize)) return;
    offscreen?.discard();
    const started = performance.now();
    present();
    this.stats.frames++;
    this.#follow();
    this.#listener.drawn();
    this.stats.cpuMs = this.#renderMs + performance.now() - started;
  }

  /**
   * @param {Size} size
   * @returns {boolean} false if it failed
   */
  #render({ width, height, pixelRatio }) {
    const started = performance.now();
    const { wasm } = this.#engine;
    const { address } = this.view;
    const covered = this.#isPosing ? [0, 0] : this.screen.covered;
    this.#isDirty = false;
    this.stats.resolution = pixelRatio / this.screen.size.pixelRatio;
    const { lab } = this.shaders;
    try {
      this.loader?.beginFrame?.();
      lab?.beginFrame(this);
      const counts = wasm.check(
        wasm.c._tl_web_draw(
          address,
          wall(),
          width,
          height,
          pixelRatio,
          ...covered,
          +!this.#isPosing,
          this.#words.address,
        ),
      );
      const numbers = new Int32Array(wasm.memory.buffer, counts, 3);
      this.#isDirty = numbers[2] > 0;
      this.stats.drawCalls = numbers[0];
      this.stats.triangles = numbers[1];
    } catch (error) {
      this.canDraw = false;
      // A context that is being lost refuses shaders too, and will be replaced.
      if (!this.#engine.gpu?.isLost) this.#fail(/** @type {Error} */ (error));
      return false;
    } finally {
      lab?.endFrame(this);
    }
    this.#renderMs = performance.now() - started;
    return true;
  }

  /** @returns {Promise<Blob>} a PNG, at full detail */
  async snapshot() {
    await this.loader?.settled(true);
    for (let loaded; loaded !== this.#assets.loaded; await this.#words.loaded) {
      loaded = this.#assets.loaded;
      await loaded;
    }
    const { gpu } = this.#engine;
    if (this.isDestroyed) throw new Error("The widget was removed before its picture was taken.");
    if (!gpu || gpu.isLost) throw new Error("The graphics context is lost. Try again in a moment.");
    this.screen.measureNow();
    this.#isPosing = true;
    this.#engine.draw([this]);
    this.#isPosing = false;
    const copy = this.screen.copyTo(document.createElement("canvas"), gpu.canvas);
    const blob = new Promise((resolve, reject) =>
      copy.toBlob((png) => (png ? resolve(png) : reject(new Error("Out of memory.")))),
    );
    if (this.screen.covered[0] > 0) this.#engine.draw([this]);
    return blob;
  }
}
