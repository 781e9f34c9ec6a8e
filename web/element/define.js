/** Registers the custom element, unless it is already registered or there is no DOM. */
import exported from "tellurion:exports";
import { offerImports } from "../runtime/files.js";
import { TellurionView } from "./element.js";
import { watchLinks } from "./page-links.js";

export function define() {
  if (!globalThis.customElements || customElements.get("tellurion-view")) return;
  offerImports(exported);
  customElements.define("tellurion-view", TellurionView);
  watchLinks();
}
