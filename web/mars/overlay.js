/** What lies over the terrain's picture: the progress of its reading, and the camera's tools. */
import { html, nothing } from "lit/html.js";
import { button } from "../panels/parts.js";
import styles from "./overlay.css";
import { baseName } from "./sorting.js";

/** @import { Context } from "../panels/parts.js" */
/** @import { Loader } from "./loader.js" */

const ARCHIVE = "https://www.uahirise.org/dtm/";

export const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/**
 * @param {Context} context
 * @param {Loader} loader
 */
function status({ figure, t }, loader) {
  const { src, controls } = figure.params;
  const share = loader.opening ? loader.opening.share : (figure.view.report("land")?.progress ?? 1);
  if (share === 1 && !loader.opening) {
    return src || String(controls) === ""
      ? nothing
      : html`<p>${t("Drop a terrain model here, from the")} <a href=${ARCHIVE} target="_blank" rel="noopener">${t("HiRISE archive")}</a></p>`;
  }
  const isStopped = loader.isStopped && !loader.opening;
  const name = baseName(loader.opening?.name ?? String(src));
  return html`<div class="reading"><span>${name}</span>
    <progress aria-label=${t("Reading the file")} value=${share ?? nothing}></progress>
    ${isStopped ? button(t("Resume"), () => loader.resume()) : button(t("Cancel"), () => loader.cancel())}</div>`;
}

/**
 * @param {Context} context
 * @param {string} name
 */
function choices({ figure, t, choose }, name) {
  const param = figure.description.params.find((one) => one.name === name);
  const buttons = param?.options.map((option) =>
    button(t(option.label), () => choose(name, option.name), option.name === figure.params[name]),
  );
  return html`<div class="choices" role="group" aria-label=${t(param?.label ?? "")} title=${t(param?.help ?? "")}>${buttons}</div>`;
}

/**
 * @param {Context} context
 * @param {Loader} loader
 */
export function overlay(context, loader) {
  const controls = /** @type {string[]} */ (context.figure.params.controls);
  const hasTools = controls.includes("settings") || controls.includes("profile");
  return html`<div class="terrain-tools">${status(context, loader)}
    ${hasTools ? html`<div>${choices(context, "view")}${choices(context, "drag")}</div>` : nothing}</div>`;
}
