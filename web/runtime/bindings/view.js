/** Wraps a `tl_view` (src/view/view.h), which is one scene with its parameters and its clock. */

import { readText } from "./wasm.js";

/** @import { Asset, Curve, Description, Setting, State, Values } from "../types.js" */
/** @import { Wasm } from "./wasm.js" */

/** The wall clock in Unix seconds. The core gets the time only from here. */
export const wall = () => Date.now() / 1000;

export class View {
  #wasm;
  #c;

  /**
   * @param {Wasm} wasm
   * @param {string} scene
   * @param {Setting[]} settings
   * @param {number} now
   */
  constructor(wasm, scene, settings, now = wall()) {
    this.#wasm = wasm;
    this.#c = wasm.c;
    this.address = wasm.withText(scene, (name) =>
      wasm.withSettings(settings, (array, count) =>
        this.#c._tl_web_create(name, array, count, now),
      ),
    );
  }

  destroy() {
    this.#c._tl_view_destroy(this.address);
  }

  /** @returns {State} */
  state(now = wall()) {
    return this.#wasm.json(this.#c._tl_web_state(this.address, now));
  }

  /** @returns {Description} */
  describe() {
    return this.#wasm.json(this.#c._tl_web_describe(this.address));
  }

  /**
   * Evaluates the frame, and lists the assets that it uses.
   * @returns {Asset[]}
   */
  assets() {
    return this.#wasm.json(this.#c._tl_web_assets(this.address, wall()));
  }

  /**
   * Reads the file `src` and applies settings with it. If either fails, nothing changes.
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {Setting[]} settings
   */
  load(name, bytes, settings, now = wall()) {
    const wasm = this.#wasm;
    wasm.lend(wasm.store(bytes), (file) =>
      wasm.withText(name, (text) =>
        wasm.withSettings(settings, (...list) =>
          this.#c._tl_web_load(this.address, text, file, bytes.length, ...list, now),
        ),
      ),
    );
  }

  /**
   * Reads the file of a parameter other than `src`. The view keeps it until the parameter changes.
   * @param {string} param
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {boolean} [isTrial] only checks the file, and throws if it is bad
   */
  attach(param, name, bytes, isTrial = false) {
    const wasm = this.#wasm;
    wasm.lend(wasm.store(bytes), (file) =>
      wasm.withSettings([[param, name]], (setting) =>
        this.#c._tl_web_attach(this.address, setting, file, bytes.length, +isTrial),
      ),
    );
  }

  /** Whether the view has read the file `src`, or its default. */
  get hasData() {
    return !!this.#c._tl_web_has_data(this.address);
  }

  get needsTerrain() {
    return !!this.#c._tl_web_needs_terrain(this.address);
  }

  /** @param {Setting[]} settings */
  set(settings, now = wall()) {
    this.#wasm.withSettings(settings, (...list) => this.#c._tl_web_set(this.address, ...list, now));
  }

  // The methods below are not in core.wasm, only in the modules that draw.

  /**
   * Throws if `set` would.
   * @param {Setting[]} settings
   */
  check(settings) {
    this.#wasm.withSettings(settings, (...list) => this.#c._tl_web_check(this.address, ...list));
  }

  /** The state at the moment that the picture shows. @returns {State} */
  shownState() {
    return this.#wasm.json(this.#c._tl_web_shown_state(this.address, wall()));
  }

  /** @param {string} label of one of the scene's moments */
  jump(label) {
    this.#wasm.withText(label, (text) => this.#c._tl_view_jump(this.address, text, wall()));
  }

  /** @param {Setting} setting */
  choose(setting) {
    this.#wasm.withSettings([setting], (one) => this.#c._tl_web_choose(this.address, one, wall()));
  }

  /** @param {string} nameOrKey */
  act(nameOrKey) {
    return !!this.#wasm.withText(nameOrKey, (text) =>
      this.#c._tl_view_act(this.address, text, wall()),
    );
  }

  /**
   * Calls one of the functions of src/view/input.h that take only numbers.
   * @param {"drag" | "pan" | "zoom" | "click" | "select" | "grab" | "move_held" | "release" | "set_pace"} name
   * @param {number[]} numbers
   */
  input(name, ...numbers) {
    return this.#c[`_tl_view_${name}`](this.address, ...numbers, wall());
  }

  /** @returns {Values} */
  takeChanges() {
    return this.#wasm.json(this.#c._tl_web_take_changes(this.address));
  }

  /** Whether the picture is the same at any time. */
  get isStill() {
    return !!this.#c._tl_web_is_still(this.address, wall());
  }

  /**
   * Evaluates the `when` of a parameter, read-out or plot.
   * @param {string | null} condition
   */
  holds(condition) {
    return (
      !condition || !!this.#wasm.withText(condition, (c) => this.#c._tl_web_holds(this.address, c))
    );
  }

  /** The length of the scene's replay loop in seconds, or 0 if it has none. */
  get loopSeconds() {
    return this.#c._tl_web_loop_s(this.address);
  }

  get pace() {
    return this.#c._tl_web_pace(this.address);
  }

  /**
   * The bytes of the view's `tl_history`, which may be copied to another view of the same scene.
   */
  get history() {
    const address = this.#c._tl_web_history(this.address);
    return new Uint8Array(this.#wasm.memory.buffer, address, this.#c._tl_web_history_size());
  }

  /** The time that the user sees, which wraps around during a replay. */
  get time() {
    return this.#c._tl_view_shown_time(this.address, wall());
  }

  /** The time of the latest frame, which the picture and the read-outs show. */
  get frameTime() {
    return this.#c._tl_web_frame_time(this.address, wall());
  }

  /**
   * A read-out of the latest frame; NaN if it has no value.
   * @param {number} index
   */
  readout(index) {
    return this.#doubles(this.#c._tl_web_readouts(this.address, wall()))[index];
  }

  /** Why a read-out has no value, if the scene says so. @param {number} index */
  readoutNote(index) {
    return readText(this.#wasm.memory, this.#c._tl_web_readout_note(this.address, index, wall()));
  }

  /**
   * Returns a read-out that is a vector. Computing it may be slow.
   * @param {number} index
   */
  vector(index) {
    return [...this.#doubles(this.#c._tl_web_vector(this.address, index, wall())).subarray(0, 3)];
  }

  /**
   * @param {number} plot
   * @param {number} time
   * @returns {Curve}
   */
  curve(plot, time) {
    /** @type {{start: number, end: number, count: number, address: number, pens: number[][]}} */
    const { start, end, count, address, pens } = this.#wasm.json(
      this.#c._tl_web_curve(this.address, plot, time),
    );
    const line = (/** @type {number} */ i) =>
      this.#doubles(address).slice(i * count, (i + 1) * count);
    const lines = pens.map(([r, g, b, isDashed], i) => ({
      values: line(i),
      // The colour is paler than in the picture, so that it shows on a dark panel too.
      colour: `rgb(${[r, g, b].map((part) => Math.round(55 + 200 * part))})`,
      isDashed: !!isDashed,
    }));
    return { start, end, lines: lines.length > 0 ? lines : [{ values: line(0) }] };
  }

  /** @returns {[name: string, parent: number, draws: boolean, withoutPush?: {mistake: string | null}][]} */
  tree() {
    return this.#wasm.json(this.#c._tl_web_tree(this.address, wall()));
  }

  /**
   * Returns a node's matrices in the latest frame.
   * @param {number} node
   */
  matrices(node) {
    const numbers = this.#doubles(this.#c._tl_web_matrices(this.address, node, wall()));
    return { local: numbers.slice(0, 16), world: numbers.slice(16, 32) };
  }

  /** @returns {Record<string, number>} */
  moments() {
    return this.#wasm.json(this.#c._tl_web_moments(this.address, this.time));
  }

  /**
   * Asks the scene a question on behalf of the scene's own panel.
   * @param {string} topic
   */
  report(topic, time = this.time) {
    return this.#wasm.json(
      this.#wasm.withText(topic, (text) => this.#c._tl_web_report(this.address, text, time)),
    );
  }

  /** @param {number} address */
  #doubles(address) {
    return new Float64Array(this.#wasm.memory.buffer, address);
  }
}
