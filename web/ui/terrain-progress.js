/** The progress bar that shows while a terrain is read or generated. */
import { html, nothing } from "lit/html.js";
import { button } from "./controls.js";

/** @import { Context } from "./controls.js" */
/** @import { ClipmapFeed } from "../runtime/terrain/clipmap-feed.js" */

/**
 * Renders a progress bar for the terrain file, with a Cancel or Resume button. Returns null once
 * the file has been read.
 * @param {Context} context
 * @param {ClipmapFeed} feed
 */
export function terrainProgress({ t }, feed) {
  if (feed.isGenerating && !feed.opening && !feed.isStopped) {
    return html`<div class="reading"><span>${t("mars.making-the-landscape")}</span>
      <progress aria-label=${t("mars.making-the-landscape")}></progress></div>`;
  }
  const share = feed.opening ? feed.opening.share : feed.progress;
  if (share === 1 && !feed.opening) return null;
  const isStopped = feed.isStopped && !feed.opening;
  const name = (feed.opening?.name ?? String(feed.name)).replace(/.*\//s, "");
  return html`<div class="reading"><span>${name}</span>
    <progress aria-label=${t("mars.reading-the-file")} value=${share ?? nothing}></progress>
    ${isStopped ? button(t("mars.resume"), () => feed.resume()) : button(t("mars.cancel"), () => feed.cancel())}</div>`;
}
