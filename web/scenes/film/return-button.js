/** A button over the picture that leads from the free camera back to the film's. */
import { html, nothing } from "lit/html.js";
import { icon } from "../../ui/parts.js";
import styles from "./return-button.css";

/** @import { Context } from "../../ui/parts.js" */

export const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class WayBack {
  /** A figure that its author framed, and gave no controls, stays bare. */
  #wasOnPath = false;

  /** @param {Context} context */
  overlay({ player, t, act }) {
    const { view, controls } = player.params;
    this.#wasOnPath ||= view !== "free";
    if (view !== "free" || (!this.#wasOnPath && String(controls) === "")) return nothing;
    /** @param {Event} event */
    const goBack = ({ currentTarget }) => {
      const picture = /** @type {Element} */ (currentTarget).parentElement;
      const stage = /** @type {HTMLElement | null} */ (picture?.querySelector(".stage"));
      stage?.focus({ preventScroll: true });
      act("reset-camera");
    };
    return html`<button class="way-back" @click=${goBack}>${icon("editor")}<span>${t("Back to the film's camera")}</span></button>`;
  }
}
