/** What a film asks of its clock that other scenes do not: it is to be seen from its start. */

/** @import { Figure } from "../../runtime/player.js" */

/** A step of the time bar. */
const NEAR_S = 0.01;

export class Clock {
  #figure;
  #hasStarted = false;

  /** @param {Figure} figure */
  constructor(figure) {
    this.#figure = figure;
  }

  /** Until the first picture is on the screen, the film waits at its `time`. */
  hold() {
    const { params, stats, view } = this.#figure;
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
    const figure = this.#figure;
    const { repeat, speed, time } = figure.params;
    this.hold();
    const past = Number(time) - duration;
    if (repeat && Number(speed) > 0 && duration > 0 && past >= 0 && past < NEAR_S)
      figure.change((view) => view.set([["time", "0"]]));
  }
}
