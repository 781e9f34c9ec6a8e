/**
 * Makes a film play from its start: it waits for the first picture, and rewinds on Play at the end.
 */

/** @import { Player } from "../../runtime/player.js" */

export class Clock {
  #player;
  #hasStarted = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** Until the first picture is on the screen, the film waits at its `time`. */
  hold() {
    const { params, stats, view } = this.#player;
    if (this.#hasStarted) return;
    this.#hasStarted = stats.frames > 0;
    view.set([["time", String(params.time)]]);
    view.takeChanges(); // Discard the report, because no value has changed.
  }

  /** Runs after every change and every frame. */
  follow() {
    this.hold();
    if (this.#player.view.report("rewinds"))
      this.#player.change((view) => view.set([["time", "0"]]));
  }
}
