/**
 * The custom element `<tellurion-view>`: its attributes, methods and events. See docs/element.md.
 */

import { toSettings } from "../runtime/bindings/wasm.js";
import { DownloadError } from "../runtime/download.js";
import { defaultScene } from "../runtime/engine.js";
import { loadScript } from "../runtime/files.js";
import { loadLanguage } from "../runtime/language.js";
import { INITIAL_STATS } from "../runtime/player.js";
import { Screen } from "../runtime/screen.js";
import { Shaders } from "../runtime/shaders.js";
import { Interface } from "../ui/interface.js";
import { fetchPanelsAhead } from "../ui/side-panels.js";
import { Driver } from "./driver.js";
import { watchGestures } from "./gestures.js";
import { serveParent } from "./messages.js";
import {
  attributeSettings,
  fragmentSettings,
  impliedScene,
  inheritedSettings,
  urlSettings,
  withAuthorsZone,
  withPartners,
} from "./page-settings.js";

/** @import { Request } from "./driver.js" */
/** @import { Player } from "../runtime/player.js" */
/** @import { Input, Values } from "../runtime/types.js" */

/**
 * Creates a promise together with the functions that settle it. If the promise is rejected and
 * nobody awaits it, the browser reports no unhandled rejection.
 */
function readiness() {
  /** @type {PromiseWithResolvers<void>} */
  const resolvers = Promise.withResolvers();
  resolvers.promise.catch(() => {});
  return { ...resolvers, isSettled: false, hasFailed: false };
}

/**
 * HTMLElement does not exist on a server, but server-side rendering must be able to import this
 * module.
 */
const Base = globalThis.HTMLElement ?? Object;

export class TellurionView extends Base {
  #interface = new Interface(this, {
    request: (request) => this.#request({ ...request, isOnScreen: true, isForReader: true }),
    load: (files) => this.#load(files, true),
    report: (message) => this.#report(message),
  });
  #screen = new Screen(this.#interface.viewport, (isResized) => this.#onScreenChange(isResized));
  #attributes = new MutationObserver((records) => this.#onAttributes(records));
  #ready = readiness();
  #shaders = new Shaders((message, mended) => {
    if (message) this.#report(message);
    else if (this.#interface.message === mended) this.#interface.clearMessage();
  });
  #driver = new Driver(this.#screen, {
    firstRequest: (scene) => this.#firstRequest(scene),
    opened: (player, isSameScene) => this.#onOpened(player, isSameScene),
    changed: (changes) => this.#onChanged(changes),
    drawn: () => this.#onDrawn(),
    panelsLoaded: () => this.#interface.panelsLoaded,
    failed: (error) => this.#fail(error),
    notify: (message) => this.#interface.showMessage(message),
    shaders: this.#shaders,
    element: this,
    kept: { setAside: [] },
  });
  /**
   * Aborting this controller removes the element's listeners. It is null while the element is not
   * in a page.
   * @type {AbortController | null}
   */
  #connection = null;
  /**
   * Method calls on a new element are queued here until the script that created the element has
   * finished, because that script may still set the scene. This is null once the queue has run.
   * @type {(() => void)[] | null}
   */
  #earlyCalls = [];
  /** Whether the element has yet to inherit its language from the surrounding page. */
  #inheritsLanguage = true;

  constructor() {
    super();
    watchGestures(this.#interface.viewport, () => this.#driver.player);
    this.#attributes.observe(this, { attributes: true });
  }

  connectedCallback() {
    if (this.#connection) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#screen.watch(signal);
    this.#interface.watch(signal);
    addEventListener("beforeprint", () => this.#startForPrint(), { signal });
    matchMedia("print").addEventListener("change", () => this.#startForPrint(), { signal });
    addEventListener("online", () => this.#driver.player?.assets.retry(), { signal });
    if (this.hasAttribute("from-url")) this.#actAsPage(signal);
    // A method call may have started the Player while the element was out of the page.
    this.#driver.player?.redraw();
    if (this.#inheritsLanguage && !this.hasAttribute("lang") && !this.#earlyCalls)
      this.#driver.defer({ settings: inheritedSettings(this), isLenient: true });
    this.#inheritsLanguage &&= !!this.#earlyCalls;
    // The Screen's observers do not report until the next frame. To save that delay, start a widget
    // that is already visible now. If it names no scene, the parser must first add its children.
    const isWhole =
      this.hasAttribute("scene") || this.nextSibling || document.readyState !== "loading";
    (isWhole ? queueMicrotask : setTimeout)(() => {
      const { top, bottom, height } = this.getBoundingClientRect();
      if (height > 0 && top < innerHeight && bottom > 0) this.#start();
    });
  }

  disconnectedCallback() {
    // Wait for a microtask: an element that is only being moved has been reconnected by then.
    queueMicrotask(() => {
      if (this.isConnected || !this.#connection) return;
      this.#connection.abort();
      this.#connection = null;
      this.#interface.isStarted = false;
      this.#driver.stop();
      if (this.#ready.isSettled) this.#ready = readiness();
    });
  }

  /** Resolves when the first textured frame is drawn; rejects with the error that is shown. */
  get ready() {
    return this.#ready.promise;
  }

  /**
   * Changes parameters. If any of them is invalid, none is changed.
   * @param {Record<string, Input>} params
   * @returns {Promise<boolean>} false after an error, which is shown and sent as an event
   */
  set(params) {
    const settings = withAuthorsZone(this, toSettings(params));
    return this.#request({ settings }).then((error) => !error);
  }

  /**
   * Returns the scene's current state, or null if the scene has not loaded yet.
   * @param {{asShown?: boolean}} [options] with `asShown`, the state is that of the frame on the
   *   screen. This matters in a scene that plays in a loop, where the picture returns to time 0 but
   *   the clock runs on.
   */
  state({ asShown = false } = {}) {
    this.#onAttributes(this.#attributes.takeRecords());
    const view = this.#driver.player?.view;
    return (asShown ? view?.shownState() : view?.state()) ?? null;
  }

  /**
   * Loads a data file or a picture into the scene. The promise is rejected if the file is invalid.
   * @param {Blob | string | URL | Iterable<Blob | string | URL>} source
   */
  async load(source) {
    const isOne =
      typeof source === "string" ||
      ArrayBuffer.isView(source) ||
      !(Symbol.iterator in Object(source));
    const sources = isOne ? [source] : [.../** @type {Iterable<unknown>} */ (source)];
    const error = await this.#load(sources, false);
    if (error) throw error;
  }

  /** @type {(sources: unknown[], isForReader: boolean) => Promise<Error | null>} */
  #load(sources, isForReader) {
    /** @param {Player} player */
    const assign = async (player) => {
      /** @type {[typeof import("../runtime/loading/dropped-files.js"), void]} */
      const [{ assignDroppedFiles }] = await Promise.all([
        loadScript("dropped-files.js"),
        player.engine.loadFileLoader(),
      ]);
      return assignDroppedFiles(player, sources, isForReader);
    };
    return this.#request({ settings: [], assign, isForReader });
  }

  /**
   * Replaces the source of shaders in this widget, by file name. A null restores the original
   * source.
   * @param {Record<string, string | null>} files
   * @returns {Promise<boolean>} false after an error, which is shown and sent as an event
   */
  async setShaders(files) {
    await this.#player();
    return (await this.#shaders.open()).set(files, () => this.#player());
  }

  /**
   * Returns the picture as a PNG, after everything in the scene has fully loaded.
   * @param {import("../ui/share/picture.js").PictureOptions} [options]
   * @returns {Promise<Blob>}
   */
  async snapshot(options) {
    if (!options) return (await this.#player()).snapshot();
    return (await loadScript("share.js")).picture(await this.#player(), options);
  }

  /**
   * Returns a video over a range of time.
   * @param {import("../ui/share/recording.js").VideoOptions} [options]
   * @returns {Promise<Blob>}
   */
  async record(options) {
    return (await loadScript("video.js")).record(await this.#player(), options);
  }

  /**
   * Returns the read-outs over a range of time as a CSV file.
   * @param {import("../ui/share/table.js").Range} [range]
   * @returns {Promise<Blob>}
   */
  async csv(range) {
    return (await loadScript("share.js")).table(await this.#player(), range);
  }

  /**
   * Returns the attributes, the text and the files that would show the figure as it stands.
   * @returns {Promise<import("../ui/share/setup.js").Setup>}
   */
  async setup() {
    const { setupOf } = await loadScript("share.js");
    await this.#player();
    return setupOf(this.#interface.context);
  }

  stats() {
    const { player } = this.#driver;
    return { ...(player?.stats ?? INITIAL_STATS), memoryBytes: player?.memoryBytes ?? 0 };
  }

  /**
   * Lets the URL's fragment and the parent frame control the widget. This is used with the
   * `from-url` attribute, where the widget is the whole page.
   * @param {AbortSignal} signal
   */
  #actAsPage(signal) {
    addEventListener("hashchange", () => this.#request({ settings: fragmentSettings() }), {
      signal,
    });
    /** @param {Record<string, Input>} params */
    const set = async (params) => {
      const error = await this.#request({ settings: toSettings(params) });
      if (error) throw error;
      return true;
    };
    serveParent(
      {
        ready: () => this.ready.then(() => true),
        set,
        state: async () => (await this.#player()).view.state(),
        load: (source) => this.load(source),
        snapshot: (options) => this.snapshot(options),
        csv: (range) => this.csv(range),
        stats: () => this.stats(),
      },
      signal,
    );
  }

  /**
   * Starts the widget when the page is about to be printed. The picture is ready in time only if
   * another widget has already loaded the scene's code.
   */
  #startForPrint() {
    this.#screen.isNear = true;
    this.#screen.measureNow();
  }

  async #player() {
    this.#start();
    await this.#driver.settled();
    const { player } = this.#driver;
    if (player && this.#connection) return player;
    throw new Error(this.#interface.message || "The element is not in a page.");
  }

  #start() {
    this.#onAttributes(this.#attributes.takeRecords());
    if (!this.#connection) return;
    this.#makeEarlyCalls();
    this.#interface.isStarted = true;
    this.#driver.start();
  }

  #makeEarlyCalls() {
    this.#onAttributes(this.#attributes.takeRecords());
    const calls = this.#earlyCalls ?? [];
    this.#earlyCalls = null;
    this.#inheritsLanguage &&= !this.#connection;
    for (const call of calls) call();
  }

  /** @type {(scene?: string) => Request} */
  #firstRequest(scene) {
    const given = [inheritedSettings(this), attributeSettings(this), urlSettings(this)];
    // If a name is given twice, only the later value is used, and the earlier one is not validated.
    const settings = new Map([["scene", null], ...given.flat()]);
    settings.set(
      "scene",
      scene ?? settings.get("scene") ?? impliedScene(this, settings.get("src")) ?? null,
    );
    const lang = settings.get("lang");
    this.#interface.language = lang && /^[\w-]+$/.test(lang) ? lang : "en";
    // These downloads would otherwise start only after the scene's code has arrived.
    loadLanguage(this.#interface.language).catch(() => {});
    if (!settings.has("controls"))
      fetchPanelsAhead(settings.get("scene") ?? defaultScene, this.clientWidth);
    return { settings: [...settings], isLenient: true };
  }

  /** @type {(request: Request) => Promise<Error | null>} */
  #request(request) {
    this.#start();
    if (request.settings.some(([name]) => name === "lang")) this.#inheritsLanguage = false;
    const early = this.#earlyCalls;
    if (!early) {
      this.#tryAgain();
      return this.#driver.request(request);
    }
    queueMicrotask(() => this.#makeEarlyCalls());
    return new Promise((resolve) => early.push(() => resolve(this.#driver.request(request))));
  }

  /** Clears the error message and retries failed downloads. Every request does this. */
  #tryAgain() {
    const { player } = this.#driver;
    if (this.#ready.hasFailed && (!player || player.isBroken)) this.#ready = readiness();
    this.#interface.clearMessage();
    player?.assets.retry();
  }

  /** @param {MutationRecord[]} records */
  #onAttributes(records) {
    if (records.length > 0) this.#interface.applySize();
    const names = records.map((record) => record.attributeName ?? "");
    const changed = attributeSettings(this, withPartners(this, names));
    if (changed.length === 0) return;
    if (this.#earlyCalls) {
      // The first request reads all attributes anyway. The changed ones need to be sent again only
      // to override method calls that were made before the change.
      const settings = changed.filter(([name]) => name !== "scene");
      if (this.#earlyCalls.length > 0)
        this.#earlyCalls.push(() => this.#driver.defer({ settings, isLenient: true }));
      return;
    }
    // A new scene needs all the attributes.
    const opens = changed.some(([name]) => name === "scene");
    const all = opens ? [...inheritedSettings(this), ...attributeSettings(this)] : [];
    const kept = changed.filter(([name, text]) => !opens || text !== null || name === "scene");
    if (this.#driver.isStarted) this.#tryAgain();
    this.#driver.defer({ settings: [...new Map([...all, ...kept])], isLenient: true });
  }

  /** @param {boolean} isResized */
  #onScreenChange(isResized) {
    if (this.#screen.isNear && !this.#interface.isStarted) this.#start();
    // Redraw before the browser paints, or the old picture would briefly appear stretched.
    if (isResized) this.#driver.player?.redraw(true);
    else this.#driver.player?.engine.schedule();
  }

  /**
   * @param {Player | null} player
   * @param {boolean} isSameScene
   */
  #onOpened(player, isSameScene) {
    if (player && this.#ready.isSettled && !isSameScene) this.#ready = readiness();
    this.#interface.show(player, isSameScene);
    if (player) this.#screen.measureNow();
  }

  /** @param {Values} changes */
  #onChanged(changes) {
    this.#interface.onChange(changes);
    // Measure after the buttons have been laid out again.
    if ("controls" in changes) queueMicrotask(() => this.#screen.measureNow());
    if (Object.keys(changes).length > 0) this.#send("change", { params: changes });
  }

  #onDrawn() {
    this.#interface.onFrame();
    if (this.#ready.isSettled || this.#driver.isOpening) return;
    this.#ready.isSettled = true;
    this.#ready.resolve();
    // Defer the event, because the page's listeners must not run while a frame is being drawn.
    queueMicrotask(() => this.#send("ready", null));
  }

  /** @param {Error} error */
  #fail(error) {
    const ready = this.#ready;
    ready.hasFailed ||= !ready.isSettled;
    ready.isSettled = true;
    ready.reject(error);
    const lacksCode = error instanceof DownloadError && !this.#driver.player;
    this.#report(error.message, lacksCode ? () => this.#request({ settings: [] }) : undefined);
  }

  /** @type {(message: string, retry?: () => void) => void} */
  #report(message, retry) {
    this.#interface.showMessage(message, retry);
    this.#send("error", { message });
  }

  /**
   * @param {string} name
   * @param {unknown} detail
   */
  #send(name, detail) {
    this.dispatchEvent(
      new CustomEvent(`tellurion-${name}`, { detail, bubbles: true, composed: true }),
    );
  }
}
