/**
 * Adaptive resolution: lowers the resolution of moving pictures when frames are slow, and raises it
 * again when they are fast.
 */

const SLOW_MS = 45;
const QUICK_MS = 22;
/** This many frames in a row that take longer than SLOW_MS lower the resolution. */
const SLOW_FRAMES = 3;
/** At first, this many frames in a row that take less than QUICK_MS raise the resolution. */
const QUICK_FRAMES = 90;
const STEP = 0.75;
/** The lowest resolution, as a fraction of the full size. Below it, captions cannot be read. */
export const LOWEST = 0.5;

export class AdaptiveResolution {
  /** The fraction of the full width and height at which pictures are drawn. */
  resolution = 1;
  #last = 0;
  /** Counts consecutive slow frames as a positive number, and fast frames as a negative number. */
  #streak = 0;
  #framesBeforeRaising = QUICK_FRAMES;

  /**
   * @param {number} now
   * @param {boolean} isMoving whether this animation frame draws anything that moves
   */
  onFrame(now, isMoving) {
    const elapsed = now - this.#last;
    const follows = this.#last > 0 && isMoving;
    this.#last = isMoving ? now : 0;
    if (!follows) return;
    if (elapsed > SLOW_MS) this.#streak = Math.max(this.#streak, 0) + 1;
    else this.#streak = elapsed < QUICK_MS ? Math.min(this.#streak, 0) - 1 : 0;

    if (this.#streak >= SLOW_FRAMES) {
      this.resolution = Math.max(this.resolution * STEP, LOWEST);
      this.#streak = 0;
    } else if (this.#streak <= -this.#framesBeforeRaising && this.resolution < 1) {
      this.resolution = Math.min(this.resolution / STEP, 1);
      this.#streak = 0;
      // Wait longer each time, so that the resolution does not oscillate.
      this.#framesBeforeRaising *= 1.5;
    }
  }
}
