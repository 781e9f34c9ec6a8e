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
/** @import { Catalogue, Subject } from "./types.js" */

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

  /** @param {Subject} subject */
  #card(subject) {
    const context = this.#context;
    const { player, t } = context;
    const title =
      subject.id === null
        ? t("The lab's satellite")
        : subject.name
          ? `${subject.name} · ${subject.id}`
          : `${t("Satellite")} ${subject.id}`;
    return html`<details open class="card"><summary>${title}</summary>
        ${cautions(context, subject)}${readoutRows(context, "satellite_")}
        ${this.#kept(() => cardControls(context, subject))}
      </details>
      <details open ?hidden=${subject.status !== "ok" && subject.id !== null}><summary>${t("Next passes")}</summary>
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
    /** @type {Subject | null} */
    const subject = view.report("subject");
    const waiting = html`<p class="caution">${fill(t("Satellite {} needs a catalogue."), params.satellite)}</p>`;
    const card = subject ? this.#card(subject) : nothing;
    // The lab's card stands under its sliders; a selected satellite's comes first.
    return html`<div class="satellites">
      ${subject?.id === null ? nothing : card}
      <details ?open=${!!params.orbit || !params.src}><summary>${t("Orbit lab")}</summary>
        ${this.#kept(() => lab(context))}${readoutRows(context, "orbit_")}
      </details>
      ${subject?.id === null ? card : nothing}
      <details open><summary>${t("Catalogue")}</summary>
        ${this.#kept(() => sources(context, this.#hasSample))}
        ${catalogue ? status(context, catalogue) : params.satellite && !params.src ? waiting : nothing}
        ${catalogue ? this.#kept(() => filters(context, catalogue)) : nothing}
      </details>
    </div>`;
  }
}
