/** Manages the panels beside the picture: which are open, their buttons, and lazy loading. */
import { lazyPanels, sceneOfExtension } from "tellurion:manifest";
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { loadScript, ownFile, shared } from "../runtime/files.js";
import { icon } from "./controls.js";

/** @import { Curve, Values } from "../runtime/types.js" */
/** @import { Context, IconName, LazyPanel } from "./controls.js" */

/** From this width up, in CSS pixels, the panels start open. */
const WIDE = 980;
/**
 * Below this width the panels go under the picture, and start open only if there is no time bar.
 */
const NARROW = 560;
/** When only these parameters change, the plots and the settings need no update. */
const VIEWPOINT = ["camera", "time", "speed"];
/** These controls are bars under the picture, and not panels. */
const BARS = ["time", "inputs"];

/** Every scene has these panels. Each one's script exports a function of the panel's name. */
const STANDARD = ["readouts", "settings"];

/** The first frame waits this long at most for the panels that are open at the start. */
const LONGEST_WAIT_MS = 500;

const loadHelpTexts = shared(async (scene) =>
  JSON.parse(new TextDecoder().decode(await ownFile(`help/${scene}.json`))),
);

/**
 * Starts downloading the panels that a wide widget opens by default, so that they arrive together
 * with the scene's code. A download that fails is repeated, and reported, when the panel opens.
 * @param {string} scene
 * @param {number} width
 */
export function fetchPanelsAhead(scene, width) {
  const choosesItsOwn = Object.values(sceneOfExtension).includes(scene);
  if (width < WIDE || !Object.hasOwn(lazyPanels, scene) || choosesItsOwn) return;
  Promise.allSettled([loadHelpTexts(scene), ...STANDARD.map((name) => loadScript(`${name}.js`))]);
}

export class SidePanels {
  /** Resolves when the first frame need no longer wait for the standard panels that are open. */
  loaded = /** @type {Promise<unknown>} */ (Promise.resolve());
  /** A counter that increases whenever the settings and the buttons have to render again. */
  revision = 0;
  /** A counter that increases whenever the lazily loaded panels have to render again. */
  #lazyRevision = 0;
  #context;
  #root;
  #update;
  #report;
  /** @type {Set<string>} */
  #open = new Set();
  /** @type {Map<string, LazyPanel>} */
  #lazy = new Map();
  /** @type {Record<string, ((context: Context, curves: Curve[]) => unknown) | undefined>} */
  #standard;
  /** A panel that is waiting to open, to show the result of the user's action in the picture. */
  #pendingPanel = "";
  /** @type {Curve[]} */
  #curves = [];

  /**
   * @param {Context} context
   * @param {ShadowRoot} root
   * @param {() => void} update renders the user interface again
   * @param {(message: string, retry?: () => void) => void} report shows why a panel has failed to
   *   load, or removes that message if it is given an empty one
   */
  constructor(context, root, update, report) {
    this.#report = report;
    this.#context = context;
    this.#root = root;
    this.#update = update;
    this.#standard = { readouts: context.player.extension?.readouts };
    this.#openFirst();
  }

  get #controls() {
    const { params, extension } = this.#context.player;
    const controls = /** @type {string[]} */ (params.controls);
    return controls.filter((name) => !extension?.withholds?.(name));
  }

  get #options() {
    return this.#context.player.param("controls")?.options ?? [];
  }

  /**
   * Finds the parameters that have no default value but are set in `values`, and returns the names
   * of the panels to which they belong.
   * @param {Values} values
   */
  #panelsFor(values) {
    const { params } = this.#context.player.description;
    return params.flatMap((p) => (p.panel && p.default === null && values[p.name] ? p.panel : []));
  }

  /**
   * Chooses which panels start open. A scene's own panel is preferred if one of its parameters is
   * set, and a figure's editor if the page has chosen it in `controls`. Otherwise a wide widget opens
   * the read-outs and the settings. A narrower widget opens the read-outs if they have plots, or if
   * the page has limited the list in `controls`.
   */
  #openFirst() {
    const { params, description, view, extension } = this.#context.player;
    const controls = this.#controls;
    const { clientWidth } = this.#root.host;
    const isAll = this.#options.length === /** @type {string[]} */ (params.controls).length;
    const isWideWidget = clientWidth >= WIDE;
    const hasPlots = description.plots.some((plot, i) => view.showsPlot(plot, i));
    const hasSpace = clientWidth >= NARROW || !controls.includes("time");
    const [scenePanel] = this.#panelsFor(params).filter((panel) => controls.includes(panel));
    if (scenePanel && (isWideWidget || !isAll)) return this.#setOpen(scenePanel, true);
    const panels = String(controls.filter((name) => !BARS.includes(name)));
    if (panels === "shaders") return this.#setOpen(panels, true);
    if (!isAll && controls.includes("source")) return this.#setOpen("source", true);
    if (extension?.panelsToOpen) return this.#openForFile();
    this.#setOpen("readouts", isWideWidget || (hasSpace && (hasPlots || !isAll)));
    const hasOnlySettings = !controls.includes("readouts") && !controls.includes("time");
    this.#setOpen("settings", isWideWidget || hasOnlySettings);
  }

  /** Lets a scene whose tables come from its file choose the panels. */
  #openForFile() {
    const chosen = this.#context.player.extension?.panelsToOpen?.(
      this.#root.host.clientWidth >= NARROW || !this.#controls.includes("settings"),
    );
    for (const [panel, isOpen] of Object.entries(chosen ?? {})) this.#setOpen(panel, isOpen);
  }

  /**
   * @param {string} panel
   * @param {boolean} isOpen
   */
  #setOpen(panel, isOpen) {
    this.revision++;
    this.#lazyRevision++;
    if (!isOpen) return void this.#open.delete(panel);
    this.#open.add(panel);
    const isLazy = lazyPanels[this.#context.player.description.name].includes(panel);
    if (isLazy && !this.#lazy.has(panel)) this.#load(panel);
    if (STANDARD.includes(panel) && !this.#standard[panel] && this.#controls.includes(panel))
      this.loaded = Promise.race([
        Promise.all([this.loaded, this.#load(panel)]),
        new Promise((resume) => setTimeout(resume, LONGEST_WAIT_MS)),
      ]);
  }

  /** The panels work without their tooltips, so a failure only means that the next panel asks again. */
  async #loadHelp() {
    const context = this.#context;
    context.helpTexts = await loadHelpTexts(context.player.description.name).catch(() => ({}));
    this.revision++;
    this.#lazyRevision++;
    this.#update();
  }

  /** @param {string} panel */
  async #load(panel) {
    const context = this.#context;
    const update = () => {
      this.#lazyRevision++;
      this.#update();
    };
    if (panel !== "readouts") this.#loadHelp();
    try {
      const script = await loadScript(`${panel}.js`);
      if (STANDARD.includes(panel)) {
        this.#standard[panel] = script[panel];
        this.revision++;
      } else {
        if (!this.#lazy.has(panel)) this.#lazy.set(panel, new script.Panel(context, update));
        const sheets = [...this.#root.adoptedStyleSheets, script.sheet];
        this.#root.adoptedStyleSheets = [...new Set(sheets)];
      }
      this.#report("");
      update();
      if (this.#lazy.has(panel) || context.player.stats.frames > 0) this.#reveal(panel);
    } catch (error) {
      this.#setOpen(panel, false);
      const retry = () => {
        this.#setOpen(panel, true);
        this.#update();
      };
      this.#report(/** @type {Error} */ (error).message, retry);
    }
  }

  /**
   * Scrolls the column of panels, but not the page, to a panel that was just opened.
   * @param {string} panel
   */
  #reveal(panel) {
    /** @type {HTMLElement | null} */
    const element = this.#root.querySelector(`.side > .${panel}`);
    element?.parentElement?.scrollTo(0, element.offsetTop);
  }

  /**
   * @param {Values} changes
   * @param {boolean} isFromPicture whether the user made the change by acting on the picture
   * @returns {boolean} whether the panels have to render again
   */
  onChange(changes, isFromPicture) {
    const names = Object.keys(changes);
    if (String(names) === "camera" && !this.#open.has("share")) return false;
    this.#lazyRevision++;
    if (names.length === 0 || names.some((name) => !VIEWPOINT.includes(name))) {
      for (const panel of this.#lazy.values()) panel.onChange?.(changes);
      this.#curves = [];
      this.revision++;
    }
    // Settings that depend on the loaded file or name a node are applied later than the rest. If
    // they arrive before the first frame, choose the initial panels again.
    const isOpening =
      this.#context.player.stats.frames === 0 && this.#panelsFor(changes).length > 0;
    if ("controls" in changes || isOpening) this.#openFirst();
    if ("src" in changes || "hide-readouts" in changes) this.#openForFile();
    // Open the panel that shows the result of a click on the picture or of a dropped file.
    const { plots } = this.#context.player.description;
    const [scenePanel] = isFromPicture ? this.#panelsFor(changes) : [];
    const enablesPlots = isFromPicture && plots.some(({ when }) => when && changes[when]);
    this.#pendingPanel = scenePanel ?? (enablesPlots ? "readouts" : this.#pendingPanel);
    return true;
  }

  /** Opens the pending panel, and returns whether there was one to open. */
  openPending() {
    const panel = this.#pendingPanel;
    const opens = this.#controls.includes(panel) && !this.#open.has(panel);
    this.#pendingPanel = "";
    if (opens) this.#setOpen(panel, true);
    return opens;
  }

  /** @returns {Values} */
  paramsToShare() {
    return Object.assign({}, ...[...this.#lazy.values()].map((panel) => panel.paramsToShare?.()));
  }

  /** Runs after the interface has been rendered. */
  rendered() {
    this.#context.player.isInspected =
      this.#open.has("inspector") && this.#controls.includes("inspector");
    for (const panel of this.#lazy.values()) panel.rendered?.(this.#root);
  }

  buttons() {
    const { t } = this.#context;
    const panels = this.#options.filter(
      ({ name }) => !BARS.includes(name) && this.#controls.includes(name),
    );
    return panels.map(({ name, label }) => {
      const toggle = () => {
        this.#setOpen(name, !this.#open.has(name));
        this.#update();
        this.#reveal(name);
      };
      return html`<button class="panel" aria-label=${t(label)} title=${t(label)} aria-expanded=${this.#open.has(name)}
        @click=${toggle}>${icon(/** @type {IconName} */ (name))}<span>${t(label)}</span></button>`;
    });
  }

  panels() {
    const context = this.#context;
    const shows = (/** @type {string} */ panel) =>
      this.#open.has(panel) && this.#controls.includes(panel);
    /** @type {unknown} */
    let wide;
    // The Share panel goes on top, because it is usually open only briefly.
    const names = new Set(["share", ...lazyPanels[context.player.description.name]]);
    const lazy = [...names].map((name) => {
      const panel = shows(name) ? this.#lazy.get(name) : undefined;
      if (panel?.isWide) wide = panel.render();
      if (!panel || panel.isWide) return nothing;
      return panel.followsTime ? panel.render() : guard([this.#lazyRevision], () => panel.render());
    });
    if (!shows("readouts") && !shows("settings") && lazy.every((part) => part === nothing))
      return [wide];
    const side = html`<div class="side">${lazy}
      ${shows("readouts") ? this.#standard.readouts?.(context, this.#curves) : nothing}
      ${shows("settings") ? guard([this, this.revision, context.player.language], () => this.#standard.settings?.(context, [])) : nothing}
    </div>`;
    return [wide, side];
  }
}
