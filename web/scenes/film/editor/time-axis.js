/**
 * The time axis of the timeline and the curves. It maps a range of time to CSS pixels, with zoom
 * and pan.
 */

/** @import { Keys } from "./keys.js" */

/** The margin at each end of the axis, in CSS pixels, which leaves space for a key's marker. */
const INSET = 16;
const SHORTEST_S = 0.01;
const MIN_WHOLE_S = 5;
/** Key markers overlap if they have less than this width each on average, in CSS pixels. */
const KEY_WIDTH = 14;
const CLOSEST_AT_FIRST = 1 / 3;

export class TimeAxis {
  from = 0;
  to = MIN_WHOLE_S;
  width = 600;
  /**
   * Whether a pointer is down. The axis is then frozen, so that nothing moves under the pointer.
   */
  isHeld = false;
  isZoomed = false;
  #whole = { from: 0, to: MIN_WHOLE_S };
  #time = 0;

  get length() {
    return this.to - this.from;
  }

  /** @param {number} time */
  x(time) {
    return +(INSET + ((time - this.from) / this.length) * (this.width - 2 * INSET)).toFixed(1);
  }

  /** @param {number} x */
  timeAt(x) {
    return this.from + ((x - INSET) / (this.width - 2 * INSET)) * this.length;
  }

  /**
   * Like `timeAt`, but rounded to as many decimals as one pixel can resolve, and at most three.
   * @param {number} x
   */
  roundTimeAt(x) {
    const decimals = -Math.floor(Math.log10(this.length / this.width));
    return +this.timeAt(x).toFixed(Math.min(Math.max(decimals, 0), 3));
  }

  /**
   * Updates the visible range. When zoomed out, the axis shows the whole path and a margin for new
   * keys. When zoomed in, it scrolls to keep the playhead visible.
   * @param {Keys} keys
   * @param {number} time
   */
  follow(keys, time) {
    const hasMoved = time !== this.#time;
    this.#time = time;
    if (this.isHeld) return;
    const from = Math.min(keys[0][0], 0);
    let length = Math.max(1.08 * (keys[keys.length - 1][0] - from), MIN_WHOLE_S);
    while (from + length < time + 0.01 * length) length *= 1.5;
    this.#whole = { from, to: from + length };
    if (!this.isZoomed) this.#show(from, length);
    else if (hasMoved && (time < this.from || time > this.to))
      this.#show(time - this.length / 4, this.length);
  }

  /**
   * @param {number} factor multiplies the visible length of time, so a factor below 1 zooms in
   * @param {number} [about] the time whose position on the screen stays fixed
   */
  zoom(factor, about = Math.min(Math.max(this.#time, this.from), this.to)) {
    const length = Math.max(this.length * factor, SHORTEST_S, Math.abs(about) * 1e-9);
    this.#show(about - ((about - this.from) * length) / this.length, length);
  }

  /**
   * Zooms in, by a factor of at most three, if the markers of `count` keys would clearly overlap.
   * @param {number} count
   */
  zoomToFit(count) {
    const factor = this.width / (count * KEY_WIDTH);
    if (factor < 0.8) this.zoom(Math.max(factor, CLOSEST_AT_FIRST));
  }

  /** @param {number} pixels */
  pan(pixels) {
    this.#show(this.timeAt(INSET + pixels), this.length);
  }

  /**
   * @param {number} from
   * @param {number} length
   */
  #show(from, length) {
    const whole = this.#whole;
    this.isZoomed = length < 0.999 * (whole.to - whole.from);
    this.from = this.isZoomed
      ? Math.max(Math.min(from, whole.to - length), whole.from)
      : whole.from;
    this.to = this.isZoomed ? this.from + length : whole.to;
  }
}
