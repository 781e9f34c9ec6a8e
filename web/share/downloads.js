/** The part of Share that saves the picture as PNG, and read-outs as CSV. */
import { html } from "lit/html.js";
import { DAY, dateAndClock, withPoints } from "../panels/format.js";
import { button, checkbox, inputOf } from "../panels/parts.js";
import { saveAs } from "./save.js";
import { offeredReadouts, table } from "./table.js";

/** @import { Context } from "../panels/parts.js" */

const FEW_NODES = 20;
/** @type {Record<string, string>} */
const LABELS = { time: "From", until: "Until", step: "Every" };

export class Downloads {
  #context;
  #update;
  /** As typed. */
  #range;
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
    const { view, hasDates, description } = context.figure;
    const span = view.state().readouts.duration_s || description.cycle;
    this.#context = context;
    this.#update = update;
    this.#range = hasDates
      ? { time: dateAndClock(view.time), until: dateAndClock(view.time + DAY), step: "3600" }
      : { time: "0", until: String(span), step: "0.1" };
    this.#hasPositions = view.tree().length <= FEW_NODES;
  }

  /**
   * @param {string} suffix
   * @param {() => Promise<Blob>} make
   */
  async #save(suffix, make) {
    const { figure, t } = this.#context;
    this.#outcome = t("Packing…");
    this.#hasFailed = false;
    this.#update();
    try {
      saveAs(await make(), `tellurion-${figure.description.name}.${suffix}`);
      this.#outcome = "";
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#outcome = message.replace(/^(time|until|step)(?=:)/, (key) => t(LABELS[key]));
      this.#hasFailed = true;
    }
    this.#update();
  }

  #table() {
    const { figure, t } = this.#context;
    const typed = Object.entries(this.#range).map(([key, text]) => {
      // As a parameter, 2026 would be a Unix time.
      const isYear = figure.hasDates && key !== "step" && /^\s*\d{4}\s*$/.test(text);
      return [key, isYear ? `${text.trim()}-01-01` : withPoints(text, figure.language.tag)];
    });
    const readouts = offeredReadouts(figure)
      .map(({ name }) => name)
      .filter((n) => !this.#leftOut.has(n));
    if (readouts.length === 0 && !this.#hasPositions) throw new Error(t("Tick something to save."));
    return table(figure, { ...Object.fromEntries(typed), readouts, positions: this.#hasPositions });
  }

  /**
   * @param {"time" | "until" | "step"} key
   * @param {string} unit
   */
  #field(key, unit) {
    /** @param {Event} event */
    const keep = (event) => {
      this.#range[key] = inputOf(event).value;
    };
    return html`<label class="row range"><span>${this.#context.t(LABELS[key])}</span>
      <input type="text" spellcheck="false" .value=${this.#range[key]} @input=${keep}><span>${unit}</span></label>`;
  }

  render() {
    const { figure, t } = this.#context;
    const unit = figure.hasDates ? "UTC" : "s";
    const choices = offeredReadouts(figure).map(({ name, label }) =>
      checkbox(t(label), !this.#leftOut.has(name), (isOn) =>
        isOn ? this.#leftOut.delete(name) : this.#leftOut.add(name),
      ),
    );
    const positions = checkbox(t("Positions of the nodes"), this.#hasPositions, (isOn) => {
      this.#hasPositions = isOn;
    });
    return html`<div class="row">${button(t("Save the picture as PNG"), () => this.#save("png", () => figure.snapshot()))}</div>
      <details class="table"><summary>${t("Read-outs over time")}</summary>
        ${this.#field("time", unit)}${this.#field("until", unit)}${this.#field("step", "s")}
        <div class="list" role="group" aria-label=${t("Read-outs")}>${choices}${positions}</div>
        <div class="row">${button(t("Save as CSV"), () => this.#save("csv", () => this.#table()))}</div>
      </details>
      <p class="outcome ${this.#hasFailed ? "warning" : ""}" aria-live="polite">${this.#outcome}</p>`;
  }
}
