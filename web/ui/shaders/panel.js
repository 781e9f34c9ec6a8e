/** dist/shaders.js: the shader lab and its panel, which load when they are first needed. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { loadScript } from "../../runtime/files.js";
import { GLSL } from "../code-editor/glsl.js";
import { DOWNLOAD_ICON, toolButton } from "../code-editor/tool-button.js";
import { inputOf } from "../controls.js";
import { onSingleClick, saveAs } from "../share/save.js";
import { includesOf, summaryOf } from "./glsl.js";

export { Lab } from "./lab.js";

/** @import { CodeEditor } from "../code-editor/editor.js" */
/** @import { Context } from "../controls.js" */
/** @import { Problem } from "./glsl.js" */
/** @import { Lab } from "./lab.js" */
/** @import { Files } from "./programs.js" */

export { default as sheet } from "./panel.css";

/** The shaders are compiled once the typing has paused for this long. */
const PAUSE_MS = 200;

export class Panel {
  followsTime = false;
  #context;
  #update;
  /** @type {Lab | null} */
  #lab = null;
  /** @type {CodeEditor | null} */
  #editor = null;
  /** The error message, if the shader files could not be loaded. */
  #failure = "";
  #name = "";
  #timer = 0;
  /**
   * The drafts that Reset has discarded. Each is kept for undo until its file is edited again.
   * @type {Files}
   */
  #beforeReset = new Map();
  /** @type {ParentNode} */
  #root = document;

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#update = update;
    this.#open();
  }

  async #open() {
    try {
      const lab = await this.#context.player.shaders.open();
      /** @type {[typeof import("../code-editor/editor.js"), void]} */
      const [{ CodeEditor }] = await Promise.all([
        loadScript("code-editor.js"),
        lab.load(this.#context.player),
      ]);
      lab.build(this.#context.player);
      lab.onChange = this.#update;
      this.#lab = lab;
      this.#editor = new CodeEditor({
        syntax: GLSL,
        statusId: "shader-status",
        t: this.#context.t,
        onInput: (text) => this.#type(lab, text),
        update: this.#update,
      });
    } catch (error) {
      this.#failure = /** @type {Error} */ (error).message;
    }
    this.#update();
  }

  /** @param {ShadowRoot} root */
  rendered(root) {
    this.#root = root;
  }

  /**
   * @param {Lab} lab
   * @param {string} text
   */
  #type(lab, text) {
    lab.write(this.#name, text, true);
    this.#beforeReset.delete(this.#name);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => lab.build(this.#context.player), PAUSE_MS);
    this.#update();
  }

  /**
   * @param {Lab} lab
   * @param {string[]} names
   */
  #reset(lab, names) {
    if (!names.some((name) => lab.drafts.has(name))) return;
    for (const name of names) {
      this.#beforeReset.set(name, String(lab.drafts.get(name)));
      lab.write(name, null);
    }
    lab.build(this.#context.player);
  }

  /** @param {Lab} lab */
  #undoReset(lab) {
    for (const [name, text] of this.#beforeReset) lab.write(name, text, true);
    this.#beforeReset.clear();
    lab.build(this.#context.player);
    /** @type {HTMLElement} */ (this.#root.querySelector(".shaders .reset")).focus();
  }

  /**
   * @param {Lab} lab
   * @param {string[]} names
   * @param {Map<string, boolean>} usage
   */
  #chooser(lab, names, usage) {
    const { t } = this.#context;
    /** @param {Event} event */
    const choose = (event) => {
      this.#name = inputOf(event).value;
      this.#update();
    };
    /** @type {(label: string, use?: boolean) => unknown} */
    const group = (label, use) => {
      const members = names.filter((name) => usage.get(name) === use);
      const options = members.map(
        (name) =>
          html`<option value=${name} .selected=${live(name === this.#name)}>${name}${lab.drafts.has(name) ? ` (${t("shaders.edited")})` : ""}</option>`,
      );
      return members.length > 0 ? html`<optgroup label=${label}>${options}</optgroup>` : nothing;
    };
    return html`<select aria-label=${t("shaders.shader-file")} @change=${choose}>
      ${group(t("shaders.drawing-now"), true)}${group(t("shaders.ran-earlier"), false)}${group(t("shaders.not-used"))}
    </select>`;
  }

  /** @param {Lab} lab */
  #actions(lab) {
    const { t } = this.#context;
    const name = this.#name;
    const save = onSingleClick(() => {
      saveAs(new Blob([lab.textOf(name) ?? ""]), name);
      lab.unsaved.delete(name);
      this.#update();
    });
    // These buttons use aria-disabled, because a button with `disabled` would lose the focus.
    return html`<button class="reset" aria-disabled=${!lab.drafts.has(name)} @click=${() => this.#reset(lab, [name])}>${t("shaders.reset-file")}</button>
      <button aria-disabled=${lab.drafts.size === 0} @click=${() => this.#reset(lab, [...lab.drafts.keys()])}>${t("shaders.reset-all")}</button>
      ${toolButton(DOWNLOAD_ICON, t("shaders.download"), save)}`;
  }

  /** @param {Problem} problem */
  #problem({ file, line, message }) {
    const show = () => {
      this.#name = file;
      this.#update();
      this.#editor?.goTo({ line });
    };
    return html`<button class="problem" @click=${show}><b>${file}:${line}</b> ${message}</button>`;
  }

  /**
   * @param {Lab} lab
   * @param {boolean} isUsed
   */
  #status(lab, isUsed) {
    const { t } = this.#context;
    const undo =
      this.#beforeReset.size > 0
        ? html`<button @click=${() => this.#undoReset(lab)}>${t("shaders.undo-the-reset")}</button>`
        : null;
    if (lab.problems.length > 0)
      return html`${undo}${lab.problems.map((problem) => this.#problem(problem))}<p>${t("shaders.last-good-is-running")}</p>`;
    if (undo) return undo;
    if (!isUsed) return html`<p>${t("shaders.not-compiled-yet")}</p>`;
    return html`<p>${lab.isRunningEdits ? t("shaders.edits-are-running") : t("shaders.edit-hint")}</p>`;
  }

  /**
   * @param {Lab} lab
   * @param {CodeEditor} editor
   */
  #body(lab, editor) {
    const usage = lab.usage(this.#context.player);
    const names = [...new Set([...lab.originals.keys(), ...usage.keys()])]
      .filter((name) => lab.textOf(name) !== undefined)
      .sort();
    if (!names.includes(this.#name))
      this.#name = usage.size > 0 ? firstFile(lab, names, usage) : "";
    const name = this.#name;
    if (!name) return nothing; // No file is chosen until the first frame has been drawn.
    const errors = lab.problems.filter(({ file }) => file === name);
    editor.open(name, lab.textOf(name) ?? "");
    return html`<div class="bar">${this.#chooser(lab, names, usage)}${editor.displayButtons()}</div>
      <div class="bar actions">${this.#actions(lab)}</div>
      <p class="summary" lang="en">${summaryOf(lab.textOf(name) ?? "")}</p>
      ${editor.render(name, errors)}
      <div id="shader-status" class="status" aria-live="polite">${this.#status(lab, usage.has(name))}</div>`;
  }

  render() {
    const { t } = this.#context;
    return html`<section class="shaders code-panel" aria-label=${t("shaders.shaders")}>
      ${this.#lab && this.#editor ? this.#body(this.#lab, this.#editor) : html`<p class="hint" role="status">${this.#failure}</p>`}
    </section>`;
  }
}

/**
 * Chooses the file that the panel shows first. An edited file is preferred. Otherwise it picks the
 * fragment shader in use whose source contains the word "light" most often.
 * @param {Lab} lab
 * @param {string[]} names
 * @param {Map<string, boolean>} usage
 */
function firstFile(lab, names, usage) {
  /** @param {string} name */
  const weight = (name) =>
    [name, ...includesOf(lab.textOf(name) ?? "")].map(lab.textOf).join().split("light").length;
  const drawn = names.filter((name) => name.endsWith(".frag") && usage.get(name));
  const edited = lab.problems[0]?.file ?? names.find((name) => lab.drafts.has(name));
  const [best = ""] = drawn.sort((a, b) => weight(b) - weight(a));
  // If the shader has no main() of its own, open the included file that has main().
  const parts = [best, ...includesOf(lab.textOf(best) ?? "")];
  return edited ?? parts.find((name) => lab.textOf(name)?.includes("void main")) ?? best;
}
