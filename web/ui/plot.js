/** Draws a scene's plots as SVG: curves over a day, a year or some seconds, with a time cursor. */
import { guard } from "lit/directives/guard.js";
import { html, nothing, svg } from "lit/html.js";
import { clock, DAY, dateAndClock, month, offsetLabel, unitSuffix } from "./format.js";

/** @import { Curve, Plot } from "../runtime/types.js" */
/** @import { Context } from "./controls.js" */

const [WIDTH, HEIGHT] = [288, 122];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 8, 7, HEIGHT - 20];

/**
 * Returns a tick spacing that divides `span` into at most five parts. The spacing is 1, 2 or 5
 * times a power of ten.
 * @param {number} span
 */
export function roundStep(span) {
  const power = 10 ** Math.floor(Math.log10(span / 5));
  return power * ([1, 2, 5].find((step) => 5 * step * power >= span) ?? 10);
}

/** @type {(from: number, to: number, step: number) => number[]} */
export const multiples = (from, to, step) =>
  Array.from(
    { length: Math.floor(to / step + 1e-9) - Math.ceil(from / step) + 1 },
    (_, i) => (Math.ceil(from / step) + i) * step,
  );

/** @type {(value: number, context: Context) => string} */
const short = (value, { player }) =>
  (value + 0)
    .toLocaleString(player.language.tag, { notation: "compact", maximumSignificantDigits: 4 })
    .replace("-", "−");

/**
 * Returns the time and label of each tick on the time axis. Depending on the span, the ticks are at
 * round numbers of seconds, every six hours, or every two months.
 * @param {Curve} curve
 * @param {Context} context
 * @returns {[number, string][]}
 */
function timeTicks({ start, end }, context) {
  if (!context.player.hasDates) {
    const times = multiples(start, end, roundStep(end - start));
    return times.map((time) => [time, short(time, context)]);
  }
  const { view } = context.player;
  const [first, last] = [view.toLocal(start), view.toLocal(end - 1)];
  if (end - start < 2 * DAY)
    return multiples(first, last, DAY / 4).map((local) => [view.fromLocal(local), clock(local)]);
  const firsts = multiples(first, last, DAY).filter((local) =>
    /-(0[13579]|11)-01 /.test(dateAndClock(local)),
  );
  return firsts.map((local) => [view.fromLocal(local), context.t(month(local))]);
}

/**
 * Returns the caption of a time axis with dates: the year, or a day's offsets from UTC.
 * @param {Curve} curve
 * @param {Context} context
 */
function axisCaption({ start, end }, { player: { view } }) {
  if (end - start >= 2 * DAY) return dateAndClock(view.toLocal(start)).slice(0, 4);
  const [first, last] = [start, end - 1].map((time) => offsetLabel(view.offset(time)));
  return first === last ? first : `${first}/${last.slice(3) || "+0"}`;
}

/**
 * Returns the vertical range that the plot declares. If it declares none, the range runs from 0 to
 * just above the highest value.
 * @param {Plot} plot
 * @param {Curve} curve
 */
function rangeOf(plot, { lines }) {
  if (plot.tick) return plot;
  const highest = Math.max(...lines.map(({ values }) => Math.max(...values)), 1e-3);
  const tick = roundStep(highest);
  return { min: 0, max: tick * Math.ceil(highest / tick), tick };
}

/**
 * @param {Context} context
 * @param {Plot} plot
 * @param {Curve} curve
 * @param {number} time
 */
export function plotFigure(context, plot, curve, time) {
  const { player, t } = context;
  const { start, end, lines } = curve;
  curve.range ??= rangeOf(plot, curve);
  const { min, max, tick } = curve.range;
  const x = (/** @type {number} */ share) => +(LEFT + share * (RIGHT - LEFT)).toFixed(1);
  const y = (/** @type {number} */ value) =>
    +(BOTTOM - ((value - min) / (max - min)) * (BOTTOM - TOP)).toFixed(1);

  /** @type {(values: Float64Array, lowest?: number) => string} */
  const points = (values, lowest = -Infinity) =>
    Array.from(
      values,
      (value, i) => `${x(i / (values.length - 1))},${y(Math.max(value, lowest))}`,
    ).join(" ");
  const unit = plot.tick ? unitSuffix(plot.unit) : "";
  const drawing = () => svg`
    ${multiples(min, max, tick).map(
      (
        level,
      ) => svg`<path class=${level === 0 ? "zero" : "grid"} d="M${LEFT} ${y(level)}H${RIGHT}"/>
        <text x=${LEFT - 5} y=${y(level) + 4} text-anchor="end">${short(level, context)}${unit}</text>`,
    )}
    ${timeTicks(curve, context).map(([moment, label]) => {
      const at = x((moment - start) / (end - start));
      return svg`<path class="grid" d="M${at} ${TOP}V${BOTTOM + 3}"/>
        <text x=${Math.min(at, WIDTH - 3.4 * label.length)} y=${HEIGHT - 4} text-anchor="middle">${label}</text>`;
    })}
    ${lines.map(({ values, colour, isDashed }) =>
      colour
        ? svg`<path class=${isDashed ? "line dashed" : "line"} stroke=${colour} d="M${points(values)}"/>`
        : svg`<path class="area" d="M${LEFT},${y(0)} ${points(values, 0)} ${RIGHT},${y(0)}z"/><path class="curve" d="M${points(values)}"/>`,
    )}`;

  const share = (time - start) / (end - start);
  const dots = lines.map(({ values, isDashed }) => {
    const place = share * (values.length - 1);
    const before = Math.min(Math.floor(place), values.length - 2);
    const value = values[before] + (values[before + 1] - values[before]) * (place - before);
    return isDashed ? nothing : svg`<circle cx=${x(share)} cy=${y(value)} r="3.5"/>`;
  });
  const label = t(plot.label);
  const span = player.hasDates
    ? axisCaption(curve, context)
    : `${plot.unit} ${t("ui.over-seconds")}`;
  return html`<figure><figcaption>${label} <span>${span}</span></figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label}>
      ${guard([curve, player.language], drawing)}
      <path class="cursor" d="M${x(share)} ${TOP}V${BOTTOM}"/>${dots}
    </svg></figure>`;
}
