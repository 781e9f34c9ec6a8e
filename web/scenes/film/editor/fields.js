/**
 * The text fields that edit the selected key. The fields show rounded values, so only the edited
 * value is written back and the others keep their full precision.
 */
import { live } from "lit/directives/live.js";
import { html, noChange } from "lit/html.js";
import { checkbox, inputOf } from "../../../ui/controls.js";
import { decimal } from "../../../ui/format.js";
import { COLUMNS, linkedTo } from "./keys.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Editing } from "./editing.js" */
/** @import { Key } from "./keys.js" */

/** @type {(key: Key, column: number, language: string) => string} */
export const shown = (key, column, language) =>
  decimal(key[column] * COLUMNS[column].factor, COLUMNS[column].decimals, language);

/** Parses a number with a decimal point or comma. Anything else gives NaN. @param {string} text */
function numberIn(text) {
  const plain = text.trim().replace("\u2212", "-").replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? +plain : Number.NaN;
}

export class Fields {
  /** The column of the field in which the user is typing, or -1 if there is none. */
  typing = -1;
  #editing;

  /** @param {Editing} editing */
  constructor(editing) {
    this.#editing = editing;
  }

  /**
   * @param {Context} context
   * @param {number} column
   * @param {string} text
   */
  #commit({ t }, column, text) {
    const editing = this.#editing;
    const { keys, selected } = editing;
    const { label, factor, least } = COLUMNS[column];
    if (this.typing !== column || selected < 0) return;
    const number = numberIn(text) / factor;
    if (!(Math.abs(number) <= editing.limits.largestNumber))
      editing.showNote("editor.not-a-number", true, t(label));
    else if (least !== undefined && (least > 0 ? number <= 0 : number < 0))
      editing.showNote(least > 0 ? "editor.not-positive" : "editor.negative", true, t(label));
    else if (editing.change(selected, keys[selected].with(column, number))) this.#stopTyping();
  }

  #stopTyping() {
    this.typing = -1;
    this.#editing.update();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} column
   */
  #onKey(event, column) {
    const editing = this.#editing;
    const sign = +(event.key === "ArrowUp") - +(event.key === "ArrowDown");
    if (event.key === "Escape") editing.showNote("");
    if (event.key === "Escape" || sign) this.#stopTyping();
    if (!sign) return;
    event.preventDefault();
    editing.nudge(column, sign, event.repeat);
  }

  /**
   * @param {Context} context
   * @param {Key} key
   * @param {number} column
   */
  #field(context, key, column) {
    const { label, unit } = COLUMNS[column];
    const isTyped = this.typing === column;
    const begin = () => {
      this.typing = column;
    };
    return html`<label class="c${column}"><span>${context.t(label)}</span>
      <input type="text" aria-label="${context.t(label)}, ${unit}" autocomplete="off" spellcheck="false"
        aria-invalid=${isTyped && this.#editing.note.isError}
        .value=${isTyped ? noChange : live(shown(key, column, context.player.language.tag))} @input=${begin}
        @change=${(/** @type {Event} */ event) => this.#commit(context, column, inputOf(event).value)}
        @blur=${() => this.typing === column && this.#stopTyping()}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#onKey(event, column)}><i aria-hidden="true">${unit}</i></label>`;
  }

  /**
   * The fields and the instructions for beginners share one grid cell, and are never visible
   * together. The editor therefore keeps its height whether or not a key is selected.
   * @param {Context} context
   */
  render(context) {
    const { t } = context;
    const editing = this.#editing;
    const { keys, selected } = editing;
    const index = Math.max(selected, 0);
    const [first, last] = linkedTo(keys, index);
    const link = checkbox(t("editor.move-close-keys"), editing.isLinked, (isLinked) => {
      editing.isLinked = isLinked;
      editing.update();
    });
    return html`<div class="fields">
      <div class=${selected < 0 ? "" : "unseen"}><h2>${t("editor.steps-title")}</h2><ol>
        <li>${t("editor.step-1")}</li>
        <li>${t("editor.step-2")}</li>
        <li>${t("editor.step-3")}</li></ol>
        <p class="hint">${t("editor.select-hint")}</p></div>
      <div class="key-fields ${selected < 0 ? "unseen" : ""}" role="group" aria-label=${t("editor.selected-key")}>
        <h2>${t("editor.key")} ${index + 1} <span>/ ${keys.length}</span></h2>
        <div class="numbers">${COLUMNS.map((_, column) => this.#field(context, keys[index], column))}</div>
        <div class=${first < last || !editing.isLinked ? "" : "unseen"}>${link}</div></div></div>`;
  }
}
