/** An undo and redo stack. */

const MAX_STEPS = 200;

/** @template State */
export class History {
  /** @type {State[]} */
  #states = [];
  #at = -1;
  /** @type {unknown} */
  #gesture;

  /**
   * Returns the state that is `steps` after the current state. A negative number looks back.
   * @returns {State | undefined}
   */
  peek(steps = 0) {
    return this.#states[this.#at + steps];
  }

  /**
   * @param {State} state
   * @param {unknown} [gesture] consecutive states that share a gesture form a single step
   */
  push(state, gesture) {
    const isSameGesture = gesture !== undefined && gesture === this.#gesture;
    const earlier = this.#states.slice(0, this.#at + (isSameGesture ? 0 : 1));
    this.#states = [...earlier.slice(-MAX_STEPS), state];
    this.#at = this.#states.length - 1;
    this.#gesture = gesture;
  }

  /** @param {number} steps */
  go(steps) {
    this.#at += steps;
    this.#gesture = undefined;
  }
}
