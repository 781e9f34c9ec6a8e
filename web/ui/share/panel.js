/** The Share panel (dist/share.js): links, embed snippets and the single-file export. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { checkedFile, distFolder } from "../../runtime/files.js";
import { packText } from "../../runtime/link-text.js";
import { button, checkbox, inputOf } from "../controls.js";
import { Downloads } from "./downloads.js";
import { onSingleClick, saveAs } from "./save.js";
import { blobsOf, paramsToShare } from "./setup.js";
import { singleFile } from "./single-file.js";
import { changedParams, folderOf, iframe, isLocal, link, scriptAndElement } from "./snippets.js";

/** @import { Context } from "../controls.js" */
/** @import { Pair } from "./snippets.js" */

export { default as sheet } from "./panel.css";
export { picture } from "./picture.js";
export { setupOf } from "./setup.js";
export { table } from "./table.js";

const [LOWEST, HIGHEST] = [280, 2000];
/** Some mail programs and learning platforms cut off a link after this many characters. */
const LONG_LINK = 4000;

/**
 * A sandboxed frame has no storage, and throws at any use of it.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export class Panel {
  #context;
  #update;
  #downloads;
  #address;
  #height = 480;
  #isPacking = false;
  /** The file's text that is being packed for a link. @type {string | undefined} */
  #textToPack;
  /** The file's text as a link holds it. @type {{text: string, packed: string} | undefined} */
  #linkText;
  /**
   * The options that the user has chosen for the shared widget. A null option is copied from this
   * widget.
   */
  #choices = {
    isLive: /** @type {boolean | null} */ (null),
    controls: /** @type {string[] | null} */ (null),
  };
  /**
   * The label of the last button pressed, and the outcome to show beside it.
   * @type {[string, string]}
   */
  #outcome = ["", ""];

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#update = update;
    this.#downloads = new Downloads(context, update);
    this.#address =
      withStorage((storage) => storage.getItem(this.#addressKey)) ?? distFolder() ?? "";
  }

  /** The base URL is remembered for each copy of Tellurion, because each may be published elsewhere. */
  get #addressKey() {
    return `tellurion-base-url:${distFolder() ?? ""}`;
  }

  get #isLive() {
    return this.#choices.isLive ?? this.#context.player.isLive;
  }

  get #controls() {
    return this.#choices.controls ?? /** @type {string[]} */ (this.#context.player.params.controls);
  }

  /** Returns the settings that reproduce the current view. */
  #pairs() {
    const { description, defaults } = this.#context.player;
    const params = { ...paramsToShare(this.#context, this.#isLive), controls: this.#controls };
    return changedParams(description, params, defaults);
  }

  /** Packs the file's text, if a link is to hold it. Returns whether the snippets can be shown. */
  #packText() {
    const text = this.#context.player.extension?.sharedText ?? undefined;
    if (text === undefined) this.#linkText = undefined;
    else if (text !== this.#textToPack) {
      packText(text).then((packed) => {
        if (text !== this.#textToPack) return;
        this.#linkText = { text, packed };
        this.#update();
      });
    }
    this.#textToPack = text;
    return text === undefined || !!this.#linkText;
  }

  /** @returns {Pair[]} */
  #linkPairs() {
    const { player } = this.#context;
    const losesNodes = player.files.get("src")?.url === null && !this.#linkText;
    return this.#pairs().flatMap(([name, text]) => {
      if (name === "src" && this.#linkText) return [];
      if (losesNodes && player.param(name)?.type === "node") return [];
      const file = player.files.get(name);
      if (!file) return [[name, text]];
      return file.url ? [[name, file.url]] : [];
    });
  }

  /** @param {string | null} folder */
  #warnings(folder) {
    const { player, t } = this.#context;
    const warnings = [...player.files.values()].flatMap(({ param, name, url, isDerived }) => {
      if (isDerived) return [];
      // A text in a link has no folder, so it can name its pictures only by whole URLs.
      const holdsText = this.#textToPack !== undefined;
      if (holdsText && param === "src") return [];
      if (!url || (holdsText && !URL.canParse(name)))
        return t("share.link-lacks-file").replace("{}", () => name);
      return url.includes(":") && isLocal(url)
        ? t("share.unreachable-file").replace("{}", () => url)
        : [];
    });
    if (player.shaders.lab?.saved()) warnings.push(t("share.link-lacks-shaders"));
    const length = this.#linkText?.packed.length ?? 0;
    if (length > LONG_LINK) warnings.push(t("share.long-link"));
    if (!folder) {
      warnings.unshift(t("share.needs-base-url"));
    } else if (isLocal(folder)) {
      warnings.unshift(t("share.local-address"));
    } else if (folder.startsWith("http:")) {
      warnings.unshift(t("share.insecure-address"));
    }
    return warnings.map((text) => html`<p class="warning">${text}</p>`);
  }

  /**
   * @param {string} label
   * @param {string} outcome
   */
  #report(label, outcome) {
    this.#outcome = [label, outcome];
    this.#update();
  }

  /** @param {string} label */
  #outcomeOf(label) {
    return html`<span class="outcome" aria-live="polite">${this.#outcome[0] === label ? this.#outcome[1] : ""}</span>`;
  }

  /**
   * @param {string} label
   * @param {number} rows
   * @param {() => string} make returns the snippet's text; it is called again when the user presses
   *   Copy, because the scene's time may have advanced
   */
  #snippet(label, rows, make) {
    const { t } = this.#context;
    /** @param {Event} event */
    const copy = async (event) => {
      const area = /** @type {HTMLTextAreaElement} */ (
        inputOf(event).closest(".snippet")?.querySelector("textarea")
      );
      area.value = make();
      area.select();
      // An iframe without permission for the Clipboard API can still use execCommand.
      const copied = await (navigator.clipboard?.writeText(area.value) ?? Promise.reject()).then(
        () => true,
        () => document.execCommand("copy"),
      );
      this.#report(label, t(copied ? "share.copied" : "share.press-ctrl-c"));
    };
    return html`<div class="snippet">
      <div class="row"><span>${t(label)}</span>${this.#outcomeOf(label)}
        <button aria-label="${t("share.copy")}: ${t(label)}" @click=${copy}>${t("share.copy")}</button></div>
      <textarea readonly rows=${rows} aria-label=${t(label)} .value=${live(make())}></textarea>
    </div>`;
  }

  async #save() {
    const { player, t } = this.#context;
    const { name, label } = player.description;
    const { tag } = player.language;
    if (this.#isPacking) return;
    // A saved page runs a figure's shaders without asking, so the reader must agree to them first.
    if (player.extension?.needsConsent) return this.#report("file", t("share.needs-consent"));
    this.#isPacking = true;
    this.#report("file", t("share.packing"));
    try {
      const page = await singleFile({
        pairs: this.#pairs(),
        title: t(label),
        language: tag,
        userFiles: await blobsOf([...player.files.values()]),
        shaderEdits: player.shaders.lab?.saved(),
        read: checkedFile,
      });
      saveAs(new Blob([page], { type: "text/html" }), `tellurion-${name}.html`);
      player.markSaved();
      const megabytes = (page.length / 1e6).toLocaleString(tag, { maximumFractionDigits: 1 });
      this.#report("file", `${megabytes} MB`);
    } catch (error) {
      this.#report("file", /** @type {Error} */ (error).message);
    }
    this.#isPacking = false;
  }

  #shaderWarning() {
    const { player, t } = this.#context;
    const [problem] = player.shaders.lab?.problems ?? [];
    if (player.extension?.problem) return html`<p class="warning">${t("share.text-has-error")}</p>`;
    const text = t("share.shader-has-error");
    return problem
      ? html`<p class="warning">${text.replace("{}", () => problem.file)}</p>`
      : nothing;
  }

  /** @param {() => void} edit */
  #change(edit) {
    edit();
    this.#report("", "");
  }

  #readerChoices() {
    const { player, t } = this.#context;
    const options = player.param("controls")?.options ?? [];
    /** @type {(name: string, isOn: boolean) => void} */
    const choose = (name, isOn) =>
      this.#change(() => {
        this.#choices.controls = options
          .map((o) => o.name)
          .filter((n) => (n === name ? isOn : this.#controls.includes(n)));
      });
    const start = (/** @type {boolean} */ isOn) =>
      this.#change(() => {
        this.#choices.isLive = isOn;
      });
    return html`<div class="list" role="group" aria-label=${t("share.controls-for-readers")}>
        <p class="hint">${t("share.controls-for-readers")}</p>
        ${options.map(({ name, label }) => checkbox(t(label), this.#controls.includes(name), (isOn) => choose(name, isOn)))}
      </div>
      ${player.hasDates && !player.isLocked("time") ? checkbox(t("share.start-now"), this.#isLive, start) : nothing}`;
  }

  /** @param {string} folder */
  #snippets(folder) {
    const { player, t } = this.#context;
    const url = () => link(folder, this.#linkPairs(), this.#linkText?.packed);
    const hasPlace = player.description.params.some((param) => param.isPlace);
    /** @param {Event} event */
    const setHeight = (event) =>
      this.#change(() => {
        const height = Math.round(+inputOf(event).value) || this.#height;
        this.#height = Math.min(Math.max(height, LOWEST), HIGHEST);
        inputOf(event).value = String(this.#height);
      });
    return html`${this.#snippet("share.link", 3, url)}
      <label class="row"><span>${t("share.height")}</span>
        <input type="number" min=${LOWEST} max=${HIGHEST} step="20" .value=${String(this.#height)} @change=${setHeight}> px</label>
      ${this.#snippet("share.iframe", 4, () => iframe(url(), t(player.description.label), this.#height, hasPlace))}
      ${player.extension?.needsConsent ? nothing : this.#snippet("share.script-and-element", 4, () => scriptAndElement(folder, this.#linkPairs(), this.#height, this.#linkText))}`;
  }

  #commands() {
    const quote = (/** @type {string} */ text) =>
      /^[\w.,:/+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
    const [[, scene], ...pairs] = this.#pairs();
    const flags = pairs.map(([name, text]) => {
      const file = this.#context.player.files.get(name);
      const url = file?.url === document.baseURI || file?.isEdit ? null : file?.url;
      return ` --${name === "out" ? "input.out" : name} ${quote(url ?? text)}`;
    });
    return `tellurion-site single ${scene} --out ${scene}.html${flags.join("")}`;
  }

  /** The command reads a file, so a text that exists only in this page has to be saved first. */
  #saveFirst() {
    const { player, t } = this.#context;
    const { nameToSave: name, sharedText: text } = player.extension ?? {};
    if (!name) return nothing;
    const save = () => saveAs(new Blob([text ?? ""]), name);
    return html`<p class="warning">${t("share.save-text-first")}</p>
      <div class="row">${button(
        t("share.save-text").replace("{}", () => name),
        onSingleClick(save),
      )}</div>`;
  }

  /** The panel is not redrawn as time runs, so that its text can be selected. */
  followsTime = false;

  render() {
    const { t } = this.#context;
    const folder = folderOf(this.#address);
    const isPacked = this.#packText();
    /** @param {Event} event */
    const setAddress = (event) =>
      this.#change(() => {
        this.#address = inputOf(event).value;
        withStorage((storage) =>
          folderOf(this.#address)
            ? storage.setItem(this.#addressKey, this.#address)
            : storage.removeItem(this.#addressKey),
        );
      });
    return html`<details open class="share"><summary>${t("share.share")}</summary>
      ${this.#readerChoices()}
      <div class="row"><button class="main" @click=${onSingleClick(() => this.#save())}>${t("share.save-single-file")}</button>${this.#outcomeOf("file")}</div>
      ${this.#shaderWarning()}
      <p class="hint">${t("share.single-file-hint")}</p>
      ${top === self ? nothing : html`<p class="hint">${t("share.blocked-download-hint")}</p>`}
      <div class="downloads">${this.#downloads.render()}</div>
      <label class="address">${t("share.public-base-url-tellurion")}
        <input type="text" inputmode="url" placeholder="https://example.edu/tellurion/" spellcheck="false" .value=${this.#address} @input=${setAddress}></label>
      <div aria-live="polite">${this.#warnings(folder)}</div>
      ${folder && isPacked ? this.#snippets(folder) : nothing}
      ${this.#snippet("share.npm-package", 3, () => this.#commands())}
      ${this.#saveFirst()}
    </details>`;
  }
}
