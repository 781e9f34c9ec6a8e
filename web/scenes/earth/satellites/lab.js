/** The orbit lab, which offers preset orbits and a slider for each orbital element. */
import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { secondsOf } from "../../../runtime/bindings/params.js";
import { button, inputOf, lockable, textField, unlessLocked } from "../../../ui/controls.js";
import { dateAndClock } from "../../../ui/format.js";
import { fieldText, timeText } from "../../../ui/localised-input.js";
import { partText } from "../../../ui/localised-vectors.js";
import { controls, paramOf } from "./scene-access.js";

/** @import { Context } from "../../../ui/controls.js" */

/**
 * The range of the slider for the semi-major axis. The parameter's full range would make it too
 * coarse.
 */
const SIZES_KM = [6500, 60000];

/** The text IDs of the short label and the full name of each orbital element. */
const ELEMENTS = [
  ["satellites.slider-a", "satellites.semi-major-axis"],
  ["satellites.slider-e", "satellites.eccentricity"],
  ["satellites.slider-i", "satellites.inclination"],
  ["satellites.slider-node", "satellites.right-ascension-ascending-node"],
  ["satellites.slider-perigee", "satellites.argument-of-perigee"],
  ["satellites.slider-anomaly", "satellites.mean-anomaly"],
];

/**
 * @param {Context} context
 * @param {number[]} orbit
 */
function elementRows(context, orbit) {
  const { t, choose } = context;
  return paramOf(context, "orbit").parts.map((part, index) => {
    const [shortLabel, label] = ELEMENTS[index].map(t);
    const withPart = (/** @type {unknown} */ value) =>
      String(orbit.map((old, i) => (i === index ? value : old)));
    const isSize = index === 0;
    const [min, max] = isSize ? SIZES_KM.map(Math.log) : [0, part.max];
    const step = isSize ? 0.004 : index === 1 ? 0.005 : 0.5;
    /** @param {Event} event */
    const onSlide = (event) => {
      const { valueAsNumber } = inputOf(event);
      choose("orbit", withPart(isSize ? Math.round(Math.exp(valueAsNumber)) : valueAsNumber));
    };
    const value = orbit[index];
    const at = isSize ? Math.log(value) : value < 0 ? value + 360 : value;
    const { tag } = context.player.language;
    const text = fieldText([+value.toFixed(isSize ? 0 : index === 1 ? 5 : 2)], tag);
    // A semi-major axis of 7 km is impossible, so the dot in "7.000" is a thousands separator.
    const withoutSeparator = (/** @type {string} */ typed) =>
      typed.replace(/^(\s*\d{1,3})[.,](?=\d{3}(?!\d))/, "$1");
    const toParam = (/** @type {string} */ typed) =>
      withPart(partText(isSize ? withoutSeparator(typed) : typed, tag, part.max));
    return html`<div class="row number" title=${label}><span>${shortLabel}</span>
      <input type="range" aria-label=${label} aria-valuetext=${text} min=${min} max=${max} step=${step}
        .value=${live(String(at))} @input=${onSlide}>
      ${textField(context, { name: "orbit", id: part.name, label, text, toParam })}
      <span class="unit">${["km", ""][index] ?? "°"}</span></div>`;
  });
}

/** @param {Context} context */
export function lab(context) {
  const { player, t, request } = context;
  const orbit = /** @type {number[] | null} */ (player.params.orbit);
  const presets = paramOf(context, "orbit").options.map(({ name, label }) =>
    button(t(label), () => request({ orbit: name, satellite: null })),
  );
  const epoch = () => html`<div class="row vector"><span>${t("satellites.epoch")}</span>
    ${textField(context, { name: "orbit-epoch", label: `${t("satellites.epoch")}, UTC`, text: dateAndClock(secondsOf(player.params["orbit-epoch"])), toParam: (typed) => timeText(typed, player.language) })}
    <span class="level">UTC</span></div>`;
  const buttons = html`<div class="buttons" role="group" aria-label=${t("satellites.presets")}>${presets}
      ${orbit ? button(t("satellites.no-orbit"), () => request({ orbit: null })) : nothing}</div>`;
  return html`${unlessLocked(context, "orbit", buttons)}
    ${
      orbit
        ? html`${lockable(context, "orbit", elementRows(context, orbit))}${lockable(context, "orbit-epoch", epoch())}
          <div class="checks">${controls(context, "orbit-show", "orbit-j2")}</div>
          ${controls(context, "orbit-planes", "orbit-slots")}`
        : nothing
    }`;
}
