/** The part of Share that saves the picture as PNG, and read-outs as CSV. */
import { html } from "lit/html.js";
import { button, checkbox, inputOf } from "../controls.js";
import { DAY, dateAndClock } from "../format.js";
import { fieldMessage, fieldText, numberText, timeText } from "../localised-input.js";
import { onSingleClick, saveAs } from "./save.js";
import { offeredReadouts, table } from "./table.js";

/** @import { Context } from "../controls.js" */
/** @typedef {{time: string, until: string, step: string}} Range */

const FEW_NODES = 20;
/** @type {Record<string, string>} */
const LABELS = { time: "share.from", until: "share.until", step: "share.every" };

export class Downloads {
  #context;
  #update;
  /**
   * The values that the user has typed. A field with no typed value follows the widget's time.
   * @type {Partial<Range>}
   */
  #typed = {};
  /** The range that the fields show. @type {Range} */
  #range = { time: "", until: "", step: "" };
  #isSaving = false;
  /** @type {Set<string>} */
  #leftOut = new Set();
  #hasPositions;
  #outcome = "";
  #hasFailed = false;

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#update = update;
    this.#hasPositions = context.player.view.tree().length <= FEW_NODES;
  }

  /**
   * Returns the default range. It is one day from the current time or, in a scene without dates,
   * the scene's whole duration.
   * @returns {Range}
   */
  #defaultRange() {
    const { view, hasDates, description, extension, language } = this.#context.player;
    const [until, step] = [extension?.duration || description.cycle, 0.1].map((x) =>
      fieldText([x], language.tag),
    );
    const local = view.toLocal(view.time);
    return hasDates
      ? { time: dateAndClock(local), until: dateAndClock(local + DAY), step: "3600" }
      : { time: "0", until, step };
  }

  /**
   * @param {string} suffix
   * @param {() => Promise<Blob>} make
   */
  async #save(suffix, make) {
    const { player, t } = this.#context;
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#outcome = t("share.packing");
    this.#hasFailed = false;
    this.#update();
    try {
      saveAs(await make(), `tellurion-${player.description.name}.${suffix}`);
      this.#outcome = "";
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      const label = LABELS[message.split(":")[0]];
      this.#outcome = label ? fieldMessage(message, t(label), player.language) : message;
      this.#hasFailed = true;
    }
    this.#isSaving = false;
    this.#update();
  }

  #table() {
    const { player, t } = this.#context;
    const typed = Object.entries(this.#range).map(([key, text]) => {
      const { language, hasDates } = player;
      try {
        const isDate = hasDates && key !== "step";
        return [key, isDate ? timeText(text, language) : numberText(text, language.tag)];
      } catch (error) {
        throw new Error(`${key}: ${/** @type {Error} */ (error).message}`);
      }
    });
    const readouts = offeredReadouts(player)
      .map(({ name }) => name)
      .filter((n) => !this.#leftOut.has(n));
    if (readouts.length === 0 && !this.#hasPositions) throw new Error(t("share.nothing-ticked"));
    return table(player, { ...Object.fromEntries(typed), readouts, positions: this.#hasPositions });
  }

  /**
   * @param {"time" | "until" | "step"} key
   * @param {string} unit
   */
  #field(key, unit) {
    /** @param {Event} event */
    const keep = (event) => {
      this.#range[key] = this.#typed[key] = inputOf(event).value;
    };
    return html`<label class="row range"><span>${this.#context.t(LABELS[key])}</span>
      <input type="text" spellcheck="false" .value=${this.#range[key]} @input=${keep}><span>${unit}</span></label>`;
  }

  render() {
    const { player, t } = this.#context;
    const unit = player.hasDates ? (player.params.zone ? t("share.local-time") : "UTC") : "s";
    this.#range = { ...this.#defaultRange(), ...this.#typed };
    const choices = offeredReadouts(player).map(({ name, label }) =>
      checkbox(t(label), !this.#leftOut.has(name), (isOn) =>
        isOn ? this.#leftOut.delete(name) : this.#leftOut.add(name),
      ),
    );
    const positions = checkbox(t("share.node-positions"), this.#hasPositions, (isOn) => {
      this.#hasPositions = isOn;
    });
    const savePicture = onSingleClick(() => this.#save("png", () => player.snapshot()));
    const saveTable = onSingleClick(() => this.#save("csv", () => this.#table()));
    return html`<div class="row">${button(t("share.save-picture-png"), savePicture)}</div>
      <details class="table"><summary>${t("share.read-outs-over-time")}</summary>
        ${this.#field("time", unit)}${this.#field("until", unit)}${this.#field("step", "s")}
        <div class="list" role="group" aria-label=${t("share.read-outs")}>${choices}${positions}</div>
        <div class="row">${button(t("share.save-as-csv"), saveTable)}</div>
      </details>
      <p class="outcome ${this.#hasFailed ? "warning" : ""}" aria-live="polite">${this.#outcome}</p>`;
  }
}
