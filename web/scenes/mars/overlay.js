/** What lies over the terrain's picture: the progress of its reading, and the camera's tools. */
import { html, nothing } from "lit/html.js";
import { button } from "../../ui/parts.js";
import styles from "./overlay.css";

/** @import { Context } from "../../ui/parts.js" */
/** @import { Land } from "../../runtime/terrain/clipmap-feed.js" */

const ARCHIVE = "https://www.uahirise.org/dtm/";

export const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/**
 * The progress of a file, with Cancel or Resume; null once it has been read.
 * @param {Context} context
 * @param {Land} land
 */
export function reading({ t }, land) {
  if (land.isGenerating && !land.opening && !land.isStopped) {
    return html`<div class="reading"><span>${t("Making the landscape")}</span>
      <progress aria-label=${t("Making the landscape")}></progress></div>`;
  }
  const share = land.opening ? land.opening.share : land.progress;
  if (share === 1 && !land.opening) return null;
  const isStopped = land.isStopped && !land.opening;
  const name = (land.opening?.name ?? String(land.name)).replace(/.*\//s, "");
  return html`<div class="reading"><span>${name}</span>
    <progress aria-label=${t("Reading the file")} value=${share ?? nothing}></progress>
    ${isStopped ? button(t("Resume"), () => land.resume()) : button(t("Cancel"), () => land.cancel())}</div>`;
}

/** @param {Context} context */
function invitation({ figure, t }) {
  const { src, controls } = figure.params;
  return src || String(controls) === ""
    ? nothing
    : html`<p><span>${t("Drop a terrain model here, from the")}</span> <a href=${ARCHIVE} target="_blank" rel="noopener">${t("HiRISE archive")}</a></p>`;
}

/**
 * The other camera starts from where this one has got to, and a flight sets off at once.
 * @param {Context} context
 * @param {string} camera
 */
function changeCamera({ figure, choose }, camera) {
  if (camera === figure.params.view) return;
  figure.change((view) => view.input("zoom", 1));
  choose("view", camera);
  const setsOff = camera === "fly" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  choose("speed", setsOff ? "1" : "0");
}

/**
 * @param {Context} context
 * @param {string} name
 * @param {(option: string) => void} choose
 */
function choices({ figure, t }, name, choose) {
  const param = figure.description.params.find((one) => one.name === name);
  const buttons = param?.options.map((option) =>
    button(t(option.label), () => choose(option.name), option.name === figure.params[name]),
  );
  return html`<div class="choices" role="group" aria-label=${t(param?.label ?? "")} title=${t(param?.help ?? "")}>${buttons}</div>`;
}

/**
 * @param {Context} context
 * @param {Land} land
 */
export function overlay(context, land) {
  const controls = /** @type {string[]} */ (context.figure.params.controls);
  const hasTools = controls.includes("settings") || controls.includes("profile");
  const cameras = choices(context, "view", (camera) => changeCamera(context, camera));
  const drags = choices(context, "drag", (tool) => context.choose("drag", tool));
  return html`<div class="terrain-tools">${reading(context, land) ?? invitation(context)}
    ${hasTools ? html`<div>${cameras}${drags}</div>` : nothing}</div>`;
}
