/**
 * The requests that a widget is working on, as numbered calls, and which call last wrote each
 * parameter. A call that is applied late leaves out what a later call has written.
 */
import { paramName } from "../runtime/bindings/params.js";

/** @import { Setting } from "../runtime/types.js" */
/** @import { Request } from "./driver.js" */

/**
 * @typedef {object} Progress
 * @property {number} number
 * @property {string | null} opens the scene that it is opening, until that has a figure
 * @property {AbortController} transfer ends its downloads
 * @property {string[]} fetching the parameters that those are for
 * @property {boolean} isCancelled a later call has opened another scene
 * @property {Error | null} error
 * @typedef {Request & Progress} Call
 */

/**
 * Gives undefined as soon as the call has no more use for the work.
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
  /** In the order of their numbers. @type {Call[]} */
  pending = [];
  #count = 0;
  /**
   * By parameter. There is no setting if the value was implied, or chosen by the reader.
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
    return call;
  }

  /** @param {Call} call */
  finish(call) {
    this.pending = this.pending.filter((other) => other !== call);
    for (const resume of this.#waiting.splice(0)) resume();
  }

  /** Resolves when any call has finished, or has opened its scene. @returns {Promise<void>} */
  nextStep() {
    return new Promise((resume) => this.#waiting.push(resume));
  }

  /** @param {Call} call */
  before(call) {
    return this.pending.filter(({ number }) => number < call.number);
  }

  /** A call has opened its scene, so all that was asked of the one before is void. @param {Call} call */
  noteOpened(call) {
    call.opens = null;
    this.#writers.clear();
    for (const earlier of this.before(call)) {
      earlier.isCancelled = true;
      earlier.transfer.abort();
    }
    this.pending = this.pending.filter(({ isCancelled }) => !isCancelled);
    for (const resume of this.#waiting.splice(0)) resume();
  }

  /**
   * Ends the earlier downloads for that parameter, too.
   * @param {string} name
   * @param {Call | null} call null for the reader, who comes after all calls so far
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

  /** Those of a call's settings that are not outdated. @type {(call: Call, settings: Setting[]) => Setting[]} */
  current(call, settings) {
    return settings.filter(([name]) => !this.isOutdated(call, name));
  }

  /** What later calls have set. @type {(call: Call) => Setting[]} */
  laterSettings(call) {
    const later = [...this.#writers.values()].filter(({ number }) => number > call.number);
    return later.flatMap(({ setting }) => (setting ? [setting] : []));
  }

  /** Whether an earlier call may yet write a parameter. @type {(call: Call, name: string) => boolean} */
  isAwaited(call, name) {
    const mayWrite = (/** @type {Call} */ other) =>
      (other.assign && other.settings.length === 0) ||
      other.fetching.includes(name) ||
      settingOf(other, name);
    return this.before(call).some((other) => mayWrite(other) && !this.isOutdated(other, name));
  }
}
