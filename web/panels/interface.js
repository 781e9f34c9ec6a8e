/** Everything in the element's shadow root: the stage, the tools over it, the side, the message. */
import { guard } from "lit/directives/guard.js";
import { html, nothing, render } from "lit/html.js";
import { toSettings } from "../bindings/wasm.js";
import { progressWatchers } from "../engine/download.js";
import { english, loadLanguage, translated } from "../engine/language.js";
import { description } from "./description.js";
import { FrameRate } from "./frame-rate.js";
import styles from "./interface.css";
import { iconButton } from "./parts.js";
import { Side } from "./side.js";
import { progressBar, standIn } from "./stand-in.js";
import { timeBar } from "./time-bar.js";

/** @import { Request } from "../element/driver.js" */
/** @import { Figure } from "../engine/figure.js" */
/** @import { Values } from "../types.js" */
/** @import { Context } from "./parts.js" */

/**
 * Laying out the panels costs several frames' worth of CPU. While time runs they follow it every
 * so many frames or, where frames are slow, once in so many milliseconds.
 */
const FOLLOW_FRAMES = 8;
const FOLLOW_MS = 1000;
const POSTER_DELAY_MS = 3000;

/** @type {CSSStyleSheet | undefined} */
let sheet;

export class Interface {
  stage = Object.assign(document.createElement("div"), { className: "stage", tabIndex: 0 });
  message = "";
  isStarted = false;
  #host;
  #root;
  #request;
  /** @type {Context | null} */
  #context = null;
  /** @type {Side | null} */
  #side = null;
  #isScheduled = false;
  #isWaiting = false;
  #shown = { at: 0, time: 0, framesAgo: 0 };
  #rate = new FrameRate();
  #sizeSheet = new CSSStyleSheet();
  /** For the message of a widget that never got as far as a figure. */
  #spareWords = english;

  /**
   * @param {HTMLElement & {load(files: Iterable<File>): Promise<void>}} host
   * @param {(request: Request) => Promise<Error | null>} request
   */
  constructor(host, request) {
    this.#host = host;
    this.#request = request;
    this.#root = host.attachShadow({ mode: "open" });
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(styles);
    }
    this.#root.adoptedStyleSheets = [sheet, this.#sizeSheet];
    this.stage.setAttribute("role", "application");
    this.#render();
  }

  /** The attributes `width` and `height`, as an iframe takes them. A page's CSS goes over them. */
  applySize() {
    const rules = ["width", "height"].map((side) => {
      const [, number, unit] =
        /^\s*(\d+(?:\.\d+)?)(%)?/.exec(this.#host.getAttribute(side) ?? "") ?? [];
      return number ? `${side}:${number}${unit ?? "px"};` : "";
    });
    this.#sizeSheet.replaceSync(`:host{${rules.join("")}}`);
  }

  /** @param {AbortSignal} signal ends the watch */
  watch(signal) {
    const onProgress = () => this.isStarted && this.#schedule();
    progressWatchers.add(onProgress);
    const timer = setTimeout(() => {
      this.#isWaiting = !this.isStarted;
      this.#schedule();
    }, POSTER_DELAY_MS);
    signal.addEventListener("abort", () => {
      progressWatchers.delete(onProgress);
      clearTimeout(timer);
    });
    this.applySize();
    this.#schedule();
  }

  /** @param {string} lang */
  async translateMessage(lang) {
    this.#spareWords = (await loadLanguage(lang).catch(() => null))?.words ?? english;
    this.#render();
  }

  /**
   * @param {Figure | null} figure
   * @param {boolean} [isSameScene] the panels then stay as they are
   */
  show(figure, isSameScene) {
    if (figure && isSameScene && this.#context) {
      this.#context.figure = figure;
    } else {
      const more = figure?.loader?.sheet ?? [];
      this.#root.adoptedStyleSheets = [...new Set(this.#root.adoptedStyleSheets.concat(more))];
      this.message = "";
      this.#context = figure && this.#contextFor(figure);
      this.#side =
        this.#context &&
        new Side(this.#context, this.#root, (error) => {
          if (error) this.message = error.message;
          this.#render();
        });
    }
    this.#render();
  }

  /** @param {Figure} figure */
  #contextFor(figure) {
    /** @type {Context} */
    const context = {
      figure,
      editing: null,
      t: (text) => context.figure.language.words[text] ?? text,
      act: (action) => context.figure.change((view) => view.act(action)),
      choose: (name, text) => this.#choose(context.figure, name, text),
      request: async (params, blobs) =>
        !(await this.#request({ settings: toSettings(params), blobs })),
      load: (files) => this.#host.load(files).catch(() => {}), // the message is shown
      dismiss: () => this.clearMessage(),
    };
    return context;
  }

  /**
   * @param {Figure} figure
   * @param {string} name
   * @param {string | null} text
   */
  #choose(figure, name, text) {
    try {
      figure.change((view) => view.choose([name, text]));
      this.clearMessage();
      return true;
    } catch {
      this.#request({ settings: [[name, text]] }); // to fail the way that any bad setting does
      return false;
    }
  }

  /** @param {string} message */
  showMessage(message) {
    this.message = message;
    this.#render();
  }

  clearMessage() {
    if (this.message) this.showMessage("");
  }

  /** @param {Values} changes */
  onChange(changes) {
    if ("fps" in changes || "speed" in changes) this.#rate = new FrameRate();
    if (this.#side?.onChange(changes, this.#root.activeElement === this.stage)) this.#schedule();
  }

  onFrame() {
    const figure = this.#context?.figure;
    if (!figure) return;
    const now = performance.now();
    const isDue = ++this.#shown.framesAgo >= FOLLOW_FRAMES || now - this.#shown.at >= FOLLOW_MS;
    if (isDue && shownTime(figure) !== this.#shown.time) this.#render();
    if (figure.stats.frames === 1 || (figure.params.fps && this.#rate.count(now))) this.#schedule();
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      this.#isScheduled = false;
      this.#render();
    });
  }

  #render() {
    const context = this.#context;
    const figure = context?.figure;
    const t = context?.t ?? String;
    const controls = /** @type {string[]} */ (figure?.params.controls ?? []);
    const isStill = figure?.params.speed === 0;
    const hasFailed = figure ? figure.isBroken : this.message !== "";
    const hasPicture = !!figure?.stats.frames && !hasFailed;
    this.#shown = {
      at: performance.now(),
      time: figure ? shownTime(figure) : 0,
      framesAgo: 0,
    };
    const label = t(figure?.description.label ?? "Tellurion");
    if (this.stage.ariaLabel !== label) this.stage.setAttribute("aria-label", label);

    const message = html`<div class="message" role="alert"><p>${translated(this.message, figure?.language.words ?? this.#spareWords)}</p>
      ${figure ? iconButton("close", t("Dismiss"), () => this.clearMessage()) : nothing}</div>`;
    const frameRate = html`<div class="frame-rate">${isStill ? t("Paused") : this.#rate.text}</div>`;
    const frame = html`<div class="frame ${figure?.params.theme ?? "dark"}" lang=${figure?.language.tag ?? "en"}
        @keydown=${keepKeys} @dragover=${acceptFiles} @drop=${this.#onDrop} @paste=${this.#onPaste}>
      <div class="picture">
        ${this.stage}
        ${hasPicture || !this.#host.isConnected ? nothing : standIn(this.#host, hasFailed, this.#isWaiting)}
        ${this.isStarted ? progressBar(t) : nothing}
        ${context && controls.length > 0 ? this.#tools(context) : nothing}
        ${context && figure?.loader?.overlay?.(context)}
        ${figure?.params.fps ? frameRate : nothing}
        ${this.message ? message : nothing}
      </div>
      ${context ? description(context) : nothing}
      ${context && controls.includes("time") ? timeBar(context, this.#side?.edition) : nothing}
      ${this.#side?.panels()}
    </div>`;
    render(frame, this.#root);
    this.#side?.rendered();
  }

  /** @param {DragEvent} event */
  #onDrop = (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    this.stage.focus({ preventScroll: true });
    this.#host.load(files).catch(() => {}); // the message is shown
  };

  /** Files, or lines of text, pasted anywhere but into a field. @param {ClipboardEvent} event */
  #onPaste = ({ clipboardData, target }) => {
    const isField = /** @type {Element} */ (target).matches("input, textarea");
    const text = clipboardData?.getData("text") ?? "";
    const files =
      text.includes("\n") || /^[[{]/.test(text)
        ? [new File([text], "pasted.txt")]
        : [...(clipboardData?.files ?? [])];
    if (!isField && files.length > 0) this.#host.load(files).catch(() => {});
  };

  /** @param {Context} context */
  #tools({ figure, t, act }) {
    const enlarge = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.#host.requestFullscreen();
    return guard(
      [this.#side, this.#side?.edition, figure.language],
      () => html`<div class="tools">
        ${iconButton("home", t("Reset the camera"), () => act("reset-camera"))}
        ${document.fullscreenEnabled ? iconButton("enlarge", t("Full screen"), enlarge) : nothing}
        ${this.#side?.buttons()}
      </div>`,
    );
  }
}

/** As finely as the panels show it. @param {Figure} figure */
const shownTime = ({ hasDates, view }) => (hasDates ? Math.floor(view.time) : view.time);

/** Keys meant for a control must not reach a page that has shortcuts. @param {KeyboardEvent} event */
function keepKeys(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.matches("input, select, textarea") || event.key === " ") event.stopPropagation();
}

/** @param {DragEvent} event */
function acceptFiles(event) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}
