/**
 * Brings a widget's figure to the latest settings that were asked for.
 *
 * Each request is applied as soon as its own downloads are there, so a slow one holds up no other,
 * and calls.js sees to it that the last one wins. A request waits for an earlier one only where it
 * cannot be judged without it: for a new scene, or for the file that it refers to.
 */
import { lightFamilies } from "tellurion:manifest";
import { isGiven, namesFile, paramName } from "../runtime/bindings/params.js";
import { View, wall } from "../runtime/bindings/view.js";
import { holdDownloads } from "../runtime/download.js";
import { defaultScene, familyFor, startEngine } from "../runtime/engine.js";
import { Player } from "../runtime/player.js";
import { applyLeniently, findParam, needsData, sift, together } from "./apply-settings.js";
import { Calls, settingOf, unlessAborted } from "./calls.js";
import { savePlayer } from "./saved-player.js";

/** @import { Listener } from "../runtime/player.js" */
/** @import { Screen } from "../runtime/screen.js" */
/** @import { Arrival, Setting, Values } from "../runtime/types.js" */
/** @import { Call } from "./calls.js" */
/** @import { Saved } from "./saved-player.js" */

/**
 * @typedef {object} Request
 * @property {Setting[]} settings `scene` may be among them
 * @property {Record<string, Blob | undefined>} [blobs] files that are at hand, by parameter
 * @property {boolean} [isLenient] applies the good settings though others are bad, as a page's
 *   attributes need; otherwise one bad setting stops them all
 * @property {boolean} [isOnScreen] the reader made it, so it refers to the file that is shown now
 * @property {(player: Player) => Promise<Request>} [assign] finds the parameters for files that were
 *   given without one. Such files are fetched afresh.
 * @property {Saved} [saved] the figure that it opens again
 */

/**
 * @typedef {object} Host
 * @property {(scene?: string) => Request} firstRequest the page's settings, perhaps for another scene
 * @property {(player: Player | null, isSameScene: boolean) => void} opened null when it is closed
 */

/** @param {Setting} setting */
const isScene = ([name]) => name.toLowerCase() === "scene";

/** The scene that a request names, if it names one. @param {Request} request */
function sceneOf({ settings }) {
  const named = settings.findLast(isScene);
  return named && (named[1] ?? defaultScene);
}

/** @param {string} scene */
const plain = (scene) => scene.trim().toLowerCase();

export class Driver {
  /** @type {Player | null} */
  player = null;
  #calls = new Calls();
  /** The call whose settings are being applied. @type {Call | null} */
  #applying = null;
  /** While there is no figure: the last one. @type {Saved | null} */
  #saved = null;
  /** Changes of attributes since it was saved. @type {Request[]} */
  #deferred = [];
  /** Whether the figure is kept once no call needs it. */
  #isWanted = false;
  #unansweredCount = 0;
  #screen;
  #host;
  /** @type {Listener} */
  #listener;

  /**
   * @param {Screen} screen
   * @param {Listener & Host} host
   */
  constructor(screen, host) {
    this.#screen = screen;
    this.#host = host;
    const changed = (/** @type {Values} */ changes) => {
      this.#noteWrites(changes);
      host.changed(changes);
    };
    this.#listener = { ...host, changed };
  }

  get isStarted() {
    return this.#isWanted || this.#unansweredCount > 0;
  }

  /** Whether a scene is on its way that will replace the figure. */
  get isOpening() {
    return this.#calls.pending.some(({ opens }) => opens);
  }

  get isBusy() {
    return this.#calls.pending.length > 0;
  }

  /** Opens the figure, and keeps it open. */
  start() {
    if (!this.#isWanted) this.#openIfClosed();
    this.#isWanted = true;
  }

  /** Frees the figure as soon as the calls so far are done, and keeps what would open it again. */
  stop() {
    this.#isWanted = false;
    this.#closeIfIdle();
  }

  /** Resolves when all calls so far are done. */
  async settled() {
    while (this.isBusy) await this.#calls.nextStep();
  }

  /** For attributes, which start no widget. @param {Request} request */
  defer(request) {
    if (this.isStarted) this.request(request);
    else if (this.#saved) this.#deferred.push(request);
  }

  /**
   * Takes effect before it returns, unless something has to be downloaded first.
   * @param {Request} request
   * @returns {Promise<Error | null>} what was wrong; the host has been told of it
   */
  request(request) {
    this.#openIfClosed(sceneOf(request));
    return this.#call(request);
  }

  /** That is also another try, after a figure failed to open. @param {string} [scene] */
  #openIfClosed(scene) {
    if (this.player || this.isOpening) return;
    const saved = this.#saved;
    const first = saved ? { ...saved.request, saved } : this.#host.firstRequest(scene);
    for (const request of [first, ...this.#deferred.splice(0)]) this.#call(request);
  }

  #closeIfIdle() {
    const { player } = this;
    if (this.isStarted) return;
    if (player) this.#saved = savePlayer(player);
    this.#show(null, false);
  }

  /** @param {Request} request */
  async #call(request) {
    const call = this.#calls.add(request);
    this.#unansweredCount++;
    await this.#run(call);
    await this.player?.loader?.settled();
    this.#unansweredCount--;
    this.#closeIfIdle();
    return call.error;
  }

  /** It awaits only where it must, so that most calls are done before it returns. @param {Call} call */
  async #run(call) {
    const release = holdDownloads(call.saved?.downloads ?? []);
    try {
      const scene = sceneOf(call);
      const opener = () => this.#calls.before(call).findLast(({ opens }) => opens);
      const isOther = () =>
        plain(scene ?? "") !== (opener()?.opens ?? this.player?.description.name);
      for (let other = opener(); other && !(scene !== undefined && isOther()); other = opener()) {
        await this.#calls.nextStep();
        if (!this.player && !opener()) call.error = other.error; // it has been reported
      }
      if (call.isCancelled || call.error) return;
      call.settings = call.settings.filter((setting) => !isScene(setting));
      if (scene !== undefined && isOther()) await this.#open(call, scene);
      else await this.#change(call);
    } catch (error) {
      this.#fail(call, /** @type {Error} */ (error));
    } finally {
      release();
      this.#calls.finish(call);
    }
  }

  /**
   * @param {Call} call
   * @param {Error} error
   */
  #fail(call, error) {
    if (call.isCancelled) return;
    call.error = error;
    call.transfer.abort();
    this.#calls.finish(call);
    this.#host.failed(error);
  }

  /**
   * @param {Player | null} player
   * @param {boolean} isSameScene
   */
  #show(player, isSameScene) {
    this.player?.destroy();
    this.player = player;
    this.#host.opened(player, isSameScene);
  }

  /**
   * @param {Call} call
   * @param {string} scene
   */
  async #open(call, scene) {
    call.opens = plain(scene) || defaultScene;
    const starting = startEngine(familyFor(scene, call.settings));
    const both = Promise.all([starting, this.#listener.shaders.restore()]);
    const [engine] = (await unlessAborted(call, both)) ?? [];
    if (!engine || call.isCancelled) return;
    const probe = new View(engine.wasm, scene, []);
    const description = probe.describe();
    const texts = call.settings.filter((setting) => needsData(description, setting));
    const { good, errors } = sift(
      probe,
      call.settings.filter((setting) => !texts.includes(setting)),
    );
    const defaults = probe.takeChanges();
    probe.destroy();
    if (errors.length > 0 && !call.isLenient) throw errors[0];

    // A view made with its settings keeps `time=now`; a later change of speed would fix the time.
    const now = wall();
    const view = new View(engine.wasm, scene, good, now);
    if (call.saved) view.history.set(call.saved.history);
    else if (call.isLenient && matchMedia("(prefers-reduced-motion: reduce)").matches)
      view.set([["speed", "0"]], now); // Play is still there, at the author's speed
    const player = new Player(engine, this.#screen, view, defaults, this.#listener);
    player.isOpening = true;
    this.#saved = null;
    this.#calls.noteOpened(call);
    this.#show(player, false);
    errors.push(...(await this.#fill(call, good, texts)));
    if (errors.length > 0) throw together(errors);
  }

  /**
   * Gives a new figure its files, and then the settings that refer to them.
   * @param {Call} call
   * @param {Setting[]} good
   * @param {Setting[]} texts
   */
  async #fill(call, good, texts) {
    const arrivals = await this.#fetch(call, good, true);
    if (arrivals.length === 0) await this.player?.loader?.settled();
    const { player } = this;
    if (!player || call.isCancelled) return [];
    for (const { param, file } of arrivals)
      if (file) file.isUnsaved = call.saved?.unsaved.includes(param);
    const errors = this.#write(call, () => {
      const faults = applyLeniently(player, [], arrivals, this.#calls.current(call, texts));
      const missing = arrivals.filter(({ param }) => !player.files.has(param));
      if (missing.length > 0) player.apply(missing.map(({ param }) => [param, null]));
      return faults;
    });
    player.isOpening = false;
    player.loadAssets();
    return errors;
  }

  /**
   * Moves a scene from its light form to its full one, as it stands.
   * @param {Call} call
   * @param {string} family
   */
  async #grow(call, family) {
    const engine = await unlessAborted(call, startEngine(family));
    const light = this.player;
    if (!engine || !light || call.isCancelled || light.family === family) return;
    const { request, history } = savePlayer(light);
    const settings = request.settings.filter((setting) => !isScene(setting));
    const view = new View(engine.wasm, light.description.name, settings);
    view.history.set(history);
    const player = new Player(engine, this.#screen, view, light.defaults, this.#listener);
    Object.assign(player, { files: light.files, stats: light.stats, isOpening: light.isOpening });
    this.#show(player, true);
    player.loadAssets();
  }

  /** @param {Call} call */
  #change(call) {
    const player = /** @type {Player} */ (this.player);
    const { assign } = call;
    if (!assign) return this.#set(call, player);
    return unlessAborted(call, assign(player)).then((assigned) => {
      if (call.isCancelled || !this.player) return;
      Object.assign(call, assigned);
      return this.#set(call, this.player);
    });
  }

  /**
   * @param {Call} call
   * @param {Player} player
   */
  async #set(call, { description, view, family }) {
    try {
      const texts = call.settings.filter((setting) => needsData(description, setting));
      const { good, errors } = sift(
        view,
        call.settings.filter((setting) => !texts.includes(setting)),
      );
      if (errors.length > 0 && !call.isLenient) throw together(errors);
      const needed = familyFor(description.name, call.settings);
      const outgrows = family === lightFamilies[description.name] && needed !== family;
      const refersToFile = () =>
        !call.isOnScreen && this.#calls.current(call, texts).some(([, text]) => isGiven(text));
      const awaitsFile = () =>
        !call.isCancelled &&
        refersToFile() &&
        !call.fetching.includes("src") &&
        this.#calls.isAwaited(call, "src");

      const mayWait = outgrows || awaitsFile() || this.#newFiles(call, good).length > 0;
      if (mayWait && call.isLenient) this.#applyAhead(call, good);
      if (outgrows) await this.#grow(call, needed);
      const arrivals = mayWait ? await this.#fetch(call, good, false) : [];
      while (awaitsFile()) await this.#calls.nextStep();
      if (!call.isCancelled) errors.push(...this.#commit(call, good, texts, arrivals));
      if (errors.length > 0) throw together(errors);
      this.#calls.finish(call);
    } catch (error) {
      this.#fail(call, /** @type {Error} */ (error));
    }
  }

  /**
   * Attributes that need no download do not wait for one that was changed along with them.
   * @param {Call} call
   * @param {Setting[]} good
   */
  #applyAhead(call, good) {
    const player = /** @type {Player} */ (this.player);
    const ready = good.filter((setting) => {
      const param = findParam(player.description, setting);
      return param && !namesFile(param) && !param.panel;
    });
    if (ready.length > 0) this.#write(call, () => player.apply(sift(player.view, ready).good));
  }

  /**
   * @param {Call} call
   * @param {Setting[]} good
   * @param {Setting[]} texts
   * @param {Arrival[]} arrivals
   * @returns {Error[]}
   */
  #commit(call, good, texts, arrivals) {
    const player = /** @type {Player} */ (this.player);
    const current = arrivals.filter(({ param }) => !this.#calls.isOutdated(call, param));
    // If the call's file was replaced on its way, a name still counts where the new file has it too.
    const hasLostFile = settingOf(call, "src") && this.#calls.isOutdated(call, "src");
    const isKept = (/** @type {Setting} */ setting) =>
      !hasLostFile || sift(player.view, [setting]).errors.length === 0;
    const values = this.#calls.current(call, good);
    const references = this.#calls.current(call, texts).filter(isKept);
    const failures = current.flatMap(({ error }) => error ?? []);
    if (call.isLenient)
      return this.#write(call, () => applyLeniently(player, values, current, references));
    if (failures.length === 0)
      this.#write(call, () => player.apply([...values, ...references], current));
    return failures;
  }

  /**
   * Applies a call's settings. If they imply others that a later call has set, those are set again.
   * @template T
   * @param {Call} call
   * @param {() => T} apply
   */
  #write(call, apply) {
    const player = /** @type {Player} */ (this.player);
    const [before, files] = [player.params, new Map(player.files)];
    const outer = this.#applying;
    this.#applying = call;
    try {
      const result = apply();
      const undone = this.#calls
        .laterSettings(call)
        .filter(([name]) => `${player.params[paramName(name)]}` !== `${before[paramName(name)]}`);
      if (undone.length === 0 || player.isDestroyed) return result;
      const { good } = sift(player.view, undone);
      const kept = good
        .map(([name]) => paramName(name))
        .map((param) => ({ param, file: files.get(param) }));
      player.apply(
        good,
        kept.filter(({ file }) => file),
      );
      return result;
    } finally {
      this.#applying = outer;
    }
  }

  /** Of the reader's changes, only another file or none outdates a call. @param {Values} changes */
  #noteWrites(changes) {
    const call = this.#applying;
    for (const name of Object.keys(changes)) {
      const param = this.player && findParam(this.player.description, [name, null]);
      // A change of speed reports the time too.
      const isKeptTime = name === "time" && "speed" in changes && call && !settingOf(call, name);
      if (call ? !isKeptTime : param && namesFile(param)) this.#calls.noteWrite(name, call);
    }
  }

  /**
   * The settings that name a file which the figure does not have.
   * @param {Call} call
   * @param {Setting[]} settings
   */
  #newFiles(call, settings) {
    const player = /** @type {Player} */ (this.player);
    const latest = new Map(settings.map(([given, text]) => [paramName(given), text]));
    return this.#calls.current(call, [...latest]).filter(([name, text]) => {
      const param = findParam(player.description, [name, text]);
      const isKnown = player.files.get(name)?.name === text && !this.#calls.isAwaited(call, name);
      return (
        param &&
        namesFile(param) &&
        isGiven(text) &&
        (call.assign || call.blobs?.[name] || !isKnown)
      );
    });
  }

  /**
   * Gets a call's files. When a later call replaces one of them, it starts again without that.
   * @param {Call} call
   * @param {Setting[]} settings
   * @param {boolean} isFirst
   * @returns {Promise<Arrival[]>}
   */
  async #fetch(call, settings, isFirst) {
    while (this.player && !call.isCancelled) {
      const files = this.#newFiles(call, settings);
      call.transfer = new AbortController();
      call.fetching = [...files.map(([name]) => name), ...(isFirst ? ["src"] : [])];
      const { signal } = call.transfer;
      const cache = call.assign ? "no-cache" : "default";
      const coming = this.player.fetchFiles(files, call.blobs ?? {}, { signal, cache, isFirst });
      const arrivals = coming.length > 0 ? await unlessAborted(call, Promise.all(coming)) : [];
      if (!arrivals || signal.aborted) continue;
      call.fetching = arrivals.map(({ param }) => param);
      return arrivals.filter(({ param }) => !this.#calls.isOutdated(call, param));
    }
    return [];
  }
}
