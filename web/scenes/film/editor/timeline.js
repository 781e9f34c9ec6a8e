/** The timeline, which shows a ruler, the film's shots, and keys that can be dragged along it. */
import { nothing, svg } from "lit/html.js";
import { decimal } from "../../../ui/format.js";
import { cutsAfter } from "./keys.js";
import { keysInSight, placeOf, Track, ticks } from "./track.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Keys } from "./keys.js" */

const [HEIGHT, RULER, FIRST_ROW, SECOND_ROW] = [68, 24, 38, 55];
/**
 * The two keys of a cut are drawn this many pixels to the left and right of the cut, so that both
 * can be clicked.
 */
const CUT_OFFSET = 7;

/**
 * Returns the start and end time of each shot, which is the stretch between two cuts.
 * @param {Keys} keys
 */
function shotsOf(keys) {
  const shots = [{ from: keys[0][0], to: keys[0][0] }];
  for (let i = 1; i < keys.length; i++) {
    if (cutsAfter(keys, i - 1)) shots.push({ from: keys[i][0], to: keys[i][0] });
    else shots[shots.length - 1].to = keys[i][0];
  }
  return shots;
}

export class Timeline extends Track {
  /** @override */
  height = HEIGHT;

  /** @param {string} language */
  #ruler(language) {
    const { step, times } = ticks(this.axis);
    const decimals = Math.max(-Math.floor(Math.log10(step)), 0);
    return times.map((time) => {
      const x = this.axis.x(time);
      return svg`<path class="grid" d="M${x} 6V${RULER}"/><text x=${x + 6} y="17">${decimal(time, decimals, language)} s</text>`;
    });
  }

  #shots() {
    const { axis } = this;
    return shotsOf(this.editing.keys).flatMap(({ from, to }, i) => {
      const left = Math.max(axis.x(from), -9) + 1;
      const right = Math.min(axis.x(to), axis.width + 9) - 1;
      if (right - left < 1) return [];
      const label = svg`<text x=${(left + right) / 2} y=${SECOND_ROW + 5} text-anchor="middle">${i + 1}</text>`;
      return svg`<rect class="shot" x=${left} y=${RULER + 2} width=${right - left} height=${HEIGHT - RULER - 4} rx="4"/>
        ${right - left > 38 ? label : nothing}`;
    });
  }

  /** @param {string} language */
  #draw(language) {
    const { keys, selected } = this.editing;
    this.marks = keysInSight(keys, this.axis, selected).map((index) => {
      const { side, isSecond } = placeOf(keys, index);
      const x = this.axis.x(keys[index][0]) + side * CUT_OFFSET;
      return { index, x, y: isSecond ? SECOND_ROW : FIRST_ROW };
    });
    return svg`${this.#ruler(language)}${this.#shots()}${this.diamonds()}`;
  }

  /**
   * @param {Context} context
   * @param {string} text describes the selected key to screen readers
   */
  render({ player, t }, text) {
    const help = t("editor.timeline-hint");
    const words = { name: "timeline", label: t("editor.timeline"), help, text };
    return this.frame(words, [player.language], () => this.#draw(player.language.tag));
  }
}
