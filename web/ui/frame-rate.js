/** The frame-rate counter. It averages over half a second, so that the number can be read. */

const INTERVAL_MS = 500;

export class FrameRate {
  text = "… fps";
  #since = 0;
  #frames = 0;

  /**
   * @param {number} now
   * @returns {boolean} whether `text` has been updated
   */
  count(now) {
    this.#frames += this.#since ? 1 : 0;
    this.#since ||= now;
    if (now - this.#since < INTERVAL_MS) return false;
    const perSecond = (1000 * this.#frames) / (now - this.#since);
    this.text = `${perSecond.toFixed(perSecond < 10 ? 1 : 0)} fps`;
    this.#since = now;
    this.#frames = 0;
    return true;
  }
}
