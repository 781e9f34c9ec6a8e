/**
 * Extends the player for the scene `figure`. It connects the player's hooks to the loader, the
 * editor's draft, and the bars and panels of this scene.
 */
import { html, nothing } from "lit/html.js";
import { toSettings } from "../../runtime/bindings/wasm.js";
import { consentQuestion } from "./consent-question.js";
import { Draft, setAside } from "./draft.js";
import { Editing } from "./editing.js";
import sheet from "./figure.css";
import { inputBar } from "./inputs.js";
import { FigureLoader } from "./loader.js";
import { description, readouts, shownPlots } from "./readouts.js";
import { hasNewInlineText, supplySource } from "./sources.js";
import { givenParams, noteRequest, resetInputs } from "./values.js";

/** @import { Call } from "../../element/calls.js" */
/** @import { View } from "../../runtime/bindings/view.js" */
/** @import { Listener, Player } from "../../runtime/player.js" */
/** @import { Arrival, Description, Setting } from "../../runtime/types.js" */
/** @import { Context } from "../../ui/controls.js" */
/** @import { Source } from "./draft.js" */

export class SceneExtension {
  sheet = sheet;
  readouts = readouts;
  description = description;
  #player;
  #listener;
  #draft;
  #scriptObserver;
  #loader;
  /** Whether the previous figure had read-outs or plots, or null before the first figure. */
  #hadOutputs = /** @type {boolean | null} */ (null);

  /**
   * Runs for each of a widget's calls before it is validated, also before there is a player.
   * @param {Call} call
   * @param {Listener} listener
   * @param {Description} scene
   */
  static prepare(call, { kept, element }, scene) {
    if (!kept.draft || (call.opens && !call.saved)) {
      setAside(kept);
      kept.draft = new Draft(kept.draft?.consent);
    }
    noteRequest(call, kept.draft, scene);
    supplySource(call, kept.draft, element, scene);
  }

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   * @param {Listener} listener
   */
  constructor(player, fail, listener) {
    const { kept, element } = listener;
    this.#player = player;
    this.#listener = listener;
    const draft = /** @type {Draft} */ (kept.draft);
    this.#draft = draft;
    this.editing = new Editing(kept);
    // Every call of set() checks whether the script has changed, so an empty one reloads it.
    this.#scriptObserver = new MutationObserver(
      () => hasNewInlineText(draft, element) && element.set({}),
    );
    this.#scriptObserver.observe(element, { childList: true, subtree: true, characterData: true });
    element.shadowRoot?.addEventListener("focusout", this.#deselect);
    this.#loader = new FigureLoader(player, fail, listener);
  }

  /**
   * The keys move a point only while the picture has the focus. The point is deselected in a
   * microtask, so that Escape, which takes the focus away, still finds it selected.
   */
  #deselect = () =>
    queueMicrotask(() => {
      const player = this.#player;
      if (!player.isDestroyed && player.params["selected-point"])
        player.change((view) => view.set([["selected-point", null]]), true);
    });

  destroy() {
    this.#listener.element.shadowRoot?.removeEventListener("focusout", this.#deselect);
    this.#scriptObserver.disconnect();
  }

  async settled() {}

  // ---- Loading ----

  /** @param {Arrival} arrival */
  inspect(arrival) {
    return this.#loader.inspect(arrival);
  }

  /** @type {(source: Source, settings: Setting[]) => void} */
  load(source, settings) {
    this.#loader.load(source, settings);
  }

  /** @type {(view: View, settings: Setting[]) => void} */
  loadInto(view, settings) {
    this.#loader.loadInto(view, settings);
  }

  follow() {
    this.#loader.follow();
  }

  /**
   * The settings that restore this player. Parameters that nobody has set are left out, so that
   * they go on following their defaults.
   * @returns {Setting[]}
   */
  savedSettings() {
    const { view, description: scene, isLive } = this.#player;
    const given = givenParams(this.#player);
    const time = scene.isTimeless ? given.time : isLive ? "now" : view.time;
    /** @type {Setting[]} */
    const pace = "speed" in given ? [["speed", `${view.pace}`]] : [];
    return [...pace, ...toSettings({ scene: scene.name, ...given, time })];
  }

  /**
   * A dropped file of another name is another figure, so the camera is reset, unless the page has
   * set it in an attribute.
   * @type {(chosen: Map<string, {name: string}>) => Setting[]}
   */
  settingsForDrop(chosen) {
    const name = chosen.get("src")?.name;
    const hasCamera = this.#listener.element.hasAttribute("camera");
    return name && name !== this.#player.params.src && !hasCamera ? [["camera", null]] : [];
  }

  // ---- Panels ----

  /**
   * Renders what stands under the picture. The time bar shows only if the figure uses the time.
   * @param {Context} context
   * @param {unknown} timeBar
   */
  bars(context, timeBar) {
    const { isTimeless } = this.#player.description;
    const reset = () => this.#player.change(() => resetInputs(this.#player, this.#draft), true);
    return html`<div class="bars">${consentQuestion(context, this.#draft, this.#loader)}${inputBar(context, reset)}${isTimeless ? nothing : timeBar}</div>`;
  }

  /**
   * Says which panels to open or close after a file has loaded. The read-outs open if the figure
   * has gained any and there is space, and close if it has lost them all. Otherwise the reader's
   * choice stays.
   * @param {boolean} hasSpace
   * @returns {Record<string, boolean>}
   */
  panelsToOpen(hasSpace) {
    const { view, description: scene } = this.#player;
    if (!view.hasData) return {};
    const hasOutputs =
      scene.readouts.some((_, i) => !view.hidesReadout(i)) || shownPlots(view).length > 0;
    const isNew = hasOutputs !== this.#hadOutputs;
    this.#hadOutputs = hasOutputs;
    return isNew && (hasSpace || !hasOutputs) ? { readouts: hasOutputs } : {};
  }

  /** @param {string} panel */
  withholds(panel) {
    return panel === "source" && this.#player.isLocked("src");
  }

  // ---- Sharing ----

  /**
   * The text for a link or a snippet to hold. It is null if there is no figure, or if the figure is
   * better shared by its URL because its pictures lie beside it.
   */
  get sharedText() {
    const { source } = this.#draft;
    const isPublished = !source?.origin && /^https?:/.test(source?.url ?? "");
    return !source || (isPublished && this.#player.files.size > 1) ? null : source.text;
  }

  /** Which point the keys move is no part of a shared figure. */
  paramsToShare = { "selected-point": null };

  /**
   * The name under which the reader has to save the text before a command can read it. It is null
   * if the text is an example, or an unedited file.
   */
  get nameToSave() {
    const { source, name } = this.#draft;
    return ["edit", "inline", "link"].includes(source?.origin ?? "") ? name : null;
  }

  get needsConsent() {
    return this.#loader.needsConsent;
  }

  get problem() {
    return this.editing.problem;
  }

  /** @param {boolean} [isShownOnly] */
  markSaved(isShownOnly) {
    this.editing.markSaved(isShownOnly);
  }
}
