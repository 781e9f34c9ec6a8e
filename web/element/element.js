/** `<tellurion-view>`; docs/element.md is its manual. */

import { toSettings } from "../bindings/wasm.js";
import { loadScript } from "../engine/files.js";
import { Screen } from "../engine/screen.js";
import { Shaders } from "../engine/shaders.js";
import { assignFiles } from "../engine/user-files.js";
import { Interface } from "../panels/interface.js";
import { Driver } from "./driver.js";
import { watchGestures } from "./gestures.js";
import { serveParent } from "./messages.js";
import {
  attributeSettings,
  fragmentSettings,
  inheritedSettings,
  urlSettings,
} from "./page-settings.js";

/** @import { Request } from "./driver.js" */
/** @import { Input, Values } from "../types.js" */

/** A promise with its own resolve and reject, and no complaint if nobody waits for it. */
function readiness() {
  const state = { isSettled: false, resolve() {}, reject: (/** @type {Error} */ _) => {} };
  /** @type {Promise<void>} */
  const promise = new Promise((resolve, reject) => Object.assign(state, { resolve, reject }));
  promise.catch(() => {});
  return Object.assign(state, { promise });
}

/** So that a server that renders pages can import the module. */
const Base = globalThis.HTMLElement ?? Object;

export class TellurionView extends Base {
  #interface = new Interface(this, (request) => this.#request(request));
  #screen = new Screen(this.#interface.stage, (isResized) => this.#onScreenChange(isResized));
  #attributes = new MutationObserver((records) => this.#onAttributes(records));
  #ready = readiness();
  #shaders = new Shaders((message, mended) => {
    if (message) this.#report(message);
    else if (this.#interface.message === mended) this.#interface.clearMessage();
  });
  /** From the start until the element leaves the page. @type {Driver | null} */
  #driver = null;
  /** While the element is in the page. @type {AbortController | null} */
  #connection = null;
  /** What was asked or shown before this start; it goes over the attributes. @type {Request} */
  #earlier = { settings: [] };

  constructor() {
    super();
    watchGestures(this.#interface.stage, () => this.#driver?.figure ?? null);
    this.#attributes.observe(this, { attributes: true });
  }

  connectedCallback() {
    if (this.#connection) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#screen.watch(signal);
    this.#interface.watch(signal);
    addEventListener("beforeprint", () => this.#startForPrint(), { signal });
    if (this.hasAttribute("from-url")) this.#actAsPage(signal);
    // The observers first report after a frame. A widget in plain sight need not wait for that.
    queueMicrotask(() => {
      const { top, bottom, height } = this.getBoundingClientRect();
      if (height > 0 && top < innerHeight && bottom > 0) this.#start();
    });
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected || !this.#connection) return;
      this.#earlier = this.#driver?.close() ?? this.#earlier;
      this.#connection.abort();
      this.#driver = this.#connection = null;
      this.#interface.isStarted = false;
      this.#interface.show(null);
      if (this.#ready.isSettled) this.#ready = readiness();
    });
  }

  /** Resolves when the first textured frame is drawn; rejects with the error that is shown. */
  get ready() {
    return this.#ready.promise;
  }

  /**
   * Changes parameters: all of them or, if one is wrong, none.
   * @param {Record<string, Input>} params
   * @returns {Promise<boolean>} false after an error, which is shown and sent as an event
   */
  set(params) {
    return this.#request({ settings: toSettings(params) }).then((error) => !error);
  }

  /** The scene's state at this moment, or null before it has loaded. */
  state() {
    this.#onAttributes(this.#attributes.takeRecords());
    return this.#driver?.figure?.view.state() ?? null;
  }

  /**
   * Gives the scene a file: its data, or a picture. Rejects if it is a bad one.
   * @param {Blob | string | URL | Iterable<Blob | string | URL>} source
   */
  async load(source) {
    const isOne =
      typeof source === "string" ||
      ArrayBuffer.isView(source) ||
      !(Symbol.iterator in Object(source));
    const sources = isOne ? [source] : [.../** @type {Iterable<unknown>} */ (source)];
    const { description, loader } = await this.#figure();
    const request = await (loader?.assign(sources) ?? assignFiles(description, sources)).catch(
      (error) => {
        throw this.#fail(error);
      },
    );
    const error = await this.#request(request);
    if (error) throw error;
  }

  /**
   * Gives files of shaders_es/ another text in this widget, or with null their own again.
   * @param {Record<string, string | null>} files
   * @returns {Promise<boolean>} false after an error, which is shown and sent as an event
   */
  async setShaders(files) {
    await this.#figure();
    return (await this.#shaders.open()).set(files, () => this.#figure());
  }

  /** The picture as a PNG, once everything in it has loaded in full. */
  async snapshot() {
    return (await this.#figure()).snapshot();
  }

  /**
   * Read-outs over a range of time.
   * @param {import("../share/table.js").Range} [range]
   * @returns {Promise<Blob>}
   */
  async csv(range) {
    return (await loadScript("share.js")).table(await this.#figure(), range);
  }

  stats() {
    const figure = this.#driver?.figure;
    const counts = figure?.stats ?? {
      frames: 0,
      cpuMs: 0,
      drawCalls: 0,
      triangles: 0,
      resolution: 1,
    };
    return { ...counts, memoryBytes: figure?.memoryBytes ?? 0 };
  }

  /**
   * The widget is what its page is for, so the page's address and its parent may drive it.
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
        state: async () => (await this.#figure()).view.state(),
        load: (source) => this.load(source),
        snapshot: () => this.snapshot(),
        csv: (range) => this.csv(range),
        stats: () => this.stats(),
      },
      signal,
    );
  }

  /** Once another widget has loaded the code, this one is drawn before the printing goes on. */
  #startForPrint() {
    this.#screen.isNear = true;
    this.#screen.measureNow();
  }

  async #figure() {
    this.#onAttributes(this.#attributes.takeRecords());
    this.#start();
    await this.#driver?.settled();
    if (this.#driver?.figure) return this.#driver.figure;
    throw new Error(this.#interface.message || "The element is not in a page.");
  }

  #start() {
    if (this.#driver || !this.#connection) return;
    this.#onAttributes(this.#attributes.takeRecords());
    const driver = new Driver(this.#screen, {
      opened: (isSameScene) => this.#onOpened(isSameScene),
      changed: (changes) => this.#onChanged(changes),
      drawn: () => this.#onDrawn(),
      failed: (error) => this.#fail(error),
      shaders: this.#shaders,
    });
    this.#driver = driver;
    this.#interface.isStarted = true;
    const given = [inheritedSettings(this), attributeSettings(this), urlSettings(this)];
    // Of two settings with one name the later counts, and a bad one that it replaces does not.
    const settings = [...new Map([...given.flat(), ...this.#earlier.settings])];
    driver.request({ ...this.#earlier, settings, isLenient: true }).then(() => {
      const lang = new Map(settings).get("lang");
      if (!driver.figure && lang && /^[\w-]+$/.test(lang)) this.#interface.translateMessage(lang);
    });
  }

  /** @param {Request} request */
  #request(request) {
    this.#onAttributes(this.#attributes.takeRecords());
    if (this.#driver?.figure) this.#interface.clearMessage();
    else if (!request.isLenient) this.#start();
    if (this.#driver) return this.#driver.request(request);
    this.#earlier.settings.push(...request.settings);
    return Promise.resolve(null);
  }

  /** @param {MutationRecord[]} records */
  #onAttributes(records) {
    if (records.length > 0) this.#interface.applySize();
    const changed = attributeSettings(
      this,
      records.map((record) => record.attributeName ?? ""),
    );
    if (changed.length === 0) return;
    // A new scene, or a second try at one that failed to open, needs all the attributes.
    const opens = this.#driver && (!this.#driver.figure || changed.some(([n]) => n === "scene"));
    const settings = opens ? [...attributeSettings(this), ...changed] : changed;
    this.#request({ settings, isLenient: true });
  }

  /** @param {boolean} isResized */
  #onScreenChange(isResized) {
    if (this.#screen.isNear) this.#start();
    // Drawing before the browser paints keeps a resized picture from showing stretched.
    if (isResized) this.#driver?.figure?.redraw(true);
    else this.#driver?.figure?.wake();
  }

  /** @param {boolean} isSameScene */
  #onOpened(isSameScene) {
    if (this.#ready.isSettled && !isSameScene) this.#ready = readiness();
    this.#interface.show(this.#driver?.figure ?? null, isSameScene);
    this.#screen.measureNow();
  }

  /** @param {Values} changes */
  #onChanged(changes) {
    this.#interface.onChange(changes);
    // Once the tools have been laid out afresh.
    if ("controls" in changes) queueMicrotask(() => this.#screen.measureNow());
    if (Object.keys(changes).length > 0) this.#send("change", { params: changes });
  }

  #onDrawn() {
    this.#interface.onFrame();
    if (this.#ready.isSettled) return;
    this.#ready.isSettled = true;
    this.#ready.resolve();
    queueMicrotask(() => this.#send("ready", null)); // a listener must not run within the drawing
  }

  /** @param {Error} error */
  #fail(error) {
    this.#ready.isSettled = true;
    this.#ready.reject(error);
    this.#report(error.message);
    return error;
  }

  /** @param {string} message */
  #report(message) {
    this.#interface.showMessage(message);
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
