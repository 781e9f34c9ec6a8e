/** The Read-outs panel, which shows the read-outs and plots that the scene's tables declare. */
import { html, nothing } from "lit/html.js";
import { iconButton } from "./controls.js";
import { decimal, reading } from "./format.js";
import { plotFigure } from "./plot.js";

/** @import { Curve } from "../runtime/types.js" */
/** @import { Context } from "./controls.js" */

/**
 * Shows the parameter that the plots depend on, or a hint on how to give it a value.
 * @param {Context} context
 */
function plotParameter({ player, t, choose }) {
  const { params, plots } = player.description;
  const param = params.find(({ name }) => plots.some(({ when }) => when === name));
  if (!param) return nothing;
  const value = /** @type {number[] | null} */ (player.params[param.name]);
  if (!value) {
    return html`<p class="hint">${t("ui.observer-hint")}</p>`;
  }
  const text = value.map((part) => decimal(part, 2, player.language.tag) + param.unit).join(" ");
  return html`<div class="row plot-param"><span>${t(param.label)}</span><span>${text}</span>
    ${iconButton("close", t("ui.remove"), () => choose(param.name, null))}</div>`;
}

/**
 * @param {Context} context
 * @param {Curve[]} curves caches each plot's curve, which is slow to compute and stays valid from
 *   its `start` to its `end` time
 */
export function readouts(context, curves) {
  const { player, t } = context;
  const { view, description } = player;
  const time = view.frameTime;
  const rows = description.readouts.map((readout, index) =>
    view.holds(readout.when) && !readout.panel
      ? html`<div><dt>${t(readout.label)}</dt><dd>${reading(context, readout, index)}</dd></div>`
      : nothing,
  );
  const plots = description.plots.map((plot, index) => {
    if (!view.holds(plot.when)) return nothing;
    const kept = curves[index];
    if (!kept || time < kept.start || time >= kept.end) curves[index] = view.curve(index, time);
    return plotFigure(context, plot, curves[index], time);
  });
  return html`<details open class="readouts"><summary>${t("ui.read-outs")}</summary>
    ${plotParameter(context)}${plots}<dl>${rows}</dl>
  </details>`;
}
