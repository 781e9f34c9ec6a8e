/**
 * A player is one running widget without its controls. It owns a view, loads the view's files and
 * assets, and draws it.
 */

import { LOWEST } from "./adaptive-resolution.js";
import { AssetLoader } from "./asset-loader.js";
import { wall } from "./bindings/view.js";
import { ENGLISH, loadLanguage } from "./language.js";
import { LINKED } from "./loading/names.js";
import { loadPlaceFile } from "./place-files.js";

/** @import { Arrival, Setting, UserFile, Values } from "./types.js" */
/** @import { View } from "./bindings/view.js" */
/** @import { Engine } from "./engine.js" */
/** @import { FileLoader } from "./loading/file-loader.js" */
/** @import { Screen, Size } from "./screen.js" */

/**
 * @typedef {object} Listener
 * @property {(changes: Values) => void} changed is called when parameters have changed, or a
 *   translation has loaded
 * @property {() => void} drawn
 * @property {() => Promise<unknown> | undefined} panelsLoaded resolves when the panels that are open
 *   at the start can be shown
 * @property {(error: Error) => void} failed
 * @property {(message: string) => void} notify shows the user a message that is not an error
 * @property {import("./shaders.js").Shaders} shaders the widget's edited shaders, which are kept
 *   when the player is replaced
 * @property {Kept} kept
 * @property {import("../element/element.js").TellurionView} element
 * @property {(light: Player) => Promise<void>} upgrade replaces a player of a scene's light wasm
 *   module with a player of the full one
 */

/**
 * What a scene's extension keeps in the widget, so that it outlasts the player.
 * @typedef {object} Kept
 * @property {import("../scenes/figure/draft.js").Draft} [draft] the text that is being edited
 * @property {{name: string, text: string}[]} setAside unsaved texts that other files have replaced
 */

/** Changes that are less than this far apart count as one continuous movement, such as a drag. */
const MOVEMENT_MS = 300;

export const INITIAL_STATS = { frames: 0, cpuMs: 0, drawCalls: 0, triangles: 0, resolution: 1 };

export class Player {
  stats = { ...INITIAL_STATS };
  language = ENGLISH;
  /** The files that parameters name. @type {Map<string, UserFile>} */
  files = new Map();
  /** Whether everything that the first frame needs is on the GPU. */
  canDraw = false;
  /** Whether loading the essential assets, or drawing, has failed. */
  isBroken = false;
  isDestroyed = false;
  /** Whether a click selects a node for the Inspector, instead of triggering the scene's action. */
  isInspected = false;
  /** Whether the player's first files are still downloading. Nothing is drawn meanwhile. */
  isOpening = false;
  /**
   * While a picture or a video is exported, this promise waits for its end. Meanwhile the widget
   * keeps its last picture, and requests wait.
   * @type {Promise<unknown> | null}
   */
  exporting = null;
  #listener;
  /** @type {FileLoader | undefined} */
  #fileLoader;
  #isDirty = true;
  #renderMs = 0;
  #movement = { changedAt: -Infinity, until: 0, timer: 0 };
  /**
   * Whether a snapshot is being drawn. A snapshot has no buttons, so labels need not avoid them.
   */
  #isTakingSnapshot = false;
  /**
   * The address of the translation in wasm memory, and a promise that resolves when it has loaded.
   */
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
    this.engine = engine;
    this.#listener = listener;
    this.shaders = listener.shaders;
    this.notify = listener.notify;
    this.screen = screen;
    this.view = view;
    const fail = (/** @type {Error} */ error) => this.#fail(error);
    this.assets = new AssetLoader(this, fail, async () => {
      await this.#words.loaded;
      await listener.panelsLoaded();
      await this.extension?.settled();
    });
    this.description = view.describe();
    this.hasDates = this.param("time")?.type === "time";
    this.params = view.takeChanges();
    view.assets(); // This evaluates a first frame, so that the read-outs have values.
    this.extension = engine.SceneExtension && new engine.SceneExtension(this, fail, listener);
    engine.players.add(this);
    this.#loadLanguage();
    this.#followZone();
  }

  destroy() {
    this.isDestroyed = true;
    clearTimeout(this.#movement.timer);
    this.extension?.destroy?.();
    this.shaders.lab?.detach();
    this.engine.remove(this);
    this.engine.wasm.c._tl_web_release_assets(this.view.address);
    this.engine.wasm.c._free(this.#words.address);
    this.view.destroy();
  }

  /** This may be used only once the engine has the class; see `Engine.loadFileLoader`. */
  get fileLoader() {
    const Loader = /** @type {typeof FileLoader} */ (this.engine.FileLoader);
    this.#fileLoader ??= new Loader(this, (error) => this.#fail(error));
    return this.#fileLoader;
  }

  /** The entry of the scene's parameter table with this name. @param {string} name */
  param(name) {
    return this.description.params.find((param) => param.name === name);
  }

  /** Whether the reader cannot change a parameter. @param {string | null} name */
  isLocked(name) {
    const index = this.description.params.findIndex((param) => param.name === name);
    return index >= 0 && this.view.isLocked(index);
  }

  /** Whether the user has unsaved edits to a file or a shader. */
  get hasUnsavedWork() {
    const { draft, setAside } = this.#listener.kept;
    return (
      !!(this.shaders.lab?.unsaved.size || draft?.isUnsaved || setAside.length) ||
      [...this.files.values()].some((file) => file.isUnsaved)
    );
  }

  /** Records that all of the user's work has been saved in a single-file page. */
  markSaved() {
    for (const file of this.files.values()) file.isUnsaved = false;
    this.shaders.lab?.unsaved.clear();
    this.extension?.markSaved?.(true);
  }

  get family() {
    return this.engine.family;
  }

  get memoryBytes() {
    return this.engine.wasm.memory.buffer.byteLength + (this.extension?.memoryBytes ?? 0);
  }

  /**
   * Returns whether the player should be drawn in this animation frame. With offscreen rendering,
   * this starts the frame, and returns true only once that frame has finished.
   */
  takeTurn() {
    const isFirst = this.screen.isNear && this.stats.frames === 0;
    const isRunning = this.params.speed !== 0 && !this.description.isTimeless;
    const isStale = this.screen.isVisible && (this.#isDirty || isRunning);
    const isDue =
      this.canDraw &&
      !this.exporting &&
      !!this.engine.gpu &&
      !document.hidden &&
      (isFirst || isStale);
    const offscreen = this.extension?.offscreen;
    if (offscreen && isDue && !offscreen.isStarted) {
      const size = this.screen.sizeAt(this.isMoving ? LOWEST : 1);
      offscreen.start(size, () => this.#render(size));
    }
    return offscreen ? offscreen.isDone : isDue;
  }

  /** Whether the view shows the present moment in real time. */
  get isLive() {
    return this.params.time === "now" && this.params.speed === 1;
  }

  /**
   * Whether time runs fast enough for motion to be visible. Real time does not count in a scene
   * with dates, because the Earth then turns by only about a pixel a minute.
   */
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
    const endMovement = () => {
      movement.until = 0;
      if (this.stats.resolution < 1) this.redraw();
    };
    if (goesOn) movement.timer = window.setTimeout(endMovement, MOVEMENT_MS);
  }

  /** @param {boolean} [now] if true, draws immediately instead of at the next animation frame */
  redraw(now) {
    this.#isDirty = true;
    if (now && this.takeTurn()) this.engine.draw([this]);
    this.engine.schedule();
  }

  /**
   * Runs an action on the view, and then reacts to the parameters that it changed.
   * @template T
   * @param {(view: View) => T} action
   * @param {boolean} [isForReader] if true, the action cannot change a locked parameter
   */
  change(action, isForReader = false) {
    let result;
    this.view.actForReader(isForReader);
    try {
      result = action(this.view);
    } finally {
      this.view.actForReader(false);
    }
    const changes = this.view.takeChanges();
    if (Object.keys(changes).length > 0) {
      this.params = { ...this.params, ...changes };
      for (const [param, { name }] of this.files) {
        if (param.startsWith(LINKED) ? !this.params.src : this.params[param] !== name)
          this.files.delete(param);
      }
      if ("lang" in changes) this.#loadLanguage();
      this.#trackMovement(changes);
      this.assets.load();
      this.redraw();
    }
    this.#follow();
    this.#followZone();
    this.#listener.changed(changes);
    return result;
  }

  /** A click moves the observer at once, and its zone follows when the map of zones has loaded. */
  #followZone() {
    if (!this.view.awaitsZone) return;
    /** @param {Error} [error] */
    const finish = (error) => {
      if (this.isDestroyed || !this.view.awaitsZone) return;
      this.change((view) => view.findZone());
      if (error) this.#listener.failed(error);
    };
    loadPlaceFile("zones.bin").then(() => finish(), finish);
  }

  /**
   * Applies settings together with their files. If a setting or a file is invalid, nothing changes.
   * @param {Setting[]} settings
   * @param {Arrival[]} arrivals
   * @param {boolean} [isForReader]
   */
  apply(settings, arrivals = [], isForReader = false) {
    const { file: data, bytes } = arrivals.find((arrival) => arrival.bytes) ?? {};
    this.change((view) => {
      if (data && this.extension?.load) this.extension.load(data, settings);
      else if (bytes) view.load(data?.name ?? "", bytes, settings);
      else view.set(settings);
      for (const { param, file } of arrivals) if (file) this.files.set(param, file);
      if (bytes) this.#forgetLinked(data?.isEdit);
      if (arrivals.length > 0) this.assets.isStale = true;
    }, isForReader);
    if (this.assets.isStale) this.assets.load();
  }

  /** @param {boolean} [keepsFiles] if true, only the copies on the GPU are released */
  #forgetLinked(keepsFiles) {
    for (const key of this.files.keys())
      if (key.startsWith(LINKED) && !keepsFiles) this.files.delete(key);
    this.engine.wasm.c._tl_web_release_assets(this.view.address);
    this.assets.isStale = true;
  }

  /**
   * Loads the pictures that the data file links to again, because the user may just have supplied
   * one of them.
   */
  reloadLinkedPictures() {
    if (this.isDestroyed) return;
    this.#forgetLinked();
    this.assets.load();
  }

  #follow() {
    if (this.engine.FileLoader) this.fileLoader.follow();
    this.extension?.follow();
  }

  #loadLanguage() {
    const { lang } = this.params;
    this.#words.loaded = loadLanguage(String(lang)).then(
      (language) => {
        if (this.isDestroyed || lang !== this.params.lang || language.tag === this.language.tag)
          return;
        const { wasm } = this.engine;
        this.language = language;
        wasm.c._free(this.#words.address);
        this.#words.address = wasm.storeTexts(Object.entries(language.words).flat());
        this.redraw();
        this.#listener.changed({});
      },
      (error) => this.#listener.failed(error),
    );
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
    const offscreen = this.extension?.offscreen;
    if (offscreen?.isDone && !this.#isTakingSnapshot) offscreen.show(drawnSize);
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
   * @param {number[]} [backdrop] the last two arguments of `tl_web_draw`
   * @returns {boolean} false if drawing failed
   */
  #render({ width, height, pixelRatio }, backdrop = [0, 0]) {
    const started = performance.now();
    const { wasm } = this.engine;
    const { address } = this.view;
    const covered = this.#isTakingSnapshot ? [0, 0] : this.screen.covered;
    this.#isDirty = false;
    this.stats.resolution = this.#isTakingSnapshot ? 1 : pixelRatio / this.screen.size.pixelRatio;
    const { lab } = this.shaders;
    try {
      this.extension?.beginFrame?.();
      lab?.beginFrame(this);
      const { lightScheme } = this.engine;
      const picture = [width, height, pixelRatio, ...covered, +!this.#isTakingSnapshot];
      const counts = wasm.check(
        wasm.c._tl_web_draw(
          address,
          wall(),
          ...picture,
          this.#words.address,
          +lightScheme.matches,
          ...backdrop,
        ),
      );
      const numbers = new Int32Array(wasm.memory.buffer, counts, 3);
      this.#isDirty = numbers[2] > 0;
      this.stats.drawCalls = numbers[0];
      this.stats.triangles = numbers[1];
    } catch (error) {
      this.canDraw = false;
      // Compiling a shader also fails while the context is being lost. Do not report that, because
      // the engine will replace the context.
      if (!this.engine.gpu?.isLost) this.#fail(/** @type {Error} */ (error));
      return false;
    } finally {
      lab?.endFrame(this);
    }
    this.#renderMs = performance.now() - started;
    return true;
  }

  /** Waits until everything that the picture needs has loaded, and returns the graphics context. */
  async loadInFull() {
    await this.extension?.settled(true);
    for (let loaded; loaded !== this.assets.loaded; await this.#words.loaded) {
      loaded = this.assets.loaded;
      await loaded;
    }
    const { gpu } = this.engine;
    if (this.isDestroyed) throw new Error("The widget was removed before its picture was taken.");
    if (!gpu || gpu.isLost) throw new Error("The graphics context is lost. Try again in a moment.");
    return gpu;
  }

  /**
   * Draws at any size for an export, and leaves the picture in the WebGL canvas.
   * @param {Size} size
   * @param {number[]} backdrop the last two arguments of `tl_web_draw`
   */
  drawAside(size, backdrop) {
    this.engine.freeCanvas(size);
    this.#isTakingSnapshot = true;
    const isDrawn = this.#render(size, backdrop);
    this.#isTakingSnapshot = false;
    if (!isDrawn) throw new Error("The picture could not be drawn. Choose a smaller size.");
  }

  /** @returns {Promise<Blob>} a PNG of the picture at full detail */
  async snapshot() {
    const gpu = await this.loadInFull();
    this.screen.measureNow();
    this.#isTakingSnapshot = true;
    this.engine.draw([this]);
    this.#isTakingSnapshot = false;
    const copy = this.screen.copyTo(document.createElement("canvas"), gpu.canvas);
    const blob = new Promise((resolve, reject) =>
      copy.toBlob((png) => (png ? resolve(png) : reject(new Error("Out of memory.")))),
    );
    if (this.screen.covered[0] > 0) this.engine.draw([this]);
    return blob;
  }
}
