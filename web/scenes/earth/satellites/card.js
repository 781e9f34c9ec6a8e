/** The card that describes the selected satellite, or else the orbit lab's satellite. */
import { html, nothing } from "lit/html.js";
import { button, checkbox } from "../../../ui/controls.js";
import { quantity } from "../../../ui/format.js";
import { controls, fill, fitOrbit, readout } from "./scene-access.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Selection } from "./types.js" */

/**
 * A table of the read-outs that have this prefix and a value.
 * @param {Context} context
 * @param {string} prefix
 */
export function readoutRows(context, prefix) {
  const { player, t } = context;
  const light = (/** @type {number} */ share) =>
    share === 1 ? t("Sunlit") : share === 0 ? t("Eclipsed") : t("Penumbra");
  const rows = player.description.readouts.map((entry, index) => {
    const value = entry.name.startsWith(prefix) ? player.view.readout(index) : Number.NaN;
    if (Number.isNaN(value)) return nothing;
    const text = entry.name.includes("sunlit") ? light(value) : quantity(context, entry, value);
    return html`<div><dt>${t(entry.label)}</dt><dd>${text}</dd></div>`;
  });
  return html`<dl>${rows}</dl>`;
}

/**
 * @param {Context} context
 * @param {Selection} selection
 */
export function cautions(context, { status, id, isStale }) {
  const { t } = context;
  const age = readout(context, "satellite_age_d");
  const days = Math.round(Math.abs(age));
  const text =
    (id === null &&
      status !== "ok" &&
      t("This orbit runs through the Earth, and the satellite is now under the ground.")) ||
    (status === "decayed" &&
      t("By this time SGP4 has it fallen to Earth. Use elements nearer the date.")) ||
    (status === "invalid" &&
      t("At this time SGP4 finds no orbit for it. Use elements nearer the date.")) ||
    (isStale &&
      age > 0 &&
      fill(t("These elements are {} days old, so it may be far from here."), days)) ||
    (isStale &&
      fill(t("These elements are from {} days later, so it may be far from here."), days)) ||
    (readout(context, "satellite_perigee_km") < 0 && t("This orbit runs through the Earth."));
  return text ? html`<p class="caution">${text}</p>` : nothing;
}

/**
 * @param {Context} context
 * @param {Selection} selection
 */
export function cardControls(context, selection) {
  const { player, t, choose } = context;
  const { follow } = player.params;
  const onFollow = (/** @type {boolean} */ isOn) => choose("follow", String(isOn));
  const deselect = () => choose("satellite", null);
  return html`<div class="buttons">${checkbox(t("Follow"), !!follow, onFollow)}
      ${button(t("Whole orbit"), () => fitOrbit(context))}
      ${selection.id === null ? nothing : button(t("Deselect"), deselect)}</div>
    <div class="checks">${controls(context, "satellite-show")}</div>${controls(context, "map")}`;
}
