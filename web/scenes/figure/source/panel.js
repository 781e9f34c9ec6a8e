/** dist/source.js: the panel that edits a figure's text. It loads when it is first opened. */

import { figureBuiltins } from "tellurion:manifest";
import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { loadScript } from "../../../runtime/files.js";
import { DOWNLOAD_ICON, toolButton } from "../../../ui/code-editor/tool-button.js";
import { button, inputOf } from "../../../ui/controls.js";
import { onSingleClick, saveAs } from "../../../ui/share/save.js";
import { Helper } from "./help.js";
import { figureSyntax } from "./syntax.js";

/** @import { CodeEditor } from "../../../ui/code-editor/editor.js" */
/** @import { Context } from "../../../ui/controls.js" */
/** @import { Problem } from "../draft.js" */
/** @import { SceneExtension } from "../extension.js" */
/** @import { Builtins, Suggestion } from "./help.js" */

export { default as sheet } from "./panel.css";

/** A half-typed line is nearly always wrong, so a new error waits for a pause of this length. */
const PAUSE_MS = 600;

/** @type {Builtins} */
const BUILTINS = new Map(figureBuiltins.map((builtin) => [builtin.name, builtin]));

export class Panel {
  followsTime = false;
  #context;
  #update;
  #helper = new Helper(BUILTINS);
  /** @type {CodeEditor | null} */
  #editor = null;
  /** The error message, if the code editor could not be loaded. */
  #failure = "";
  /** This timer runs while the user is typing. */
  #timer = 0;
  /** The error that the panel shows. @type {Problem | null} */
  #problem = null;

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#update = update;
    this.#open();
  }

  /** The player, and with it the extension, is replaced when a figure first uses the ephemeris. */
  get #figure() {
    return /** @type {SceneExtension} */ (this.#context.player.extension).editing;
  }

  async #open() {
    try {
      /** @type {typeof import("../../../ui/code-editor/editor.js")} */
      const { CodeEditor } = await loadScript("code-editor.js");
      this.#editor = new CodeEditor({
        syntax: figureSyntax(BUILTINS),
        complete: this.#helper.complete,
        statusId: "source-status",
        t: this.#context.t,
        onInput: (text) => this.#type(text),
        update: this.#update,
      });
      this.#editor.wraps = true;
    } catch (error) {
      this.#failure = /** @type {Error} */ (error).message;
    }
    this.#update();
  }

  /** @param {string} text */
  #type(text) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      this.#update();
    }, PAUSE_MS);
    // Undo may have brought back a text that was set aside.
    this.#forget(text);
    this.#figure.edit(text).then(this.#update);
    this.#update();
  }

  /** Removes a text from those that were set aside. @param {string} text */
  #forget(text) {
    const { setAside } = this.#figure;
    const index = setAside.findIndex((draft) => draft.text === text);
    if (index >= 0) setAside.splice(index, 1);
  }

  #save() {
    const figure = this.#figure;
    saveAs(new Blob([figure.text]), figure.name);
    figure.markSaved();
    this.#update();
  }

  /** Saves on Ctrl+S. It listens in the capture phase, because the editor stops keys bubbling. */
  #saveOnKey = {
    capture: true,
    handleEvent: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) this.#save();
    },
  };

  #examples() {
    const { player, t, request } = this.#context;
    const examples = player.param("src")?.options ?? [];
    const { isUnsaved } = this.#figure;
    const shown = isUnsaved ? undefined : examples.find((one) => one.name === player.params.src);
    /** @param {Event} event */
    const choose = (event) => request({ src: inputOf(event).value }).then(this.#update);
    const options = examples.map(
      (example) =>
        html`<option value=${example.name} .selected=${live(example === shown)}>${t(example.label)}</option>`,
    );
    return html`<select aria-label=${t("source.examples")} @change=${choose}>
      ${shown ? nothing : html`<option disabled .selected=${live(true)}>${t("source.examples")}…</option>`}
      ${options}
    </select>`;
  }

  /** Offers the latest unsaved text that another figure has replaced. */
  #setAside() {
    const { t } = this.#context;
    const draft = this.#figure.setAside.at(-1);
    if (!draft) return nothing;
    const bringBack = () => {
      this.#figure.bringBack(draft).then(this.#update);
      this.#update();
    };
    const discard = () => {
      this.#forget(draft.text);
      this.#update();
    };
    return html`<div class="set-aside"><p>${t("source.set-aside").replace("{}", () => draft.name)}</p>
      <div>${button(t("source.bring-it-back"), onSingleClick(bringBack))}${button(t("source.discard"), onSingleClick(discard))}</div></div>`;
  }

  /**
   * @param {CodeEditor} editor
   * @param {Problem} problem
   */
  #error(editor, problem) {
    const place = `${this.#context.t("source.line")} ${problem.line}`;
    return html`<button class="problem" @click=${() => editor.goTo(problem)}>${problem.line ? html`<b>${place}</b> ` : nothing}<span lang="en">${problem.message}</span></button>`;
  }

  /** @param {CodeEditor} editor */
  #help(editor) {
    const { t } = this.#context;
    const suggestion = /** @type {Suggestion | null} */ (editor.completion);
    const help = suggestion?.help ?? this.#helper.helpAt(editor.text, editor.caret);
    if (help) return html`<span lang="en"><code>${help.usage}</code> ${help.text}</span>`;
    return t(this.#problem ? "source.last-good-stays" : "source.hint");
  }

  /** @param {CodeEditor} editor */
  #body(editor) {
    const { t } = this.#context;
    const { text, problem } = this.#figure;
    if (!this.#timer || !problem) this.#problem = problem;
    const shown = this.#problem;
    editor.open("", text);
    const save = onSingleClick(() => this.#save());
    return html`<div class="bar">${this.#examples()}${editor.historyButtons()}${toolButton(DOWNLOAD_ICON, t("source.save"), save)}</div>
      <div class="bar actions">${editor.displayButtons()}</div>
      <div class="notice" aria-live="polite">${this.#setAside()}</div>
      ${editor.render(t("source.text"), shown?.line ? [shown] : [])}
      <div class="status">
        <div id="source-status" aria-live="polite">${shown ? this.#error(editor, shown) : nothing}</div>
        <p class="help">${this.#help(editor)}</p>
      </div>`;
  }

  render() {
    return html`<section class="source code-panel" aria-label=${this.#context.t("source.editor")} @keydown=${this.#saveOnKey}>
      ${this.#editor ? this.#body(this.#editor) : html`<p class="hint" role="status">${this.#failure}</p>`}
    </section>`;
  }
}
