/** dist/satellites.js: the Satellites panel of `earth`, which loads when it is first opened. */

import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { isSingleFile } from "../../../runtime/files.js";
import { cardControls, cautions, readoutRows } from "./card.js";
import { filters, sources, status } from "./catalogue.js";
import { lab } from "./lab.js";
import { Passes } from "./passes.js";
import { controls, fill } from "./scene-access.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Values } from "../../../runtime/types.js" */
/** @import { Catalogue, Selection } from "./types.js" */

export { default as sheet } from "./panel.css";

export class Panel {
  followsTime = true;
  #context;
  #hasSample;
  #passes;
  #revision = 0;
  #hasNewCard = false;
  /**
   * The cached report on the catalogue. It is undefined after a change.
   * @type {Catalogue | null | undefined}
   */
  #catalogue;

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#hasSample = !isSingleFile;
    this.#passes = new Passes(context, update);
  }

  /** @param {Values} changes */
  onChange(changes) {
    this.#hasNewCard ||= !!changes.satellite;
    this.#revision++;
    this.#catalogue = undefined;
    this.#passes.forget();
  }

  /** @param {ShadowRoot} root */
  rendered(root) {
    const card =
      this.#hasNewCard && /** @type {HTMLElement | null} */ (root.querySelector(".card"));
    if (card) card.closest(".side")?.scrollTo(0, card.offsetTop);
    this.#hasNewCard = false;
  }

  /**
   * Calls `part` to render again only after a parameter has changed, and not on every frame.
   * @param {() => unknown} part
   */
  #cached(part) {
    return guard([this, this.#revision, this.#context.player], part);
  }

  /** @param {Selection} selection */
  #card(selection) {
    const context = this.#context;
    const { player, t } = context;
    const title =
      selection.id === null
        ? t("satellites.the-lab-satellite")
        : selection.name
          ? `${selection.name} · ${selection.id}`
          : `${t("satellites.satellite")} ${selection.id}`;
    return html`<details open class="card"><summary>${title}</summary>
        ${cautions(context, selection)}${readoutRows(context, "satellite_")}
        ${this.#cached(() => cardControls(context, selection))}
      </details>
      <details open ?hidden=${selection.status !== "ok" && selection.id !== null}><summary>${t("satellites.next-passes")}</summary>
        ${this.#cached(() => controls(context, "observer"))}
        ${player.params.observer ? this.#passes.render() : html`<p class="hint">${t("satellites.observer-hint")}</p>`}
      </details>`;
  }

  render() {
    const context = this.#context;
    const { player, t } = context;
    const { view, params } = player;
    if (this.#catalogue === undefined) this.#catalogue = view.report("catalogue");
    const catalogue = this.#catalogue;
    /** @type {Selection | null} */
    const selection = view.report("selection");
    const waiting = html`<p class="caution">${fill(t("satellites.satellite-needs-catalogue"), params.satellite)}</p>`;
    const card = selection ? this.#card(selection) : nothing;
    // The lab satellite's card goes below the lab's sliders. A selected satellite's card goes
    // first.
    return html`<div class="satellites">
      ${selection?.id === null ? nothing : card}
      <details ?open=${!!params.orbit || !params.src}><summary>${t("satellites.orbit-lab")}</summary>
        ${this.#cached(() => lab(context))}${readoutRows(context, "orbit_")}
      </details>
      ${selection?.id === null ? card : nothing}
      <details open><summary>${t("satellites.catalogue")}</summary>
        ${this.#cached(() => sources(context, this.#hasSample))}
        ${catalogue ? status(context, catalogue) : params.satellite && !params.src ? waiting : nothing}
        ${catalogue ? this.#cached(() => filters(context, catalogue)) : nothing}
      </details>
    </div>`;
  }
}
