/**
 * Applies a widget's requests to its Player, and creates or replaces the Player when the scene
 * changes. Each request is applied as soon as its own downloads have arrived, so a slow request
 * does not delay the others. calls.js makes sure that the most recent request wins. A request waits
 * for an earlier request only if it cannot be validated without that request's scene or file.
 */
import { families, lightFamilies } from "tellurion:manifest";
import { isGiven, namesFile, paramName } from "../runtime/bindings/params.js";
import { View, wall } from "../runtime/bindings/view.js";
import { holdDownloads } from "../runtime/download.js";
import { defaultScene, familyFor, startEngine } from "../runtime/engine.js";
import { loadPlacesFor } from "../runtime/place-files.js";
import { Player } from "../runtime/player.js";
import { applyLeniently, findParam, joinErrors, sortSettings, validate } from "./apply-settings.js";
import { download, newFiles } from "./call-downloads.js";
import { Calls, settingOf, unlessAborted } from "./calls.js";
import { savePlayer } from "./saved-player.js";

/** @import { Engine } from "../runtime/engine.js" */
/** @import { Listener } from "../runtime/player.js" */
/** @import { Screen } from "../runtime/screen.js" */
/** @import { Arrival, Setting, Values } from "../runtime/types.js" */
/** @import { Call } from "./calls.js" */
/** @import { Saved } from "./saved-player.js" */

/**
 * @typedef {object} Request
 * @property {Setting[]} settings the parameters to set, which may include `scene`
 * @property {Record<string, Blob | Promise<Blob> | undefined>} [blobs] files that need no download, by parameter
 * @property {boolean} [isLenient] if true, the valid settings are applied even if others are
 *   invalid, as HTML attributes require. Otherwise one invalid setting rejects the whole request.
 * @property {boolean} [isOnScreen] whether the request comes from the widget's controls, and so
 *   refers to the file that is currently shown
 * @property {(player: Player) => Promise<Request>} [assign] finds the parameters for files that
 *   were given without a parameter name. Such files are always fetched again.
 * @property {Saved} [saved] the saved Player that this request restores
 */

/**
 * @typedef {object} Host
 * @property {(scene?: string) => Request} firstRequest returns the page's settings as a request;
 *   `scene` overrides the page's scene
 * @property {(player: Player | null, isSameScene: boolean) => void} opened is called with each new
 *   Player, and with null when the Player is closed
 */

/** @param {Setting} setting */
const isScene = ([name]) => name.toLowerCase() === "scene";

/** The scene that a request names, if it names one. @param {Request} request */
function sceneOf({ settings }) {
  const named = settings.findLast(isScene);
  return named && (named[1] ?? defaultScene);
}

/** @param {string} scene */
const normalised = (scene) => scene.trim().toLowerCase();

/**
 * Whether a parameter has changed only as a side effect of another. A new speed, place or zone
 * rewrites `time`, and a place that is given in numbers removes the zone of the town before it.
 * @param {string} name
 * @param {Values} changes
 */
const isSideEffect = (name, changes) =>
  name === "time"
    ? ["speed", "observer", "zone"].some((cause) => cause in changes)
    : name === "zone" && !changes.zone;

export class Driver {
  /** @type {Player | null} */
  player = null;
  #calls = new Calls();
  /** The call whose settings are being applied. @type {Call | null} */
  #applying = null;
  /**
   * The saved state of the previous Player, kept until a new Player is created.
   * @type {Saved | null}
   */
  #saved = null;
  /** Attribute changes that arrived after the Player was saved. @type {Request[]} */
  #deferred = [];
  /** Whether the Player should stay open when no calls are pending. */
  #isWanted = false;
  #unansweredCount = 0;
  #screen;
  #host;
  /** @type {Listener} */
  #listener;

  /**
   * @param {Screen} screen
   * @param {Omit<Listener, "upgrade"> & Host} host
   */
  constructor(screen, host) {
    this.#screen = screen;
    this.#host = host;
    const changed = (/** @type {Values} */ changes) => {
      this.#noteWrites(changes);
      host.changed(changes);
    };
    const upgrade = async (/** @type {Player} */ light) => {
      const engine = await startEngine(families[light.description.name]);
      if (this.player === light) this.#moveTo(engine, light);
    };
    this.#listener = { ...host, changed, upgrade };
  }

  get isStarted() {
    return this.#isWanted || this.#unansweredCount > 0;
  }

  /** Whether a pending call will replace the Player with one for another scene. */
  get isOpening() {
    return this.#calls.pending.some(({ opens }) => opens);
  }

  get isBusy() {
    return this.#calls.pending.length > 0;
  }

  /** Opens the Player, and keeps it open. */
  start() {
    if (!this.#isWanted) this.#openIfClosed();
    this.#isWanted = true;
  }

  /** Frees the Player once the pending calls are done, and saves its state for a later start. */
  stop() {
    this.#isWanted = false;
    this.#closeIfIdle();
  }

  /** Resolves once no call is pending. */
  async settled() {
    while (this.isBusy) await this.#calls.nextStep();
  }

  /**
   * Like `request`, but does not start a stopped widget. Attribute changes use this method.
   * @param {Request} request
   */
  defer(request) {
    if (this.isStarted) this.request(request);
    else if (this.#saved) this.#deferred.push(request);
  }

  /**
   * Applies a request. It takes effect synchronously, unless something has to be downloaded first.
   * @param {Request} request
   * @returns {Promise<Error | null>} the error, if any, which has already been reported to the host
   */
  request(request) {
    this.#openIfClosed(sceneOf(request));
    return this.#call(request);
  }

  /**
   * Opens a Player if there is none, even if an earlier attempt failed.
   * @param {string} [scene]
   */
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
    await this.player?.extension?.settled();
    this.#unansweredCount--;
    this.#closeIfIdle();
    return call.error;
  }

  /**
   * Runs a call. It awaits only when it must, so most calls finish synchronously.
   * @param {Call} call
   */
  async #run(call) {
    const release = holdDownloads(call.saved?.downloads ?? []);
    try {
      const scene = sceneOf(call);
      const openingCall = () => this.#calls.before(call).findLast(({ opens }) => opens);
      const isOther = () =>
        normalised(scene ?? "") !== (openingCall()?.opens ?? this.player?.description.name);
      for (
        let other = openingCall();
        other && !(scene !== undefined && isOther());
        other = openingCall()
      ) {
        await this.#calls.nextStep();
        // If the earlier call failed to open the scene, this call fails with the same error. That
        // error has already been reported to the host.
        if (!this.player && !openingCall()) call.error = other.error;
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
    call.opens = normalised(scene) || defaultScene;
    const starting = startEngine(familyFor(scene, call.settings));
    const both = Promise.all([starting, this.#listener.shaders.restore()]);
    const [engine] = (await unlessAborted(call, both)) ?? [];
    if (!engine || call.isCancelled) return;
    const probe = new View(engine.wasm, scene, []);
    const description = probe.describe();
    engine.SceneExtension?.prepare?.(call, this.#listener, description, engine);
    const places = loadPlacesFor(() => sortSettings(probe, description, call.settings));
    if (places) await this.#awaitFirstPlace(call, probe, places);
    const { good, errors, references } = sortSettings(probe, description, call.settings);
    const defaults = probe.takeChanges();
    probe.destroy();
    if (call.isCancelled) return;
    if (errors.length > 0 && !call.isLenient) throw errors[0];

    // Create the view with all its settings at once. Setting the speed afterwards would replace
    // `time=now` with a fixed time.
    const now = wall();
    const view = new View(engine.wasm, scene, good, now);
    if (call.saved) view.history.set(call.saved.history);
    else if (call.isLenient && matchMedia("(prefers-reduced-motion: reduce)").matches)
      // Start paused. Pressing Play then uses the speed that the page asked for.
      view.set([["speed", "0"]], now);
    const player = new Player(engine, this.#screen, view, defaults, this.#listener);
    player.isOpening = true;
    this.#saved = null;
    this.#calls.noteOpened(call);
    this.#show(player, false);
    errors.push(...(await this.#loadFirstFiles(call, good, references)));
    if (errors.length > 0) throw joinErrors(errors);
  }

  /**
   * Waits for the list of towns before a scene opens, unless a later call gives a place that needs
   * no list.
   * @param {Call} call
   * @param {View} probe
   * @param {Promise<unknown>} places
   */
  async #awaitFirstPlace(call, probe, places) {
    let isWaiting = true;
    const replaced = this.#calls.whenReplaced(
      call,
      (later) =>
        !isWaiting ||
        (!!settingOf(later, "observer") && validate(probe, later.settings).errors.length === 0),
    );
    const hasLoaded = await unlessAborted(call, Promise.race([places, replaced]));
    isWaiting = false;
    if (!hasLoaded)
      call.settings = call.settings.filter(([name]) => paramName(name) !== "observer");
  }

  /**
   * Loads a new Player's files, and then applies the settings that refer to them.
   * @param {Call} call
   * @param {Setting[]} good
   * @param {Setting[]} references
   */
  async #loadFirstFiles(call, good, references) {
    const arrivals = await download(this, this.#calls, call, good, true);
    if (arrivals.length === 0) await this.player?.extension?.settled();
    const { player } = this;
    if (!player || call.isCancelled) return [];
    for (const { param, file } of arrivals)
      if (file) file.isUnsaved = call.saved?.unsaved.includes(param);
    const errors = this.#write(call, () => {
      const problems = applyLeniently(player, [], arrivals, this.#calls.current(call, references));
      const missing = arrivals.filter(({ param }) => !player.files.has(param));
      if (missing.length > 0) player.apply(missing.map(({ param }) => [param, null]));
      return problems;
    });
    player.isOpening = false;
    player.loadAssets();
    return errors;
  }

  /**
   * Moves the scene from its light wasm module, which leaves out some features to load faster, to
   * the full module. A new Player in the same state replaces the old one.
   * @param {Engine} engine
   * @param {Player} light
   */
  #moveTo(engine, light) {
    const { request, history } = savePlayer(light);
    const settings = request.settings.filter((setting) => !isScene(setting));
    const view = new View(engine.wasm, light.description.name, settings);
    light.extension?.loadInto?.(view, settings);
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
    if (!assign) return this.#setWithPlaces(call, player);
    return unlessAborted(call, assign(player)).then((assigned) => {
      if (call.isCancelled || !this.player) return;
      Object.assign(call, assigned);
      return this.#set(call, this.player);
    });
  }

  /**
   * Applies a call, after loading the list of towns or the map of zones if it needs them.
   * @param {Call} call
   * @param {Player} player
   */
  async #setWithPlaces(call, player) {
    const sort = () => sortSettings(player.view, player.description, call.settings);
    const namesPlace = settingOf(call, "observer") || settingOf(call, "zone");
    const places = namesPlace && loadPlacesFor(sort);
    if (!places) return this.#set(call, player);
    if (call.isLenient) this.#applyAhead(call, sort().good);
    await unlessAborted(call, places);
    if (!call.isCancelled && this.player) await this.#set(call, this.player);
  }

  /**
   * @param {Call} call
   * @param {Player} player
   */
  async #set(call, player) {
    const { description, view, family, engine } = player;
    try {
      engine.SceneExtension?.prepare?.(call, this.#listener, description, engine);
      const { good, errors, references } = sortSettings(view, description, call.settings);
      if (errors.length > 0 && !call.isLenient) throw joinErrors(errors);
      const needed = familyFor(description.name, call.settings);
      const needsUpgrade = family === lightFamilies[description.name] && needed !== family;
      const refersToFile = () =>
        !call.isOnScreen &&
        this.#calls
          .current(call, references)
          .some(([, text]) => description.firstInput || isGiven(text));
      const awaitsFile = () =>
        !call.isCancelled &&
        refersToFile() &&
        !call.fetching.includes("src") &&
        this.#calls.isAwaited(call, "src");

      const mayWait =
        needsUpgrade || awaitsFile() || newFiles(player, this.#calls, call, good).length > 0;
      if (mayWait && call.isLenient) this.#applyAhead(call, good);
      if (needsUpgrade) await unlessAborted(call, this.#listener.upgrade(player));
      const arrivals = mayWait ? await download(this, this.#calls, call, good, false) : [];
      while (awaitsFile()) await this.#calls.nextStep();
      if (!call.isCancelled) errors.push(...this.#commit(call, good, references, arrivals));
      if (errors.length > 0) throw joinErrors(errors);
      this.#calls.finish(call);
    } catch (error) {
      this.#fail(call, /** @type {Error} */ (error));
    }
  }

  /**
   * Immediately applies the attributes that need no download, so that they do not wait for the
   * others.
   * @param {Call} call
   * @param {Setting[]} good
   */
  #applyAhead(call, good) {
    const player = /** @type {Player} */ (this.player);
    const ready = this.#calls.current(call, good).filter((setting) => {
      const param = findParam(player.description, setting);
      return param && !namesFile(param) && !param.panel;
    });
    if (ready.length > 0) this.#write(call, () => player.apply(validate(player.view, ready).good));
  }

  /**
   * @param {Call} call
   * @param {Setting[]} good
   * @param {Setting[]} references
   * @param {Arrival[]} arrivals
   * @returns {Error[]}
   */
  #commit(call, good, references, arrivals) {
    const player = /** @type {Player} */ (this.player);
    const current = arrivals.filter(({ param }) => !this.#calls.isOutdated(call, param));
    // A later call may have replaced this call's file. A reference, such as a node's name, is then
    // kept only if the new file has it too.
    const hasLostFile = settingOf(call, "src") && this.#calls.isOutdated(call, "src");
    const isKept = (/** @type {Setting} */ setting) =>
      !hasLostFile || validate(player.view, [setting]).errors.length === 0;
    const values = this.#calls.current(call, good);
    const keptReferences = this.#calls.current(call, references).filter(isKept);
    const failures = current.flatMap(({ error }) => error ?? []);
    if (call.isLenient)
      return this.#write(call, () => applyLeniently(player, values, current, keptReferences));
    if (failures.length === 0)
      this.#write(call, () => player.apply([...values, ...keptReferences], current));
    return failures;
  }

  /**
   * Runs `apply`, which applies a call's settings. As a side effect, this may change parameters
   * that a later call has already set. If so, the later call's values are restored.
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
      const { good } = validate(player.view, undone);
      const names = good.map(([name]) => paramName(name)).filter((name) => files.has(name));
      const kept = names.map((param) => ({ param, file: files.get(param) }));
      player.apply(good, kept);
      return result;
    } finally {
      this.#applying = outer;
    }
  }

  /**
   * Records which call set each parameter. A change made with the widget's controls overrides
   * pending calls only if it replaces or removes a file.
   * @param {Values} changes
   */
  #noteWrites(changes) {
    const call = this.#applying;
    for (const name of Object.keys(changes)) {
      const param = this.player?.param(name);
      // Loading a file that declares inputs changes all of them. That does not count as writing
      // them, or it would override an earlier call that is still waiting to set one.
      const isImplied = !this.player?.description.firstInput && !isSideEffect(name, changes);
      if (call ? settingOf(call, name) || isImplied : param && namesFile(param))
        this.#calls.noteWrite(name, call);
    }
  }
}
