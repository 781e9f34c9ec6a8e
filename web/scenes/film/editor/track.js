/** The base class of the timeline and the curves. It draws the keys' markers and handles input. */
import { guard } from "lit/directives/guard.js";
import { html, nothing, svg } from "lit/html.js";
import { multiples, roundStep } from "../../../ui/plot.js";
import { COLUMNS, cutsAfter, linkedTo } from "./keys.js";

/** @import { Editing } from "./editing.js" */
/** @import { Keys } from "./keys.js" */
/** @import { TimeAxis } from "./time-axis.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {index: number}} Mark */

/** A pointer hits a key if it is within this many CSS pixels of the key's marker. */
const REACH = { mouse: 10, touch: 20 };
/** A key starts to move once it has been dragged this many CSS pixels. */
const CLICK_SLOP = 4;
/** When too many keys are in sight, their markers are thinned out to this gap in CSS pixels. */
const MIN_MARK_GAP = 5;
/** The smallest distance between the ticks of the time axis, in CSS pixels. */
const TICK_GAP = 70;
const ZOOM_PER_WHEEL_PIXEL = 0.003;
const MAX_MARKS = 200;

/**
 * Returns the indices of the keys in the visible time range. If there are more than MAX_MARKS, keys
 * that would overlap are left out, but the selected key is always included.
 * @param {Keys} keys
 * @param {TimeAxis} axis
 * @param {number} selected
 */
export function keysInSight(keys, axis, selected) {
  const [from, to] = [axis.timeAt(0), axis.timeAt(axis.width)];
  const all = [...keys.keys()].filter((i) => keys[i][0] >= from && keys[i][0] <= to);
  let taken = -Infinity;
  return all.length <= MAX_MARKS
    ? all
    : all.filter((i) => {
        const x = axis.x(keys[i][0]);
        if (x - taken < MIN_MARK_GAP && i !== selected) return false;
        taken = x;
        return true;
      });
}

/**
 * Decides where to draw a key so that it does not hide the keys linked to it. `side` is -1 for a
 * key before a cut, 1 for a key after a cut, and otherwise 0. `isSecond` moves the key to the
 * second row, because a linked key already has its place in the first row.
 * @type {(keys: Keys, index: number) => {side: number, isSecond: boolean}}
 */
export function placeOf(keys, index) {
  const sideOf = (/** @type {number} */ i) => (cutsAfter(keys, i) ? -1 : +cutsAfter(keys, i - 1));
  const [first, last] = linkedTo(keys, index);
  if (sideOf(index) || first === last) return { side: sideOf(index), isSecond: false };
  const side = (index < last && sideOf(index + 1)) || (index > first && sideOf(index - 1)) || 0;
  return { side, isSecond: side !== 0 || (index - first) % 2 === 1 };
}

/** @param {TimeAxis} axis */
export function ticks(axis) {
  const step = roundStep((5 * axis.length * TICK_GAP) / axis.width);
  return { step, times: multiples(axis.from, axis.to, step) };
}

export class Track {
  /** The positions at which the keys' markers were last drawn. @type {Mark[]} */
  marks = [];
  /** The column of a key that is changed by dragging it, or by the Up and Down arrow keys. */
  column = 0;
  /** The height of the track in CSS pixels. Each subclass sets its own. */
  height = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{keys: Keys, index: number, start: Point, isMoved: boolean} | null} */
  #drag = null;

  /**
   * @param {Editing} editing
   * @param {TimeAxis} axis
   */
  constructor(editing, axis) {
    this.editing = editing;
    this.axis = axis;
  }

  /**
   * Returns the value of a key's column after a drag, in the unit that the editor displays.
   * @param {number} number the value when the drag began
   * @param {Point} moved how far the pointer has moved, in CSS pixels
   */
  dragged(number, moved) {
    return this.axis.roundTimeAt(this.axis.x(number) + moved.x);
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const scale = this.axis.width / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  }

  /** @param {PointerEvent} event */
  #keyUnder(event) {
    const { x, y } = this.#pointOf(event);
    let least = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    let found = -1;
    for (const mark of this.marks) {
      // If two markers coincide, prefer the marker of the selected key.
      const distance = Math.hypot(mark.x - x, mark.y - y) - +(mark.index === this.editing.selected);
      if (distance < least) [least, found] = [distance, mark.index];
    }
    return found;
  }

  /** @param {number} x */
  #scrub(x) {
    const { axis } = this;
    this.editing.seek(Math.max(axis.roundTimeAt(Math.min(Math.max(x, 0), axis.width)), 0));
  }

  /** @param {PointerEvent} event */
  #press = (event) => {
    if (event.button !== 0) return;
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    // Moving the focus commits any half-edited text field before another key is selected.
    element.focus({ preventScroll: true });
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    const start = this.#pointOf(event);
    this.#pointers.set(event.pointerId, start);
    this.axis.isHeld = true;
    this.#drag = null;
    if (this.#pointers.size > 1) return;
    const index = this.#keyUnder(event);
    this.#drag = { keys: this.editing.keys, index, start, isMoved: false };
    if (index >= 0) this.editing.select(index);
    else this.#scrub(start.x);
  };

  /** @param {PointerEvent} event */
  #move = (event) => {
    const last = this.#pointers.get(event.pointerId);
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    if (!last) return void element.classList.toggle("on-key", this.#keyUnder(event) >= 0);
    const here = this.#pointOf(event);
    const other = [...this.#pointers.values()].find((point) => point !== last);
    this.#pointers.set(event.pointerId, here);
    const drag = this.#drag;
    if (other) return this.#pinch(other.x, last.x, here.x);
    if (!drag) return;
    if (drag.index < 0) return this.#scrub(here.x);
    const moved = { x: here.x - drag.start.x, y: here.y - drag.start.y };
    drag.isMoved ||= Math.abs(this.column > 0 ? moved.y : moved.x) >= CLICK_SLOP;
    const number = drag.keys[drag.index][this.column] * COLUMNS[this.column].factor;
    if (drag.isMoved)
      this.editing.slide(drag.index, this.column, this.dragged(number, moved), drag);
  };

  /**
   * Zooms when one finger stays at the x coordinate `still` and the other moves from `from` to
   * `to`.
   * @type {(still: number, from: number, to: number) => void}
   */
  #pinch = (still, from, to) => {
    const apart = (/** @type {number} */ x) => Math.max(Math.abs(x - still), REACH.touch);
    this.axis.zoom(apart(from) / apart(to), this.axis.timeAt(still));
    this.editing.update();
  };

  /** @param {PointerEvent} event */
  #release = (event) => {
    this.#pointers.delete(event.pointerId);
    this.#drag = null;
    this.axis.isHeld = this.#pointers.size > 0;
    this.editing.update();
  };

  /**
   * The wheel zooms or pans the axis, but only while the editor has the focus. Otherwise it scrolls
   * the page.
   * @param {WheelEvent} event
   */
  #wheel = (event) => {
    if (!(/** @type {Element} */ (event.currentTarget).closest(".path-editor:focus-within")))
      return;
    event.preventDefault();
    const unit = event.deltaMode === 0 ? 1 : 33;
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const factor = Math.exp(event.deltaY * unit * ZOOM_PER_WHEEL_PIXEL);
    if (isSideways) this.axis.pan((event.deltaX || event.deltaY) * unit);
    else this.axis.zoom(factor, this.axis.timeAt(this.#pointOf(event).x));
    this.editing.update();
  };

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    const { editing, axis, column } = this;
    const sideways = (/** @type {number} */ sign) =>
      event.shiftKey ? editing.nudge(0, sign, event.repeat) : editing.step(sign);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      ArrowDown: () => (column > 0 ? editing.nudge(column, -1, event.repeat) : sideways(-1)),
      ArrowUp: () => (column > 0 ? editing.nudge(column, 1, event.repeat) : sideways(1)),
      Home: () => editing.select(0),
      End: () => editing.select(editing.keys.length - 1),
      "+": () => axis.zoom(0.5),
      "=": () => axis.zoom(0.5),
      "-": () => axis.zoom(2),
      " ": () => editing.act("play"),
      ",": () => editing.act("step-back"),
      ".": () => editing.act("step-forward"),
    };
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key]();
    editing.update();
  };

  #wheelListener = { handleEvent: this.#wheel, passive: false };

  /** Draws the keys as diamonds. The selected key and its linked keys are drawn last, on top. */
  diamonds() {
    const { keys, selected, isLinked } = this.editing;
    const [first, last] =
      isLinked && selected >= 0 ? linkedTo(keys, selected) : [selected, selected];
    /** @type {(marks: Mark[], r: number) => string} */
    const path = (marks, r) =>
      marks.map(({ x, y }) => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`).join("");
    const linked = this.marks.filter(({ index }) => index >= first && index <= last);
    const chosen = linked.filter(({ index }) => index === selected);
    return svg`<path class="key" d=${path(this.marks, 5.5)}/><path class="key linked" d=${path(linked, 5.5)}/>
      <path class="key selected" d=${path(chosen, 7.5)}/>`;
  }

  /**
   * Renders the track. To a screen reader it is a slider that steps through the keys.
   * @param {{name: string, label: string, help: string, text: string}} words
   * @param {unknown[]} inputs the values that `draw` depends on, apart from the keys and the axis;
   *   the track is redrawn when they change
   * @param {() => unknown} draw draws everything except the playhead
   */
  frame({ name, label, help, text }, inputs, draw) {
    const { editing, axis, height } = this;
    const { keys, selected, isLinked, time } = editing;
    const x = axis.x(time);
    const head = this.column > 0 ? "" : "m-5 0h10l-5 7z";
    return html`<div class="track ${name}" role="slider" tabindex="0" aria-label=${label} aria-description=${help}
        aria-valuemin="0" aria-valuemax=${keys.length} aria-valuenow=${selected + 1} aria-valuetext=${text}
        @pointerdown=${this.#press} @pointermove=${this.#move} @pointerup=${this.#release}
        @pointercancel=${this.#release} @wheel=${this.#wheelListener} @keydown=${this.#key}>
      <svg height=${height} aria-hidden="true">
        ${guard([keys, selected, isLinked, axis.from, axis.to, axis.width, axis.isHeld, ...inputs], draw)}
        ${x >= 0 && x <= axis.width ? svg`<path class="playhead" d="M${x} ${height}V0${head}"/>` : nothing}
      </svg></div>`;
  }
}
