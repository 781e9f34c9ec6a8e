/** The Read-outs panel, which shows the read-outs and plots that the scene's tables declare. */
import { html, nothing } from "lit/html.js";
import { iconButton } from "./controls.js";
import { placeRows } from "./description.js";
import { reading } from "./format.js";
import { plotFigure } from "./plot.js";

/** @import { Curve } from "../runtime/types.js" */
/** @import { Context } from "./controls.js" */

/**
 * Shows the observer and the zone, or a hint on how to choose an observer.
 * @param {Context} context
 */
function place(context) {
  const { player, t, choose } = context;
  const hint =
    !player.params.observer && !player.isLocked("observer") && player.description.observerHint;
  const rows = placeRows(context).map(({ param, label, text }) => {
    const isOptional = param.isPlace && param.default === null && !player.isLocked(param.name);
    return html`<div class="row place"><span>${label}</span><span>${text}</span>
      ${isOptional ? iconButton("close", t("ui.remove"), () => choose(param.name, null)) : nothing}</div>`;
  });
  return html`${hint ? html`<p class="hint">${t(hint)}</p>` : nothing}${rows}`;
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
    view.showsReadout(readout, index) &&
    !readout.panel &&
    !(readout.isOccasional && Number.isNaN(view.readout(index)))
      ? html`<div><dt>${t(readout.label)}</dt><dd>${reading(context, readout, index)}</dd></div>`
      : nothing,
  );
  const plots = description.plots.map((plot, index) => {
    if (!view.showsPlot(plot, index)) return nothing;
    const kept = curves[index];
    if (!kept || time < kept.start || time >= kept.end) curves[index] = view.curve(index, time);
    return plotFigure(context, plot, curves[index], time);
  });
  const areAllHidden = player.params["hide-readouts"] && rows.every((row) => row === nothing);
  return html`<details open class="readouts"><summary>${t("ui.read-outs")}</summary>
    ${place(context)}${plots}<dl>${rows}</dl>
    ${areAllHidden ? html`<p class="hint">${t("ui.read-outs-hidden")}</p>` : nothing}
  </details>`;
}
