/** dist/satellites.js: the Satellites panel of `earth`, which loads when it is first opened. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { cardControls, cautions, readoutRows } from "./card.js";
import { filters, sources, status } from "./catalogue.js";
import { lab } from "./lab.js";
import styles from "./panel.css";
import { Passes } from "./passes.js";
import { controls, fill } from "./scene-access.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Values } from "../../../runtime/types.js" */
/** @import { Catalogue, Selection } from "./types.js" */

export const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Panel {
  followsTime = true;
  #context;
  #hasSample;
  #passes;
  #edition = 0;
  #hasNewCard = false;
  /** Until a change; undefined when it has to be asked for. @type {Catalogue | null | undefined} */
  #catalogue;

  /**
   * @param {Context} context
   * @param {{distFolder: string | null}} files
   * @param {() => void} update
   */
  constructor(context, files, update) {
    this.#context = context;
    this.#hasSample = files.distFolder !== null;
    this.#passes = new Passes(context, update);
  }

  /** @param {Values} changes */
  onChange(changes) {
    this.#hasNewCard ||= !!changes.satellite;
    this.#edition++;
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

  /** For what need not follow the clock. @param {() => unknown} part */
  #kept(part) {
    return guard([this, this.#edition, this.#context.player], part);
  }

  /** @param {Selection} selection */
  #card(selection) {
    const context = this.#context;
    const { player, t } = context;
    const title =
      selection.id === null
        ? t("The lab's satellite")
        : selection.name
          ? `${selection.name} · ${selection.id}`
          : `${t("Satellite")} ${selection.id}`;
    return html`<details open class="card"><summary>${title}</summary>
        ${cautions(context, selection)}${readoutRows(context, "satellite_")}
        ${this.#kept(() => cardControls(context, selection))}
      </details>
      <details open ?hidden=${selection.status !== "ok" && selection.id !== null}><summary>${t("Next passes")}</summary>
        ${this.#kept(() => controls(context, "observer"))}
        ${player.params.observer ? this.#passes.render() : html`<p class="hint">${t("Give a place, or click on the flat map.")}</p>`}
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
    const waiting = html`<p class="caution">${fill(t("Satellite {} needs a catalogue."), params.satellite)}</p>`;
    const card = selection ? this.#card(selection) : nothing;
    // The lab's card stands under its sliders; a selected satellite's comes first.
    return html`<div class="satellites">
      ${selection?.id === null ? nothing : card}
      <details ?open=${!!params.orbit || !params.src}><summary>${t("Orbit lab")}</summary>
        ${this.#kept(() => lab(context))}${readoutRows(context, "orbit_")}
      </details>
      ${selection?.id === null ? card : nothing}
      <details open><summary>${t("Catalogue")}</summary>
        ${this.#kept(() => sources(context, this.#hasSample))}
        ${catalogue ? status(context, catalogue) : params.satellite && !params.src ? waiting : nothing}
        ${catalogue ? this.#kept(() => filters(context, catalogue)) : nothing}
      </details>
    </div>`;
  }
}
