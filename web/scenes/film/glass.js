/**
 * Simulates the film's breaking glass in the background. Seeking to a time long after the glass
 * breaks takes seconds of computation, which is split into short tasks so that the page stays
 * responsive. Meanwhile the picture shows the latest simulated state of the shards.
 */

/** @import { Player } from "../../runtime/player.js" */

const SLICE_MS = 12;

export class Glass {
  #player;
  /** @type {Promise<void> | null} */
  #work = null;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * Runs at most `steps` simulation steps, and returns whether the simulation is still behind the
   * film's time.
   * @param {number} steps
   */
  #lags(steps) {
    const { isDestroyed, engine, view } = this.#player;
    return !isDestroyed && !engine.wasm.c._tl_web_simulate_glass(view.address, steps);
  }

  async #catchUp() {
    do {
      // Browsers throttle timers in a hidden tab, so a hidden tab runs all steps in one task.
      await new Promise((resume) => setTimeout(resume));
      const end = performance.now() + (document.hidden ? Infinity : SLICE_MS);
      while (this.#lags(1) && performance.now() < end);
      this.#player.redraw();
    } while (this.#lags(0));
    this.#work = null;
  }

  /**
   * Starts simulating if the glass is behind the film's time. It runs after every change and every
   * frame.
   */
  follow() {
    if (!this.#work && this.#lags(0)) this.#work = this.#catchUp();
  }

  /** Resolves when the simulation has reached the time of the frame. */
  async settled() {
    if (this.#player.isDestroyed) return;
    // This call evaluates a frame, during which the scene detects any change of the terrain.
    this.#player.view.assets();
    this.follow();
    await this.#work;
  }
}
