/**
 * A jump far past the break needs seconds of simulation. That is done here in slices, so that the
 * page stays alive, and meanwhile the picture shows the shards on their way.
 */

/** @import { Player } from "../../runtime/player.js" */
/** @import { Wasm } from "../../runtime/bindings/wasm.js" */

const SLICE_MS = 12;

export class Glass {
  #player;
  #c;
  /** @type {Promise<void> | null} */
  #work = null;

  /**
   * @param {Player} player
   * @param {Wasm} wasm
   */
  constructor(player, wasm) {
    this.#player = player;
    this.#c = wasm.c;
  }

  /** @param {number} steps to take first */
  #lags(steps) {
    const { isDestroyed, view } = this.#player;
    return !isDestroyed && !this.#c._tl_web_catch_up(view.address, steps);
  }

  async #catchUp() {
    do {
      // Timers crawl in a tab that is hidden, where nobody minds a wait.
      await new Promise((resume) => setTimeout(resume));
      const end = performance.now() + (document.hidden ? Infinity : SLICE_MS);
      while (this.#lags(1) && performance.now() < end);
      this.#player.redraw();
    } while (this.#lags(0));
    this.#work = null;
  }

  /** After every change and every frame. */
  follow() {
    if (!this.#work && this.#lags(0)) this.#work = this.#catchUp();
  }

  /** Resolves when the shards are where they belong. */
  async settled() {
    if (this.#player.isDestroyed) return;
    this.#player.view.assets(); // a frame, in case the ground has changed since the last
    this.follow();
    await this.#work;
  }
}
