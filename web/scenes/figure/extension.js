/**
 * Extends the player for the scene `figure`. It loads texts, follows the tables that they supply,
 * asks before GLSL from elsewhere runs, and gives the editor panel its interface.
 */
import { families } from "tellurion:manifest";
import { html, nothing } from "lit/html.js";
import { paramName } from "../../runtime/bindings/params.js";
import { View, wall } from "../../runtime/bindings/view.js";
import { toSettings } from "../../runtime/bindings/wasm.js";
import { messagePrefix, nameInUrl } from "../../runtime/loading/names.js";
import { button } from "../../ui/controls.js";
import { Draft, isAnotherFigure, setAside } from "./draft.js";
import sheet from "./figure.css";
import { inputBar } from "./inputs.js";
import { description, readouts } from "./readouts.js";
import { baseOf, hasNewInlineText, isTrusted, supplySource } from "./sources.js";
import {
  applyWaitingValues,
  followDefaults,
  givenParams,
  inputNamed,
  inputsOf,
  noteRequest,
  noteValues,
  readTables,
  resetInputs,
} from "./values.js";

/** @import { Call } from "../../element/calls.js" */
/** @import { Engine } from "../../runtime/engine.js" */
/** @import { Listener, Player } from "../../runtime/player.js" */
/** @import { Arrival, Description, Setting } from "../../runtime/types.js" */
/** @import { Context } from "../../ui/controls.js" */
/** @import { Source } from "./draft.js" */
/** @import { SourceBlob } from "./sources.js" */
/** @typedef {import("./draft.js").Problem} Problem */

/**
 * Choosing an example resets these parameters to their defaults. Changing `speed` also sets `time`,
 * so `time` comes last.
 */
const RESET_FOR_EXAMPLE = ["camera", "node", "traversal", "selected-point", "speed", "time"];

/**
 * Converts an error of the C code, which counts Unicode characters, to a Problem.
 * @type {(error: Problem, text: string) => Problem}
 */
function problemIn({ message, line, column, length }, text) {
  const characters = [...(text.split(/\r\n?|\n/)[line - 1] ?? "")];
  /** @type {(from: number, count: number) => number} */
  const units = (from, count) =>
    Math.max(count, characters.slice(from, from + count).join("").length);
  return {
    message: message.replace(/^line \d+(, column \d+)?: /, ""),
    line,
    column: column && units(0, column - 1) + 1,
    length: column && units(column - 1, length),
  };
}

/**
 * Converts an error of the GLSL compiler to a Problem.
 * @type {(error: Error, text: string) => Problem}
 */
function glslProblem({ message }, text) {
  const line = Number(/^line (\d+)/.exec(message)?.[1] ?? 0);
  return { ...problemIn({ message, line, column: 0, length: 0 }, text), isInGlsl: true };
}

export class SceneExtension {
  sheet = sheet;
  readouts = readouts;
  description = description;
  #player;
  #fail;
  #listener;
  #draft;
  #scriptObserver;
  #hasData = false;
  #hasGlsl = false;
  #needsGlslCheck = false;
  /** Whether the previous figure had read-outs or plots, or null before the first figure. */
  #hadOutputs = /** @type {boolean | null} */ (null);

  /**
   * Runs for each of a widget's calls before it is validated, also before there is a player.
   * @param {Call} call
   * @param {Listener} listener
   * @param {Description} scene
   * @param {Engine} engine
   */
  static prepare(call, { kept, element }, scene, { services }) {
    if (!kept.draft || (call.opens && !call.saved)) {
      setAside(kept);
      kept.draft = new Draft(kept.draft?.consent);
    }
    noteRequest(call, kept.draft, scene);
    supplySource(call, kept.draft, element, scene, services.ownFile);
  }

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   * @param {Listener} listener
   */
  constructor(player, fail, listener) {
    const { kept, element } = listener;
    this.#player = player;
    this.#fail = fail;
    this.#listener = listener;
    const draft = /** @type {Draft} */ (kept.draft);
    this.#draft = draft;
    draft.extension = this;
    // Every call of set() checks whether the script has changed, so an empty one reloads it.
    this.#scriptObserver = new MutationObserver(
      () => hasNewInlineText(draft, element) && element.set({}),
    );
    this.#scriptObserver.observe(element, { childList: true, subtree: true, characterData: true });
    element.shadowRoot?.addEventListener("focusout", this.#deselect);
    if (player.view.hasData) this.#adopt();
  }

  /**
   * The keys move a point only while the picture has the focus. The point is deselected in a
   * microtask, so that Escape, which takes the focus away, still finds it selected.
   */
  #deselect = () =>
    queueMicrotask(() => {
      const player = this.#player;
      if (!player.isDestroyed && player.params["selected-point"])
        player.change((view) => view.set([["selected-point", null]]));
    });

  destroy() {
    this.#listener.element.shadowRoot?.removeEventListener("focusout", this.#deselect);
    this.#scriptObserver.disconnect();
  }

  async settled() {}

  // ---- Loading ----

  /**
   * Looks for a mistake in a text, and changes to the full wasm module if the text needs it. That
   * change replaces the player and its extension, so an old extension passes the work to the new.
   * @param {Uint8Array} bytes
   * @param {string} text
   * @param {boolean} mayRunGlsl whether the text's GLSL may be compiled
   * @returns {Promise<Problem | null>}
   */
  async check(bytes, text, mayRunGlsl) {
    const player = this.#player;
    const present = this.#draft.extension;
    if (present && present !== this) return present.check(bytes, text, mayRunGlsl);
    if (player.isDestroyed) return null;
    const { wasm } = player.engine;
    const { usesEphemeris, hasGlsl, ...error } = wasm.lend(wasm.store(bytes), (address) =>
      wasm.json(wasm.c._tl_web_figure_check(player.view.address, address, bytes.length)),
    );
    if (usesEphemeris && player.family !== families[player.description.name]) {
      await this.#listener.upgrade(player);
      return this.check(bytes, text, mayRunGlsl);
    }
    if (error.message) return problemIn(error, text);
    return hasGlsl && mayRunGlsl ? this.#tryGlsl(bytes, text) : null;
  }

  /**
   * Checks a fetched file for mistakes, and decides whether its GLSL is trusted.
   * @param {Arrival} arrival
   * @returns {Promise<Arrival>}
   */
  async inspect({ param, file, bytes }) {
    if (!file || !bytes) return { param };
    const { origin } = /** @type {SourceBlob} */ (file.blob);
    const text = new TextDecoder().decode(bytes);
    const trusted = isTrusted(file, this.#listener.element);
    // A first file replaces no figure, so its GLSL is checked only after it has been drawn.
    const problem = await this.check(bytes, text, trusted && this.#hasData);
    /** @type {Source} */
    const source = { ...file, url: baseOf(file), text, bytes, origin, problem, isTrusted: trusted };
    return { param, bytes, file: (origin === "restored" && this.#draft.source) || source };
  }

  /**
   * Gives the view a file together with settings. If either is wrong, nothing changes.
   * @param {Source} source
   * @param {Setting[]} settings
   */
  load(source, settings) {
    const player = this.#player;
    const draft = this.#draft;
    const isNew = source !== draft.source && source.origin !== "edit";
    if (isNew && source.problem?.isInGlsl) {
      const { line, message } = source.problem;
      throw new Error(`${messagePrefix("src", source.name)}: line ${line}: ${message}`);
    }
    // A first file that has a mistake goes into the editor, where it can be mended.
    if (source.problem && !this.#hasData && !draft.isUnsaved) this.#replaceDraft(source);
    if (isNew && source.origin === "example") this.#reset();
    noteValues(player, draft);
    const src = source.origin === "default" ? null : source.name;
    player.view.load(source.name, source.bytes, [...settings, ["src", src]]);
    const earlier = draft.source;
    draft.source = source;
    this.#adopt();
    const justSet = settings.map(([name]) => paramName(name));
    if (earlier && !justSet.includes("camera")) this.#followCamera(earlier, source);
    followDefaults(player, draft, source.origin === "edit");
    const selected = givenParams(player)["selected-point"];
    if (selected && !inputNamed(player, selected)?.group)
      player.view.set([["selected-point", null]]);
    applyWaitingValues(player, draft, justSet);
    if (isNew) this.#replaceDraft(source);
  }

  /**
   * Resets the camera if the reader has typed, pasted or dropped another figure, or one with
   * another first camera. A camera that the page has set in an attribute stays.
   * @type {(earlier: Source, source: Source) => void}
   */
  #followCamera(earlier, { origin, url, text }) {
    const player = this.#player;
    const isFromReader = origin === "edit" || (!origin && !url);
    if (!isFromReader || this.#listener.element.hasAttribute("camera")) return;
    const hasMoved = this.#draft.defaults.get("camera") !== `${player.param("camera")?.default}`;
    if (hasMoved || isAnotherFigure(earlier.text, text)) player.view.set([["camera", null]]);
  }

  #reset() {
    const { view, description: scene } = this.#player;
    for (const name of [...inputsOf(scene).map((input) => input.name), ...RESET_FOR_EXAMPLE])
      view.set([[name, null]]);
    this.#draft.waitingValues.clear();
    this.#draft.startValues.clear();
  }

  /** @param {Source} source */
  #replaceDraft({ text, name, origin, problem, isTrusted: trusted }) {
    const draft = this.#draft;
    const { kept, element } = this.#listener;
    if (text !== draft.text && setAside(kept) && !element.shadowRoot?.querySelector(".source"))
      this.#player.notify(this.#player.language.words["figure.set-aside"]);
    const stem = origin === "default" ? "" : nameInUrl(name).replace(/\.\w*$/, "");
    Object.assign(draft, { text, name: `${stem || "untitled"}.tell`, problem, isUnsaved: false });
    draft.consent.noteFile(text, trusted);
    draft.revision++;
  }

  /** After the view has loaded or lost a file, rereads its tables and withholds untrusted GLSL. */
  #adopt() {
    const { view, engine } = this.#player;
    readTables(this.#player);
    this.#hasData = view.hasData;
    const isAllowed = !!this.#draft.source?.isTrusted;
    this.#hasGlsl =
      view.hasData && !!engine.wasm.c._tl_web_figure_withhold_glsl(view.address, +!isAllowed);
    this.#needsGlslCheck = this.#hasGlsl && isAllowed;
  }

  /**
   * Loads the figure that is shown into another view.
   * @type {(view: View, settings: Setting[]) => void}
   */
  loadInto(view, settings) {
    const { source } = this.#draft;
    if (source && this.#hasData) view.load(source.name, source.bytes, settings);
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

  follow() {
    const { view, stats, engine } = this.#player;
    if (this.#hasData && !view.hasData) {
      // The reader has removed the file in the settings.
      this.#adopt();
      queueMicrotask(() => this.#listener.element.set({ src: null }));
    }
    if (this.#needsGlslCheck && stats.frames > 0 && engine.gpu && !engine.gpu.isLost)
      this.#checkGlsl();
  }

  // ---- GLSL ----

  /**
   * Compiles a text's GLSL in a view of its own, so that a mistake leaves the figure as it is.
   * @type {(bytes: Uint8Array, text: string) => Problem | null}
   */
  #tryGlsl(bytes, text) {
    const { engine, description: scene } = this.#player;
    const { wasm, gpu } = engine;
    if (!gpu || gpu.isLost) return null;
    const trial = new View(wasm, scene.name, []);
    try {
      trial.load("", bytes, []);
      wasm.check(wasm.c._tl_web_check_glsl(trial.address, wall()));
      return null;
    } catch (error) {
      return glslProblem(/** @type {Error} */ (error), text);
    } finally {
      trial.destroy();
    }
  }

  /** Checks the GLSL that is shown, in case it could not be tried before it was loaded. */
  #checkGlsl() {
    const player = this.#player;
    const { wasm } = player.engine;
    const { name, text, origin } = /** @type {Source} */ (this.#draft.source);
    this.#needsGlslCheck = false;
    try {
      wasm.check(wasm.c._tl_web_check_glsl(player.view.address, Date.now() / 1000));
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (text === this.#draft.text)
        this.#draft.problem = glslProblem(/** @type {Error} */ (error), text);
      // The page's listeners must not run while a frame is being drawn.
      setTimeout(() => {
        if (player.isDestroyed) return;
        if (origin === "edit") player.change(() => {});
        else this.#fail(new Error(`${messagePrefix("src", name)}: ${message}`));
      });
    }
  }

  /** Whether the figure holds GLSL that does not run, because the reader has not yet agreed. */
  get needsConsent() {
    return this.#hasGlsl && !this.#draft.source?.isTrusted;
  }

  #consent() {
    const source = /** @type {Source} */ (this.#draft.source);
    source.isTrusted = true;
    this.#draft.consent.agree(source.text, this.#draft.text);
    this.#player.change(() => this.#adopt());
    this.#player.redraw();
  }

  /** @param {Context} context */
  #question({ t }) {
    if (!this.needsConsent) return nothing;
    return html`<div class="consent" role="group" aria-label=${t("figure.run-shaders")}>
      <p>${t("figure.shaders-from-elsewhere")}</p>${button(t("figure.run-shaders"), () => this.#consent())}</div>`;
  }

  // ---- Panels ----

  /**
   * Renders what stands under the picture. The time bar shows only if the figure uses the time.
   * @param {Context} context
   * @param {unknown} timeBar
   */
  bars(context, timeBar) {
    const { isTimeless } = this.#player.description;
    const reset = () => this.#player.change(() => resetInputs(this.#player, this.#draft));
    return html`<div class="bars">${this.#question(context)}${inputBar(context, reset)}${isTimeless ? nothing : timeBar}</div>`;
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
    if (!this.#hasData) return {};
    // Reading `frameTime` evaluates the frame that the report is about.
    const hasOutputs = scene.readouts.length + view.report("plots", view.frameTime).length > 0;
    const isNew = hasOutputs !== this.#hadOutputs;
    this.#hadOutputs = hasOutputs;
    return isNew && (hasSpace || !hasOutputs) ? { readouts: hasOutputs } : {};
  }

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

  // ---- The editor's interface ----

  /** The text in the editor, which may have a mistake. */
  get text() {
    return this.#draft.text;
  }

  /** A file name for the text. */
  get name() {
    return this.#draft.name;
  }

  get problem() {
    return this.#draft.problem;
  }

  /** Increases whenever the text is replaced from outside the editor. */
  get revision() {
    return this.#draft.revision;
  }

  get isUnsaved() {
    return this.#draft.isUnsaved;
  }

  /** The unsaved texts that other files have replaced. The editor removes the ones it deals with. */
  get setAside() {
    return this.#listener.kept.setAside;
  }

  /**
   * Records that the text has been saved.
   * @param {boolean} [isShownOnly] whether only the last good text was saved, as in a single file
   */
  markSaved(isShownOnly) {
    const draft = this.#draft;
    draft.isUnsaved &&= !!isShownOnly && draft.text !== draft.source?.text;
  }

  /**
   * Tries a text that the author has typed. A good text becomes the figure, and a bad one leaves
   * the figure as it is.
   * @param {string} text
   * @returns {Promise<Problem | null>}
   */
  async edit(text) {
    const draft = this.#draft;
    Object.assign(draft, { text, isUnsaved: true });
    draft.consent.noteEdit(text);
    const bytes = new TextEncoder().encode(text);
    const problem = await this.check(bytes, text, draft.consent.isGiven).catch(
      (/** @type {Error} */ { message }) => ({
        message,
        line: 0,
        column: 0,
        length: 0,
      }),
    );
    if (draft.text !== text) return problem;
    draft.problem = problem;
    draft.extension?.showDraft(bytes);
    return draft.problem;
  }

  /**
   * Makes a text that was set aside the draft again.
   * @param {{name: string, text: string}} entry
   */
  bringBack(entry) {
    const { kept } = this.#listener;
    kept.setAside = kept.setAside.filter((other) => other !== entry);
    setAside(kept);
    this.#draft.name = entry.name;
    this.#draft.revision++;
    return this.edit(entry.text);
  }

  /** Makes the draft the figure, unless it has a mistake. @param {Uint8Array} bytes the draft */
  showDraft(bytes) {
    const player = this.#player;
    const { text, name, problem, source, consent } = this.#draft;
    if (player.isDestroyed) return;
    if (problem) return void player.change(() => {}); // An empty change refreshes the interface.
    /** @type {Source} */
    const file = {
      param: "src",
      name,
      url: source?.url ?? null,
      blob: new Blob([text]),
      text,
      bytes,
      problem,
      origin: "edit",
      isEdit: true,
      isTrusted: consent.isGiven,
    };
    player.notify("");
    player.apply([], [{ param: "src", file, bytes }]);
  }
}
