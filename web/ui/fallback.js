/**
 * Placeholders for the picture: a progress bar while loading, and fallback content after a failure.
 */

import { families } from "tellurion:manifest";
import { html, nothing } from "lit/html.js";
import { progress } from "../runtime/download.js";
import { defaultScene } from "../runtime/engine.js";
import { posterUrl } from "../runtime/files.js";

/** @param {(id: string) => string} t */
export const progressBar = (t) =>
  progress.isActive
    ? html`<progress aria-label=${t("ui.loading")} value=${progress.share ?? nothing}></progress>`
    : nothing;

/** @param {ChildNode} node */
const isContent = (node) =>
  node instanceof Element
    ? !["noscript", "script"].includes(node.localName)
    : node instanceof Text && node.data.trim() !== "";

/**
 * Renders fallback content when the picture cannot be drawn. It uses the element's children if
 * there are any, then the `poster` attribute, then the scene's built-in poster. The built-in poster
 * may not match the widget's settings, so it is never printed.
 * @param {HTMLElement} host
 */
export function fallback(host) {
  if ([...host.childNodes].some(isContent))
    return html`<div class="fallback" tabindex="0"><slot></slot></div>`;
  const scene = host.getAttribute("scene")?.trim().toLowerCase() ?? defaultScene;
  const authorPoster = host.getAttribute("poster");
  const url = authorPoster ?? (Object.hasOwn(families, scene) ? posterUrl(scene) : null);
  if (!url) return nothing;
  const hide = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).remove();
  return html`<div class="fallback ${authorPoster ? "" : "stock"}">
    <img src=${url} alt="A still picture in place of the live figure" @error=${hide}>
  </div>`;
}
