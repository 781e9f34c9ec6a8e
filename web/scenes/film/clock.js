/** What a film asks of its clock that other scenes do not: it is to be seen from its start. */

/** @import { Player } from "../../runtime/player.js" */

/** A step of the time bar. */
const NEAR_S = 0.01;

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
    view.takeChanges(); // no value is new
  }

  /**
   * After every change and every frame. Play at the end of the time bar starts the film again.
   * @param {number} duration
   */
  follow(duration) {
    const player = this.#player;
    const { repeat, speed, time } = player.params;
    this.hold();
    const past = Number(time) - duration;
    if (repeat && Number(speed) > 0 && duration > 0 && past >= 0 && past < NEAR_S)
      player.change((view) => view.set([["time", "0"]]));
  }
}
