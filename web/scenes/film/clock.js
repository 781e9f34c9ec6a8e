/**
 * Makes sure that a film plays from its start. The clock is held until the first frame is drawn,
 * and is rewound when Play is pressed at the end of the film.
 */

/** @import { Player } from "../../runtime/player.js" */

export class Clock {
  #player;
  #hasStarted = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** Keeps the clock at the value of the `time` parameter until the first frame has been drawn. */
  hold() {
    const { params, stats, view } = this.#player;
    if (this.#hasStarted) return;
    this.#hasStarted = stats.frames > 0;
    view.set([["time", String(params.time)]]);
    // Discard the change notification, because `time` has the same value as before.
    view.takeChanges();
  }

  /** Holds or rewinds the clock as needed. It runs after every change and every frame. */
  follow() {
    this.hold();
    if (this.#player.view.report("rewinds"))
      this.#player.change((view) => view.set([["time", "0"]]));
  }
}
