/** The part of Share that saves the picture as PNG, and read-outs as CSV. */
import { html } from "lit/html.js";
import { applies, DAY, dateAndClock, withPoints } from "../panels/format.js";
import { button, checkbox, inputOf } from "../panels/parts.js";
import { saveAs } from "./save.js";
import { table } from "./table.js";

/** @import { Context } from "../panels/parts.js" */

const FEW_NODES = 20;

export class Downloads {
  #context;
  #update;
  /** As typed. */
  #range;
  /** @type {Set<string>} */
  #leftOut = new Set();
  #hasPositions;
  #outcome = "";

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

  get #offered() {
    const { description, params } = this.#context.figure;
    return description.readouts.filter((readout) => applies(readout, params));
  }

  /**
   * @param {string} suffix
   * @param {() => Promise<Blob>} make
   */
  async #save(suffix, make) {
    const { figure, t } = this.#context;
    this.#outcome = t("Packing…");
    this.#update();
    try {
      saveAs(await make(), `tellurion-${figure.description.name}.${suffix}`);
      this.#outcome = "";
    } catch (error) {
      this.#outcome = /** @type {Error} */ (error).message;
    }
    this.#update();
  }

  #table() {
    const { figure } = this.#context;
    const typed = Object.entries(this.#range).map(([key, text]) => [
      key,
      withPoints(text, figure.language.tag),
    ]);
    const readouts = this.#offered.map(({ name }) => name).filter((n) => !this.#leftOut.has(n));
    return table(figure, { ...Object.fromEntries(typed), readouts, positions: this.#hasPositions });
  }

  /**
   * @param {"time" | "until" | "step"} key
   * @param {string} label
   * @param {string} unit
   */
  #field(key, label, unit) {
    /** @param {Event} event */
    const keep = (event) => {
      this.#range[key] = inputOf(event).value;
    };
    return html`<label class="row range"><span>${label}</span>
      <input type="text" spellcheck="false" .value=${this.#range[key]} @input=${keep}><span>${unit}</span></label>`;
  }

  render() {
    const { figure, t } = this.#context;
    const unit = figure.hasDates ? "UTC" : "s";
    const choices = this.#offered.map(({ name, label }) =>
      checkbox(t(label), !this.#leftOut.has(name), (isOn) =>
        isOn ? this.#leftOut.delete(name) : this.#leftOut.add(name),
      ),
    );
    const positions = checkbox(t("Positions of the nodes"), this.#hasPositions, (isOn) => {
      this.#hasPositions = isOn;
    });
    return html`<div class="row">${button(t("Save the picture as PNG"), () => this.#save("png", () => figure.snapshot()))}</div>
      <details class="table"><summary>${t("Read-outs over time")}</summary>
        ${this.#field("time", t("From"), unit)}${this.#field("until", t("Until"), unit)}${this.#field("step", t("Every"), "s")}
        <div class="list" role="group" aria-label=${t("Read-outs")}>${choices}${positions}</div>
        <div class="row">${button(t("Save as CSV"), () => this.#save("csv", () => this.#table()))}</div>
      </details>
      <p class="outcome" aria-live="polite">${this.#outcome}</p>`;
  }
}
