/**
 * Keeps a widget's pending requests in order. Each request becomes a numbered call, and for each
 * parameter this module records which call last set it. A call that finishes late skips the
 * parameters that a later call has already set. The most recent request therefore wins, in whatever
 * order the downloads finish.
 */
import { paramName } from "../runtime/bindings/params.js";

/** @import { Setting } from "../runtime/types.js" */
/** @import { Request } from "./driver.js" */

/**
 * @typedef {object} Progress
 * @property {number} number
 * @property {string | null} opens the scene that the call is opening, until its Player exists
 * @property {AbortController} transfer aborts the call's downloads
 * @property {string[]} fetching the parameters whose files are being downloaded
 * @property {boolean} isCancelled whether a later call has opened another scene
 * @property {Error | null} error
 * @typedef {Request & Progress} Call
 */

/**
 * Waits for the promise `work`, but resolves to undefined as soon as the call is aborted.
 * @template T
 * @param {Call} call
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export const unlessAborted = ({ transfer }, work) =>
  new Promise((resolve, reject) => {
    transfer.signal.addEventListener("abort", () => resolve(undefined));
    work.then(resolve, reject);
  });

/** @type {(call: Call, name: string) => Setting | undefined} */
export const settingOf = ({ settings }, name) =>
  settings.findLast(([given]) => paramName(given) === name);

export class Calls {
  /** The unfinished calls, oldest first. @type {Call[]} */
  pending = [];
  #count = 0;
  /**
   * For each parameter, the number of the last call that set it. `setting` is absent if the value
   * was a side effect of another setting, or was chosen with the widget's controls.
   * @type {Map<string, {number: number, setting?: Setting}>}
   */
  #writers = new Map();
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @type {(request: Request) => Call} */
  add(request) {
    const progress = { number: ++this.#count, opens: null, isCancelled: false, error: null };
    const call = { ...request, ...progress, transfer: new AbortController(), fetching: [] };
    this.pending.push(call);
    this.#wake();
    return call;
  }

  /** @param {Call} call */
  finish(call) {
    this.pending = this.pending.filter((other) => other !== call);
    this.#wake();
  }

  #wake() {
    for (const resume of this.#waiting.splice(0)) resume();
  }

  /** Resolves when any call is added, finishes or opens its scene. @returns {Promise<void>} */
  nextStep() {
    return new Promise((resume) => this.#waiting.push(resume));
  }

  /** @param {Call} call */
  before(call) {
    return this.pending.filter(({ number }) => number < call.number);
  }

  /**
   * Resolves when a later call passes a test, or when the call has opened its scene.
   * @param {Call} call
   * @param {(later: Call) => boolean} test
   */
  async whenReplaced(call, test) {
    const replaces = (/** @type {Call} */ other) => other.number > call.number && test(other);
    while (call.opens && !this.pending.some(replaces)) await this.nextStep();
  }

  /**
   * Records that a call has opened a new scene, and cancels all earlier calls.
   * @param {Call} call
   */
  noteOpened(call) {
    call.opens = null;
    this.#writers.clear();
    for (const earlier of this.before(call)) {
      earlier.isCancelled = true;
      earlier.transfer.abort();
    }
    this.pending = this.pending.filter(({ isCancelled }) => !isCancelled);
    this.#wake();
  }

  /**
   * Records that a parameter was written, and aborts earlier downloads for it.
   * @param {string} name
   * @param {Call | null} call null for a change made with the widget's controls, which overrides
   *   all pending calls
   */
  noteWrite(name, call) {
    const number = call?.number ?? this.#count + 0.5;
    if (call && this.isOutdated(call, name)) return;
    this.#writers.set(name, { number, setting: call ? settingOf(call, name) : undefined });
    for (const earlier of this.pending)
      if (earlier.number < number && earlier.fetching.includes(name)) earlier.transfer.abort();
  }

  /** @type {(call: Call, name: string) => boolean} */
  isOutdated(call, name) {
    return Number(this.#writers.get(paramName(name))?.number) > call.number;
  }

  /**
   * Filters out the settings that a later call has overwritten.
   * @type {(call: Call, settings: Setting[]) => Setting[]}
   */
  current(call, settings) {
    return settings.filter(([name]) => !this.isOutdated(call, name));
  }

  /** The settings that later calls have already applied. @type {(call: Call) => Setting[]} */
  laterSettings(call) {
    const later = [...this.#writers.values()].filter(({ number }) => number > call.number);
    return later.flatMap(({ setting }) => (setting ? [setting] : []));
  }

  /**
   * Returns whether an earlier call that is still pending may set this parameter.
   * @type {(call: Call, name: string) => boolean}
   */
  isAwaited(call, name) {
    const mayWrite = (/** @type {Call} */ other) =>
      (other.assign && other.settings.length === 0) ||
      other.fetching.includes(name) ||
      settingOf(other, name);
    return this.before(call).some((other) => mayWrite(other) && !this.isOutdated(other, name));
  }
}
