/** Wraps a `tl_view` (src/view/view.h), which is one scene with its parameters and its clock. */

import { readText } from "./wasm.js";

/** @import { Asset, Curve, Description, Plot, Readout, Setting, State, Values } from "../types.js" */
/** @import { Wasm } from "./wasm.js" */

/** Returns the wall-clock time in Unix seconds. The C code has no other source of time. */
export const wall = () => Date.now() / 1000;

export class View {
  #wasm;
  /**
   * For each condition that `holds` has tested, the address of its text in wasm memory. The texts
   * are kept, so that testing a condition again allocates nothing.
   * @type {Record<string, number>}
   */
  #conditions = {};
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
    for (const address of Object.values(this.#conditions)) this.#c._free(address);
    this.#c._tl_web_destroy(this.address);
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
   * Loads the data file of the `src` parameter, and applies the settings. If either step fails, the
   * view is left unchanged.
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
   * Loads the file of a parameter other than `src`. The view keeps the file until the parameter
   * changes.
   * @param {string} param
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {boolean} [isTrial] if true, the file is only validated, and an invalid file throws
   */
  attach(param, name, bytes, isTrial = false) {
    const wasm = this.#wasm;
    wasm.lend(wasm.store(bytes), (file) =>
      wasm.withSettings([[param, name]], (setting) =>
        this.#c._tl_web_attach(this.address, setting, file, bytes.length, +isTrial),
      ),
    );
  }

  /** Whether the view has loaded its data file, which is `src` or the scene's default file. */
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

  // The methods below work only with the wasm modules that draw. core.wasm does not export them.

  /**
   * Validates settings without applying them. Throws the error that `set` would throw.
   * @param {Setting[]} settings
   */
  check(settings) {
    this.#wasm.withSettings(settings, (...list) => this.#c._tl_web_check(this.address, ...list));
  }

  /** Returns the state at the time of the frame that is on the screen. @returns {State} */
  shownState() {
    return this.#wasm.json(this.#c._tl_web_shown_state(this.address, wall()));
  }

  /** @param {string} label the label of a moment that `moments` lists */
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

  /** Whether the picture stays the same as time passes. */
  get isStill() {
    return !!this.#c._tl_web_is_still(this.address, wall());
  }

  /**
   * Evaluates the `when` condition, which says whether a parameter, read-out or plot applies.
   * @param {string | null} condition
   */
  holds(condition) {
    if (!condition) return true;
    this.#conditions[condition] ??= this.#wasm.store(new TextEncoder().encode(`${condition}\0`));
    return !!this.#c._tl_web_holds(this.address, this.#conditions[condition]);
  }

  /**
   * Says whether the calls that follow pass on the reader's changes, which leave the locked
   * parameters as they are. The methods for input always do.
   * @param {boolean} isForReader
   */
  actForReader(isForReader) {
    this.#c._tl_web_act_for_reader(this.address, +isForReader);
  }

  /** Whether the reader cannot change a parameter. @param {number} index */
  isLocked(index) {
    return !!this.#c._tl_web_is_locked(this.address, index);
  }

  /** Whether the reader must not see or hear a read-out. @param {number} index */
  hidesReadout(index) {
    return !!this.#c._tl_web_hides_readout(this.address, index);
  }

  /** @type {(readout: Readout, index: number) => boolean} */
  showsReadout({ when }, index) {
    return this.holds(when) && !this.hidesReadout(index);
  }

  /** @type {(plot: Plot, index: number) => boolean} */
  showsPlot({ when }, index) {
    return this.holds(when) && !this.#c._tl_web_hides_plot(this.address, index);
  }

  /** The number of seconds after which the scene starts again, or 0 if it does not loop. */
  get loopSeconds() {
    return this.#c._tl_web_loop_s(this.address);
  }

  get pace() {
    return this.#c._tl_web_pace(this.address);
  }

  /** Returns how many seconds the zone's clock is ahead of UTC. @param {number} time */
  offset(time) {
    return this.#c._tl_web_offset_s(this.address, time);
  }

  /** Converts Unix seconds to the seconds that the zone's clock shows. @param {number} time */
  toLocal(time) {
    return time + this.offset(time);
  }

  /** The inverse of `toLocal`. @param {number} local */
  fromLocal(local) {
    return this.#c._tl_web_from_local(this.address, local);
  }

  /** The name of the town that the observer was given as, or an empty text. */
  get town() {
    return readText(this.#wasm.memory, this.#c._tl_web_town(this.address));
  }

  /** Whether `findZone` has to be called once the map of zones has loaded. */
  get awaitsZone() {
    return !!this.#c._tl_web_awaits_zone(this.address);
  }

  findZone() {
    this.#c._tl_view_find_zone(this.address);
  }

  /**
   * The bytes of the view's `tl_history`, which records how its parameters were set. They may be
   * copied to another view of the same scene.
   */
  get history() {
    const address = this.#c._tl_web_history(this.address);
    return new Uint8Array(this.#wasm.memory.buffer, address, this.#c._tl_web_history_size());
  }

  /** The time that the user sees, which returns to 0 at the end of each loop if the scene loops. */
  get time() {
    return this.#c._tl_view_shown_time(this.address, wall());
  }

  /** The time of the latest frame, which the picture and the read-outs show. */
  get frameTime() {
    return this.#c._tl_web_frame_time(this.address, wall());
  }

  /**
   * Returns a read-out's value in the latest frame, or NaN if it has no value.
   * @param {number} index
   */
  readout(index) {
    return this.#doubles(this.#c._tl_web_readouts(this.address, wall()))[index];
  }

  /**
   * Returns the reason why a read-out has no value, if the scene gives a reason.
   * @param {number} index
   */
  readoutNote(index) {
    return readText(this.#wasm.memory, this.#c._tl_web_readout_note(this.address, index, wall()));
  }

  /**
   * Returns a read-out that is a vector. Computing it may be slow.
   * @param {number} index
   */
  vector(index, count = 3) {
    const address = this.#c._tl_web_vector(this.address, index, wall());
    return [...this.#doubles(address).subarray(0, count)];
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
      // Map each channel from 0–1 to 55–255. This makes the colour paler than in the picture, so
      // that it shows on a dark panel too.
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
   * Queries the scene for the data that its own panel needs, and returns the parsed JSON answer.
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
