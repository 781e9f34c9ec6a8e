/**
 * Runs a widget's requests, and keeps its Player open for as long as it is needed. open-scene.js and
 * change-scene.js carry out a single request.
 *
 * Each request is applied as soon as its own downloads have arrived, so a slow request does not
 * delay the others. calls.js makes sure that the most recent request wins. A request waits for an
 * earlier request only if it cannot be validated without that request's scene or file.
 */
import { families } from "tellurion:manifest";
import { holdDownloads } from "../runtime/download.js";
import { defaultScene, startEngine } from "../runtime/engine.js";
import { CallWriter } from "./call-writer.js";
import { Calls } from "./calls.js";
import { changeScene } from "./change-scene.js";
import { isScene, moveToFullModule, openScene, sceneName } from "./open-scene.js";
import { savePlayer } from "./saved-player.js";

/** @import { Listener, Player } from "../runtime/player.js" */
/** @import { Screen } from "../runtime/screen.js" */
/** @import { Setting, Values } from "../runtime/types.js" */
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
 * @property {boolean} [isForReader] whether the reader made the request, so that it must leave the
 *   locked parameters as they are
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

/** The scene that a request names, if it names one. @param {Request} request */
function sceneOf({ settings }) {
  const named = settings.findLast(isScene);
  return named && (named[1] ?? defaultScene);
}

export class Driver {
  /** @type {Player | null} */
  player = null;
  calls = new Calls();
  #writer = new CallWriter(this.calls);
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
  screen;
  #host;
  /** @type {Listener} */
  listener;

  /**
   * @param {Screen} screen
   * @param {Omit<Listener, "upgrade"> & Host} host
   */
  constructor(screen, host) {
    this.screen = screen;
    this.#host = host;
    const changed = (/** @type {Values} */ changes) => {
      this.#writer.noteChanges(this.player, changes);
      host.changed(changes);
    };
    const upgrade = async (/** @type {Player} */ light) => {
      const engine = await startEngine(families[light.description.name]);
      if (this.player === light) moveToFullModule(this, engine, light);
    };
    this.listener = { ...host, changed, upgrade };
  }

  get isStarted() {
    return this.#isWanted || this.#unansweredCount > 0;
  }

  /** Whether a pending call will replace the Player with one for another scene. */
  get isOpening() {
    return this.calls.pending.some(({ opens }) => opens);
  }

  get isBusy() {
    return this.calls.pending.length > 0;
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
    while (this.isBusy) await this.calls.nextStep();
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
    this.show(null, false);
  }

  /** @param {Request} request */
  async #call(request) {
    const call = this.calls.add(request);
    this.#unansweredCount++;
    await this.#run(call);
    await this.player?.extension?.settled();
    if (call.settings.some(([name]) => name === "controls")) await this.listener.panelsLoaded();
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
      while (this.player?.exporting) await this.player.exporting;
      const scene = sceneOf(call);
      const openingCall = () => this.calls.before(call).findLast(({ opens }) => opens);
      const isOther = () =>
        sceneName(scene ?? "") !== (openingCall()?.opens ?? this.player?.description.name);
      for (
        let other = openingCall();
        other && !(scene !== undefined && isOther());
        other = openingCall()
      ) {
        await this.calls.nextStep();
        // If the earlier call failed to open the scene, this call fails with the same error. That
        // error has already been reported to the host.
        if (!this.player && !openingCall()) call.error = other.error;
      }
      if (call.isCancelled || call.error) return;
      call.settings = call.settings.filter((setting) => !isScene(setting));
      if (scene !== undefined && isOther()) await openScene(this, call, scene);
      else await changeScene(this, call);
    } catch (error) {
      this.fail(call, /** @type {Error} */ (error));
    } finally {
      release();
      this.calls.finish(call);
    }
  }

  /**
   * Ends a call with an error, and reports the error to the host.
   * @param {Call} call
   * @param {Error} error
   */
  fail(call, error) {
    if (call.isCancelled) return;
    call.error = error;
    call.transfer.abort();
    this.calls.finish(call);
    this.#host.failed(error);
  }

  /**
   * Replaces the Player.
   * @param {Player | null} player
   * @param {boolean} isSameScene
   */
  show(player, isSameScene) {
    this.player?.destroy();
    this.player = player;
    if (player) this.#saved = null;
    this.#host.opened(player, isSameScene);
  }

  /**
   * Runs `apply`, which gives the Player a call's settings.
   * @template T
   * @param {Call} call
   * @param {() => T} apply
   */
  write(call, apply) {
    return this.#writer.write(/** @type {Player} */ (this.player), call, apply);
  }
}
