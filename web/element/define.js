/** Registers the custom element, unless it is already registered or there is no DOM. */
import { TellurionView } from "./element.js";
import { watchLinks } from "./page-links.js";

export function define() {
  if (!globalThis.customElements || customElements.get("tellurion-view")) return;
  customElements.define("tellurion-view", TellurionView);
  watchLinks();
}
