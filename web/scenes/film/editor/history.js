/** The steps of undo and redo. */

const MAX_STEPS = 200;

/** @template State */
export class History {
  /** @type {State[]} */
  #states = [];
  #at = -1;
  /** @type {unknown} */
  #gesture;

  /**
   * The present state, or one so many steps later or earlier.
   * @returns {State | undefined}
   */
  peek(steps = 0) {
    return this.#states[this.#at + steps];
  }

  /**
   * @param {State} state
   * @param {unknown} [gesture] states that follow one another with the same one are a single step
   */
  push(state, gesture) {
    const goesOn = gesture !== undefined && gesture === this.#gesture;
    this.#states = [...this.#states.slice(0, this.#at + (goesOn ? 0 : 1)), state].slice(
      -MAX_STEPS - 1,
    );
    this.#at = this.#states.length - 1;
    this.#gesture = gesture;
  }

  /** @param {number} steps */
  go(steps) {
    this.#at += steps;
    this.#gesture = undefined;
  }
}
