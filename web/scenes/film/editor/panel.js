/**
 * The camera editor panel of the scene `film` (dist/editor.js). It loads when it is first opened.
 */
import { html, nothing } from "lit/html.js";
import { Curves } from "./curves.js";
import { Editing } from "./editing.js";
import { Fields, shown } from "./fields.js";
import { watchHandles } from "./handles.js";
import { COLUMNS } from "./keys.js";
import { TimeAxis } from "./time-axis.js";
import { Timeline } from "./timeline.js";
import { fileTools, group, keyTools, tool, viewTools } from "./toolbar.js";

/** @import { Context } from "../../../ui/controls.js" */

export { default as sheet } from "./panel.css";

/** In a widget shorter than this, in CSS pixels, the curves start hidden. */
const TALL = 600;
/**
 * The curves and the fields can both be shown if the widget is at least SIDE_BY_SIDE wide or at
 * least STACKED tall, in CSS pixels.
 */
const [SIDE_BY_SIDE, STACKED] = [980, 1050];
/**
 * How far Shift plus an arrow key pans the camera. The amount equals the step by which the arrow
 * key alone orbits the camera in src/view/input.c.
 * @type {Record<string, number[]>}
 */
const PANS = {
  ArrowLeft: [0.08, 0],
  ArrowRight: [-0.08, 0],
  ArrowUp: [0, -0.08],
  ArrowDown: [0, 0.08],
};

export class Panel {
  followsTime = true;
  isWide = true;
  #context;
  /** Whether the `key` parameter was already set when the editor was first opened. */
  #hadKey;
  #editing;
  #axis = new TimeAxis();
  #timeline;
  #curves;
  #fields;
  #shows = { timeline: true, curves: true, fields: true };
  /**
   * Aborting this controller removes the editor's listeners. It is null while the editor is closed.
   * @type {AbortController | null}
   */
  #watch = null;
  /** Whether the path is drawn only because the editor is open. */
  #drawsPath = false;
  #wasOpen = false;
  /** Whether the widget is too small to show the curves and the fields at the same time. */
  #fitsOnlyOne = false;

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#editing = new Editing(context, update);
    this.#timeline = new Timeline(this.#editing, this.#axis);
    this.#curves = new Curves(this.#editing, this.#axis);
    this.#fields = new Fields(this.#editing);
    this.#hadKey = context.player.params.key !== null;
  }

  /**
   * Records changes of the path even while the editor is closed, so that undo can restore a path
   * that was replaced.
   */
  onChange() {
    if (!this.#watch)
      queueMicrotask(() => this.#context.player.isDestroyed || this.#editing.follow());
  }

  /**
   * Overrides the parameters that only the editor has set (the selected key and the display of the
   * path), so that shared links do not include them.
   */
  paramsToShare() {
    return {
      ...(!this.#hadKey && { key: null }),
      ...(this.#drawsPath && this.#watch && { show: this.#editing.shownBesidesPath }),
    };
  }

  /** @param {ShadowRoot} root */
  rendered(root) {
    const tracks = root.querySelector(".path-editor .tracks");
    if (!!tracks === !!this.#watch) return;
    this.#watch?.abort();
    this.#watch = tracks && new AbortController();
    if (tracks && this.#watch) this.#open(root, tracks, this.#watch.signal);
    // Changing a parameter starts a new render, so wait until the current render has finished.
    queueMicrotask(() => {
      if (this.#context.player.isDestroyed) return;
      if (tracks) this.#drawsPath = !this.#editing.showsPath;
      if (this.#drawsPath) this.#editing.showPath(!!tracks);
      if (tracks) this.#editing.update();
    });
  }

  /**
   * @param {ShadowRoot} root
   * @param {Element} tracks
   * @param {AbortSignal} signal
   */
  #open(root, tracks, signal) {
    const viewport = /** @type {HTMLElement} */ (root.querySelector(".viewport"));
    watchHandles(viewport, this.#context, this.#editing, signal);
    /** @param {Event} event */
    const onKey = (event) => this.#onKey(/** @type {KeyboardEvent} */ (event), viewport);
    root.addEventListener("keydown", onKey, { capture: true, signal });
    const gauge = /** @type {Element} */ (tracks.querySelector(".gauge"));
    // A ResizeObserver does not report until after the first frame, so measure the width once now.
    if (gauge.clientWidth > 0) this.#fit(root.host, gauge.clientWidth);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      // The widget has opened another scene, which has removed this panel.
      if (this.#context.player.isDestroyed) return this.#watch?.abort();
      this.#fit(root.host, contentRect.width);
      requestAnimationFrame(() => signal.aborted || this.#editing.update());
    });
    observer.observe(gauge);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {Element} widget
   * @param {number} trackWidth
   */
  #fit({ clientWidth, clientHeight }, trackWidth) {
    const shows = this.#shows;
    this.#axis.width = Math.max(trackWidth, 64);
    this.#fitsOnlyOne = clientWidth < SIDE_BY_SIDE && clientHeight < STACKED;
    if (this.#fitsOnlyOne && shows.fields) shows.curves = false;
    if (this.#wasOpen) return;
    this.#wasOpen = true;
    shows.curves &&= clientHeight >= TALL;
    this.#axis.zoomToFit(this.#editing.keys.length);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLElement} viewport
   */
  #onKey(event, viewport) {
    const editing = this.#editing;
    const target = /** @type {Element} */ (event.target);
    const isInEditor = target.closest(".path-editor") !== null;
    const isText = target.matches("input[type=text], textarea, select, [contenteditable]");
    const key = event.key.toLowerCase();
    /** @type {Record<string, () => unknown>} */
    let actions = {};
    if (event.ctrlKey || event.metaKey) {
      if (!isText || (isInEditor && this.#fields.typing < 0))
        actions = { z: () => editing.go(event.shiftKey ? 1 : -1), y: () => editing.go(1) };
    } else if (target === viewport && event.shiftKey && PANS[event.key]) {
      actions[key] = () =>
        this.#context.player.change((view) => view.input("pan", ...PANS[event.key]));
    } else if (!isText && (isInEditor || target.closest(".picture, .time-bar"))) {
      actions = {
        k: () => editing.addKey(),
        c: () => editing.addCut(),
        delete: () => editing.remove(),
        backspace: () => editing.remove(),
        pageup: () => editing.step(-1),
        pagedown: () => editing.step(1),
      };
    }
    if (!actions[key] || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key]();
  }

  #foldTools() {
    const { t } = this.#context;
    /** @param {"timeline" | "curves" | "fields"} name */
    const fold = (name) => {
      const act = () => {
        const shows = this.#shows;
        shows[name] = !shows[name];
        if (this.#fitsOnlyOne && shows.curves && shows.fields)
          shows[name === "curves" ? "fields" : "curves"] = false;
        this.#editing.update();
      };
      return tool(t, name, act, { isPressed: this.#shows[name] });
    };
    return group(t("editor.panels"), fold("timeline"), fold("curves"), fold("fields"));
  }

  #zoomTools() {
    const { t } = this.#context;
    const axis = this.#axis;
    const zoom = (/** @type {number} */ factor) => () => {
      axis.zoom(factor);
      this.#editing.update();
    };
    return group(
      t("editor.zoom"),
      tool(t, "farther", zoom(2), { isIdle: !axis.isZoomed }),
      tool(t, "closer", zoom(0.5)),
      tool(t, "whole", zoom(1e30), { isIdle: !axis.isZoomed }),
    );
  }

  /**
   * Returns a text for screen readers that gives the selected key's number and its values in these
   * columns.
   * @param {number[]} columns
   */
  #describe(...columns) {
    const { t, player } = this.#context;
    const { keys, selected } = this.#editing;
    if (selected < 0) return t("editor.no-key-selected");
    const parts = columns.map(
      (column) =>
        `${t(COLUMNS[column].label)} ${shown(keys[selected], column, player.language.tag)} ${COLUMNS[column].unit}`,
    );
    return [`${t("editor.key")} ${selected + 1}`, ...parts].join(", ");
  }

  render() {
    const context = this.#context;
    const editing = this.#editing;
    if (!editing.follow()) return nothing;
    this.#axis.follow(editing.keys, editing.time);
    const shows = this.#shows;
    const { text, isError } = editing.note;
    return html`<section class="path-editor screen-only" aria-label=${context.t("editor.camera-editor")}>
      <p class="note ${text ? "shown" : ""} ${isError ? "error" : ""}" role="status">${text || nothing}</p>
      <div class="editor-tools">${keyTools(context, editing)}${viewTools(context, editing)}${fileTools(context, editing)}${this.#foldTools()}</div>
      <div class="editor-body">
        <div class="tracks"><div class="gauge"></div>
          ${shows.timeline ? [this.#zoomTools(), this.#timeline.render(context, this.#describe(0))] : nothing}
          ${shows.curves ? [this.#curves.chooser(context), this.#curves.render(context, this.#describe(0, this.#curves.column))] : nothing}
        </div>
        ${shows.fields ? this.#fields.render(context) : nothing}
      </div>
    </section>`;
  }
}
