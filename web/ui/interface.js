/**
 * Renders the element's shadow root: the viewport, the buttons over it, the panels and messages.
 */
import { guard } from "lit/directives/guard.js";
import { html, nothing, render } from "lit/html.js";
import { validate } from "../element/apply-settings.js";
import { toSettings } from "../runtime/bindings/wasm.js";
import { progressWatchers } from "../runtime/download.js";
import { ENGLISH, loadLanguage, translated } from "../runtime/language.js";
import { loadPlacesFor } from "../runtime/place-files.js";
import { inWords } from "../runtime/user-text.js";
import { button, iconButton } from "./controls.js";
import { description, plainDescription } from "./description.js";
import { fallback, progressBar } from "./fallback.js";
import { FrameRate } from "./frame-rate.js";
import sheet from "./interface.css";
import { fieldMessage } from "./localised-input.js";
import { SidePanels } from "./side-panels.js";
import { guardSliders } from "./slider-touch.js";
import { StableLayout } from "./stable-layout.js";
import { timeBar } from "./time-bar.js";

/** @import { Request } from "../element/driver.js" */
/** @import { Player } from "../runtime/player.js" */
/** @import { Values } from "../runtime/types.js" */
/** @import { Context } from "./controls.js" */

/**
 * Laying out the panels takes as much CPU time as several frames. While time runs, the panels are
 * therefore refreshed only once in this many frames.
 */
const FOLLOW_FRAMES = 8;
/**
 * If frames are slow, or if only the hidden description has to follow them, the interface is
 * refreshed at the first frame after this long instead.
 */
const FOLLOW_MS = 1000;

/**
 * @typedef {object} Owner
 * @property {(request: Request) => Promise<Error | null>} request
 * @property {(files: (File | FileSystemEntry)[]) => void} load loads the reader's files, and shows any error
 * @property {(message: string) => void} report shows an error message, and sends the page an error
 *   event
 */

export class Interface {
  viewport = Object.assign(document.createElement("div"), { className: "viewport", tabIndex: 0 });
  message = "";
  isStarted = false;
  /** The language for an error that occurs before there is a Player. */
  language = "en";
  #host;
  #root;
  #owner;
  #stableLayout;
  /** Whether a pointer is down on the picture. */
  #isPressed = false;
  /** @type {Context | null} */
  #context = null;
  /** @type {SidePanels | null} */
  #panels = null;
  #isScheduled = false;
  /** Repeats the download that the message is about. @type {(() => void) | undefined} */
  #retry;
  #shown = { at: 0, time: 0, framesAgo: 0 };
  #rate = new FrameRate();
  #sizeSheet = new CSSStyleSheet();
  #spareWords = ENGLISH.words;
  /**
   * For each parameter, the download that the user's latest choice is waiting for.
   * @type {Record<string, Promise<unknown> | null>}
   */
  #awaited = {};

  /**
   * @param {HTMLElement} host
   * @param {Owner} owner
   */
  constructor(host, owner) {
    this.#host = host;
    this.#owner = owner;
    this.#root = host.attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet, this.#sizeSheet];
    this.#stableLayout = new StableLayout(this.#root);
    guardSliders(this.#root);
    this.viewport.setAttribute("role", "application");
    this.viewport.addEventListener("pointerdown", () => (this.#isPressed = true), {
      capture: true,
    });
    for (const type of ["pointerup", "pointercancel"]) {
      // Listen on the root, so that the viewport handles the event first. A click there may ask for
      // a panel, which can then open at once.
      this.#root.addEventListener(type, () => {
        this.#isPressed = false;
        if (this.#panels?.openPending()) this.#schedule();
      });
    }
    this.#render();
  }

  get context() {
    return this.#context;
  }

  get panelsLoaded() {
    return this.#panels?.loaded;
  }

  /**
   * Applies the attributes `width` and `height` as an iframe would. The page's CSS overrides them.
   */
  applySize() {
    const rules = ["width", "height"].map((side) => {
      const [, number, unit] =
        /^\s*(\d+(?:\.\d+)?)(%)?/.exec(this.#host.getAttribute(side) ?? "") ?? [];
      return number ? `${side}:${number}${unit ?? "px"};` : "";
    });
    this.#sizeSheet.replaceSync(`:host{${rules.join("")}}`);
  }

  /** @param {AbortSignal} signal removes the listeners when it is aborted */
  watch(signal) {
    const onProgress = () => this.isStarted && this.#schedule();
    progressWatchers.add(onProgress);
    signal.addEventListener("abort", () => {
      progressWatchers.delete(onProgress);
      removeEventListener("beforeunload", this.#askBeforeLeaving);
    });
    addEventListener("beforeprint", () => this.#render(), { signal });
    this.applySize();
    this.#schedule();
  }

  /** @param {BeforeUnloadEvent} event */
  #askBeforeLeaving = (event) => this.#context?.player.hasUnsavedWork && event.preventDefault();

  async #translateMessage() {
    this.#spareWords = (await loadLanguage(this.language).catch(() => ENGLISH)).words;
    this.#render();
  }

  /**
   * @param {Player | null} player
   * @param {boolean} [isSameScene] if true, the open panels are kept
   */
  show(player, isSameScene) {
    if (player && isSameScene && this.#context) {
      this.#context.player = player;
    } else {
      const more = player?.extension?.sheet ?? [];
      this.#root.adoptedStyleSheets = [...new Set(this.#root.adoptedStyleSheets.concat(more))];
      this.message = "";
      this.#context = player && this.#contextFor(player);
      this.#panels =
        this.#context &&
        new SidePanels(
          this.#context,
          this.#root,
          () => this.#render(),
          (message, retry) => (message || this.#retry) && this.showMessage(message, retry),
        );
    }
    this.#render();
  }

  /** @param {Player} player */
  #contextFor(player) {
    /** @type {Context} */
    const context = {
      player,
      editedField: null,
      focusedField: null,
      helpTexts: {},
      sharedParams: () => ({ ...context.player.params, ...this.#panels?.paramsToShare() }),
      t: (text) => inWords(text, context.player.language.words),
      act: (action) => context.player.change((view) => view.act(action)),
      choose: (name, text, label) => this.#choose(context, name, text, label),
      request: async (params, blobs) =>
        !(await this.#owner.request({ settings: toSettings(params), blobs })),
      load: this.#owner.load,
      dismiss: () => this.clearMessage(),
    };
    return context;
  }

  /**
   * @param {Context} context
   * @param {string} name
   * @param {string | null | (() => string)} text
   * @param {string} [label]
   * @param {boolean} [mayWait] whether to try again after loading the list of towns
   */
  #choose(context, name, text, label, mayWait = true) {
    const { player, t } = context;
    try {
      const value = typeof text === "function" ? text() : text;
      const isPlace = mayWait && (name === "observer" || name === "zone");
      const places = isPlace ? loadPlacesFor(() => validate(player.view, [[name, value]])) : null;
      this.#awaited[name] = places;
      if (places) {
        this.#chooseLater(context, name, value, places);
        return false;
      }
      player.change((view) => view.choose([name, value]));
      if (!player.assets.hasFailed) this.clearMessage();
      return true;
    } catch (error) {
      const fieldLabel = label ?? t(player.param(name)?.label ?? name);
      const { message } = /** @type {Error} */ (error);
      this.#owner.report(fieldMessage(message, fieldLabel, player.language));
      return false;
    }
  }

  /**
   * Makes a choice after a download, unless the parameter has been set in the meantime.
   * @param {Context} context
   * @param {string} name
   * @param {string | null} value
   * @param {Promise<unknown>} places
   */
  async #chooseLater(context, name, value, places) {
    if (context.editedField === name) context.editedField = null;
    await places;
    if (context === this.#context && this.#awaited[name] === places)
      this.#choose(context, name, value, undefined, false);
  }

  /**
   * @param {string} message
   * @param {() => void} [retry] is offered as a button
   */
  showMessage(message, retry) {
    this.message = message;
    this.#retry = retry;
    if (message && !this.#context) this.#translateMessage();
    this.#render();
  }

  clearMessage() {
    if (this.message) this.showMessage("");
  }

  /** @param {Values} changes */
  onChange(changes) {
    if ("observer" in changes) this.#awaited.observer = null;
    if ("fps" in changes || "speed" in changes) this.#rate = new FrameRate();
    const isFromPicture = this.#isPressed || this.#root.activeElement === this.viewport;
    const isChanged = this.#panels?.onChange(changes, isFromPicture);
    // Opening a panel shrinks the picture, so do not open any until the pointer is released.
    if (!this.#isPressed) this.#panels?.openPending();
    if (isChanged) this.#schedule();
  }

  onFrame() {
    const player = this.#context?.player;
    if (!player) return;
    const now = performance.now();
    const hasControls = /** @type {string[]} */ (player.params.controls).length > 0;
    const isDue =
      (hasControls && ++this.#shown.framesAgo >= FOLLOW_FRAMES) ||
      now - this.#shown.at >= FOLLOW_MS;
    if (isDue && shownTime(player) !== this.#shown.time) this.#render();
    if (player.stats.frames === 1 || (player.params.fps && this.#rate.count(now))) this.#schedule();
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
    const player = context?.player;
    const t = context?.t ?? ((/** @type {string} */ id) => this.#spareWords[id]);
    const controls = /** @type {string[]} */ (player?.params.controls ?? []);
    const isStill = player?.params.speed === 0;
    const hasFailed = player ? player.isBroken : this.message !== "";
    const hasPicture = !!player?.stats.frames && !hasFailed;
    const time = player ? shownTime(player) : 0;
    this.#shown = { at: performance.now(), time, framesAgo: 0 };
    const hasUnsavedWork = player?.hasUnsavedWork && this.#host.isConnected;
    // Listen only while there is unsaved work, because some browsers keep a page with a
    // `beforeunload` listener out of their back/forward cache.
    (hasUnsavedWork ? addEventListener : removeEventListener)(
      "beforeunload",
      this.#askBeforeLeaving,
    );
    const isBusy = String(this.isStarted && !hasPicture && !hasFailed);
    if (this.viewport.ariaBusy !== isBusy) this.viewport.setAttribute("aria-busy", isBusy);
    this.viewport.classList.toggle("fixed", !!player?.isLocked("camera"));
    const label = t(player?.description.label ?? "Tellurion");
    if (this.viewport.ariaLabel !== label) this.viewport.setAttribute("aria-label", label);

    const retryAssets = () => this.#owner.request({ settings: [] });
    const retry = this.#retry ?? (player?.assets.hasFailed && retryAssets);
    const message = html`<div class="message" role="alert"><p>${translated(this.message, player?.language.words ?? this.#spareWords)}</p>
      ${retry ? button(t("ui.try-again"), retry) : nothing}
      ${player ? iconButton("close", t("ui.dismiss"), () => this.clearMessage()) : nothing}</div>`;
    const frameRate = html`<div class="frame-rate">${isStill ? t("ui.paused") : this.#rate.text}</div>`;
    const bar =
      context && controls.includes("time") ? timeBar(context, this.#panels?.revision) : nothing;
    const frame = html`<div class="frame ${player?.params.theme ?? "dark"}" lang=${player?.language.tag ?? "en"}
        @keydown=${stopKeyPropagation} @dragover=${acceptFiles} @drop=${this.#onDrop} @paste=${this.#onPaste}>
      <div class="picture ${hasPicture ? "" : "empty"}">
        ${this.viewport}
        ${hasFailed && this.#host.isConnected ? fallback(this.#host) : nothing}
        ${this.isStarted ? progressBar(t) : nothing}
        ${context && controls.length > 0 ? this.#tools(context) : nothing}
        ${context && player?.extension?.overlay?.(context)}
        ${player?.params.fps ? frameRate : nothing}
        ${hasUnsavedWork ? html`<div class="unsaved" role="note">${t("ui.unsaved-edits")}</div>` : nothing}
        ${this.message ? message : nothing}
      </div>
      ${context && !player?.isOpening ? (player?.extension?.description ?? description)(context) : plainDescription(this.#host)}
      ${(context && player?.extension?.bars?.(context, bar)) ?? bar}
      ${this.#panels?.panels()}
    </div>`;
    this.#stableLayout.during(() => render(frame, this.#root));
    this.#panels?.rendered();
  }

  /** @param {DragEvent} event */
  #onDrop = (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    this.viewport.focus({ preventScroll: true });
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    const folders = items
      .map((item) => item.webkitGetAsEntry())
      .map((entry) => entry?.isDirectory && entry);
    this.#owner.load([...files].map((file, i) => folders[i] || file));
  };

  /**
   * Loads files, or lines of text, that are pasted anywhere except into a field.
   * @param {ClipboardEvent} event
   */
  #onPaste = ({ clipboardData, target }) => {
    const isField = /** @type {Element} */ (target).matches("input, textarea");
    const text = clipboardData?.getData("text") ?? "";
    const files =
      text.includes("\n") || /^[[{]/.test(text)
        ? [new File([text], "pasted.txt")]
        : [...(clipboardData?.files ?? [])];
    if (!isField && files.length > 0) this.#owner.load(files);
  };

  /** @param {Context} context */
  #tools({ player, t, act }) {
    const enlarge = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.#host.requestFullscreen();
    return guard(
      [this.#panels, this.#panels?.revision, player.language],
      () => html`<div class="tools">
        ${player.isLocked("camera") ? nothing : iconButton("home", t("ui.reset-the-camera"), () => act("reset-camera"))}
        ${document.fullscreenEnabled ? iconButton("enlarge", t("ui.full-screen"), enlarge) : nothing}
        ${this.#panels?.buttons()}
      </div>`,
    );
  }
}

/** Returns the frame's time, rounded as the panels show it. @param {Player} player */
const shownTime = ({ hasDates, view }) => (hasDates ? Math.floor(view.frameTime) : view.frameTime);

/**
 * Stops keys that are typed into a control from triggering the page's shortcuts.
 * @param {KeyboardEvent} event
 */
function stopKeyPropagation(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.matches("input, select, textarea") || event.key === " ") event.stopPropagation();
}

/** @param {DragEvent} event */
function acceptFiles(event) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}
