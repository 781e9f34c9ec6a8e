/**
 * Simulates the film's glass in the background. A jump far past the break needs seconds of
 * simulation, which runs here in short tasks so that the page stays responsive. Meanwhile the
 * picture shows the shards as far as they have been simulated.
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

  /** Takes at most this many steps, and returns whether more are needed. @param {number} steps */
  #lags(steps) {
    const { isDestroyed, engine, view } = this.#player;
    return !isDestroyed && !engine.wasm.c._tl_web_simulate_glass(view.address, steps);
  }

  async #catchUp() {
    do {
      // Timers are throttled in a hidden tab, so there all steps are taken at once.
      await new Promise((resume) => setTimeout(resume));
      const end = performance.now() + (document.hidden ? Infinity : SLICE_MS);
      while (this.#lags(1) && performance.now() < end);
      this.#player.redraw();
    } while (this.#lags(0));
    this.#work = null;
  }

  /** Runs after every change and every frame. */
  follow() {
    if (!this.#work && this.#lags(0)) this.#work = this.#catchUp();
  }

  /** Resolves when the simulation has reached the time of the frame. */
  async settled() {
    if (this.#player.isDestroyed) return;
    this.#player.view.assets(); // This evaluates a frame, which notices a new ground.
    this.follow();
    await this.#work;
  }
}
