/**
 * The curve editor, which plots the seven channels of a camera path against time. The vertical axis
 * shows the scale of the chosen channel, whose keys can be dragged up and down.
 */

import { live } from "lit/directives/live.js";
import { html, svg } from "lit/html.js";
import { radioGroup } from "../../../ui/controls.js";
import { decimal } from "../../../ui/format.js";
import { multiples, roundStep } from "../../../ui/plot.js";
import { COLUMNS, cutsAfter } from "./keys.js";
import { keysInSight, placeOf, Track, ticks } from "./track.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Point } from "./track.js" */
/** @typedef {{low: number, high: number}} Range */

const [HEIGHT, INSET] = [124, 12];
const CHANNELS = [1, 2, 3, 4, 5, 6, 7];
const YAW = 5;
/**
 * The vertical axis spans at least this many of the column's `step`, so that the keys of a flat
 * curve can still be dragged.
 */
const MIN_STEPS = 20;

/** @type {(samples: Keys, column: number) => Range} */
function rangeOf(samples, column) {
  const { factor, step } = COLUMNS[column];
  const values = samples.map((sample) => sample[column] * factor);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(MIN_STEPS * step - (high - low), 0) / 2;
  return { low: low - margin, high: high + margin };
}

/** @type {(value: number, range: Range) => number} */
const yOf = (value, { low, high }) =>
  +(HEIGHT - INSET - ((value - low) / (high - low)) * (HEIGHT - 2 * INSET)).toFixed(1);

export class Curves extends Track {
  /** @type {Range} */
  #range = { low: 0, high: 1 };

  /** @override */
  height = HEIGHT;
  /** @override */
  column = YAW;

  /**
   * Returns the value of the chosen channel after a vertical drag.
   * @override
   * @param {number} number the value when the drag began
   * @param {Point} moved how far the pointer has moved, in CSS pixels
   */
  dragged(number, moved) {
    return number - (moved.y / (HEIGHT - 2 * INSET)) * (this.#range.high - this.#range.low);
  }

  /** @param {string} language */
  #grid(language) {
    const { axis } = this;
    const { low, high } = this.#range;
    const step = roundStep(1.3 * (high - low));
    const decimals = Math.max(-Math.floor(Math.log10(step)), 0);
    const unit = COLUMNS[this.column].unit.replace("m", " m");
    const lines = ticks(axis).times.map((time) => `M${axis.x(time)} 0V${HEIGHT}`);
    const labels = multiples(low, high, step).map((level) => {
      const y = yOf(level, this.#range);
      lines.push(`M0 ${y}H${axis.width}`);
      return svg`<text x=${axis.width - 4} y=${y - 3} text-anchor="end">${decimal(level, decimals, language)}${unit}</text>`;
    });
    return { lines: svg`<path class="grid" d=${lines.join("")}/>`, labels };
  }

  /** @param {Context} context */
  #draw({ player }) {
    const { axis, column } = this;
    const { keys, selected } = this.editing;
    /** @type {Keys} */
    const samples = player.view.report(`curves ${axis.timeAt(0)} ${axis.timeAt(axis.width)}`);
    const inSight = keysInSight(keys, axis, selected);
    const cuts = new Set(inSight.filter((i) => cutsAfter(keys, i - 1)).map((i) => keys[i][0]));
    if (!axis.isHeld) this.#range = rangeOf(samples, column);
    const line = (/** @type {number} */ channel) => {
      const range = channel === column ? this.#range : rangeOf(samples, channel);
      const points = samples.map(
        (sample, i) =>
          `${i === 0 || cuts.has(sample[0]) ? "M" : "L"}${axis.x(sample[0])} ${yOf(sample[channel] * COLUMNS[channel].factor, range)}`,
      );
      return svg`<path class="channel c${channel} ${channel === column ? "chosen" : ""}" d=${points.join("")}/>`;
    };
    this.marks = inSight.map((index) => ({
      index,
      x: axis.x(keys[index][0]) + 2 * placeOf(keys, index).side,
      y: yOf(keys[index][column] * COLUMNS[column].factor, this.#range),
    }));
    const grid = this.#grid(player.language.tag);
    return svg`${grid.lines}${CHANNELS.filter((c) => c !== column).map(line)}${line(column)}${grid.labels}${this.diamonds()}`;
  }

  /** @param {Context} context */
  chooser({ t }) {
    const options = CHANNELS.map((column) => {
      const choose = () => {
        this.column = column;
        this.editing.update();
      };
      const label = t(COLUMNS[column].label);
      return html`<label class="c${column}" title=${label}><input type="radio" name="editor-channel" aria-label=${label}
        .checked=${live(column === this.column)} @change=${choose}><span>${column <= 3 ? "xyz"[column - 1] : label}</span></label>`;
    });
    return radioGroup(t("editor.curve"), options, "channels");
  }

  /**
   * @param {Context} context
   * @param {string} text describes the selected key to screen readers
   */
  render(context, text) {
    const { t, player } = context;
    const help = t("editor.curves-hint");
    const words = { name: "curves", label: t("editor.curves"), help, text };
    return this.frame(words, [player.language, this.column], () => this.#draw(context));
  }
}
