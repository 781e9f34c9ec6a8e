/** Chooses the resolution of moving pictures from how long their frames take. */

const SLOW_MS = 45;
const QUICK_MS = 22;
/** So many slow frames in a row lower the resolution; it takes more quick ones to raise it. */
const SLOW_FRAMES = 3;
const QUICK_FRAMES = 90;
const STEP = 0.75;
export const LOWEST = 0.5; // any lower, and captions could not be read

export class AdaptiveResolution {
  /** Of the full width and height. */
  resolution = 1;
  #last = 0;
  /** Counts up through slow frames and down through quick ones. */
  #run = 0;
  #patience = QUICK_FRAMES;

  /**
   * @param {number} now
   * @param {boolean} isMoving whether this animation frame draws anything that moves
   */
  onFrame(now, isMoving) {
    const elapsed = now - this.#last;
    const follows = this.#last > 0 && isMoving;
    this.#last = isMoving ? now : 0;
    if (!follows) return;
    if (elapsed > SLOW_MS) this.#run = Math.max(this.#run, 0) + 1;
    else this.#run = elapsed < QUICK_MS ? Math.min(this.#run, 0) - 1 : 0;

    if (this.#run >= SLOW_FRAMES) {
      this.resolution = Math.max(this.resolution * STEP, LOWEST);
      this.#run = 0;
    } else if (this.#run <= -this.#patience && this.resolution < 1) {
      this.resolution = Math.min(this.resolution / STEP, 1);
      this.#run = 0;
      this.#patience *= 1.5; // or a machine on the edge would go up and down for ever
    }
  }
}
