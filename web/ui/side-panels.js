/** The panels beside the picture: which are open, their buttons, and those that load on first use. */
import { lazyPanels } from "tellurion:manifest";
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { checkedFile, isSingleFile, loadScript, urlOf } from "../runtime/files.js";
import { icon } from "./controls.js";
import { readouts } from "./readouts.js";
import { settings } from "./settings.js";

/** @import { Curve, Values } from "../runtime/types.js" */
/** @import { Context, IconName, LazyPanel } from "./controls.js" */

/** From this width, in CSS pixels, the panels start open. */
const ROOMY = 980;
/** Below this one they go under the picture, and start open only if there is nothing else. */
const NARROW = 560;
/** Parameters that no plot and no setting shows. */
const VIEWPOINT = ["camera", "time", "speed"];

export class SidePanels {
  /** Counts the changes that the settings and the buttons have to show. */
  edition = 0;
  /** Counts all changes, for the panels that load on first use. */
  #lazyEdition = 0;
  #context;
  #root;
  #update;
  /** @type {Set<string>} */
  #open = new Set();
  /** @type {Map<string, LazyPanel>} */
  #lazy = new Map();
  /** The panel that shows what the reader has just done in the picture, until it is opened. */
  #brought = "";
  /** @type {Curve[]} */
  #curves = [];

  /**
   * @param {Context} context
   * @param {ShadowRoot} root
   * @param {(error?: Error) => void} update draws the interface again
   */
  constructor(context, root, update) {
    this.#context = context;
    this.#root = root;
    this.#update = update;
    this.#openFirst();
  }

  get #controls() {
    return /** @type {string[]} */ (this.#context.player.params.controls);
  }

  get #options() {
    const { params } = this.#context.player.description;
    return params.find(({ name }) => name === "controls")?.options ?? [];
  }

  /**
   * The scene's own panels whose subjects have values.
   * @param {Values} values
   */
  #panelsFor(values) {
    const { params } = this.#context.player.description;
    return params.flatMap((p) => (p.panel && p.default === null && values[p.name] ? p.panel : []));
  }

  /** Where there is room, all; elsewhere the one that the author singled out, or that has plots. */
  #openFirst() {
    const { params, description, view } = this.#context.player;
    const controls = this.#controls;
    const { clientWidth } = this.#root.host;
    const isAll = this.#options.length === controls.length;
    const isRoomy = clientWidth >= ROOMY;
    const hasPlots = description.plots.some((plot) => view.holds(plot.when));
    const hasRoom = clientWidth >= NARROW || !controls.includes("time");
    const [own] = this.#panelsFor(params).filter((panel) => controls.includes(panel));
    if (own && (isRoomy || !isAll)) return this.#setOpen(own, true);
    if (String(controls.filter((name) => name !== "time")) === "shaders")
      return this.#setOpen("shaders", true);
    this.#setOpen("readouts", isRoomy || (hasRoom && (hasPlots || !isAll)));
    this.#setOpen(
      "settings",
      isRoomy || (!controls.includes("readouts") && !controls.includes("time")),
    );
  }

  /**
   * @param {string} panel
   * @param {boolean} isOpen
   */
  #setOpen(panel, isOpen) {
    this.edition++;
    this.#lazyEdition++;
    if (!isOpen) return void this.#open.delete(panel);
    this.#open.add(panel);
    const isLazy = lazyPanels[this.#context.player.description.name].includes(panel);
    if (isLazy && !this.#lazy.has(panel)) this.#load(panel);
  }

  /** @param {string} panel */
  async #load(panel) {
    const update = () => {
      this.#lazyEdition++;
      this.#update();
    };
    try {
      const { Panel, sheet } = await loadScript(`${panel}.js`);
      const files = { distFolder: isSingleFile ? null : urlOf("."), readDistFile: checkedFile };
      if (!this.#lazy.has(panel)) this.#lazy.set(panel, new Panel(this.#context, files, update));
      this.#root.adoptedStyleSheets = [...new Set([...this.#root.adoptedStyleSheets, sheet])];
      update();
      this.#reveal(panel);
    } catch (error) {
      this.#setOpen(panel, false);
      this.#update(/** @type {Error} */ (error));
    }
  }

  /**
   * Scrolls the side, and only the side, to a panel that was just opened.
   * @param {string} panel
   */
  #reveal(panel) {
    const element = /** @type {HTMLElement | null} */ (
      this.#root.querySelector(`.side > .${panel}`)
    );
    element?.parentElement?.scrollTo(0, element.offsetTop);
  }

  /**
   * @param {Values} changes
   * @param {boolean} isFromPicture
   * @returns {boolean} whether anything but the picture has to be drawn again
   */
  onChange(changes, isFromPicture) {
    const names = Object.keys(changes);
    if (String(names) === "camera" && !this.#open.has("share")) return false;
    this.#lazyEdition++;
    if (names.length === 0 || names.some((name) => !VIEWPOINT.includes(name))) {
      for (const panel of this.#lazy.values()) panel.onChange?.(changes);
      this.#curves = [];
      this.edition++;
    }
    // A text is applied a moment after the rest.
    const isOpening =
      this.#context.player.stats.frames === 0 && this.#panelsFor(changes).length > 0;
    if ("controls" in changes || isOpening) this.#openFirst();
    // What a click on the picture or a dropped file brings about should be seen.
    const { plots } = this.#context.player.description;
    const [own] = isFromPicture ? this.#panelsFor(changes) : [];
    const bringsPlots = isFromPicture && plots.some(({ when }) => when && changes[when]);
    this.#brought = own ?? (bringsPlots ? "readouts" : this.#brought);
    return true;
  }

  /** Returns whether it opened a panel. */
  openBrought() {
    const panel = this.#brought;
    const opens = this.#controls.includes(panel) && !this.#open.has(panel);
    this.#brought = "";
    if (opens) this.#setOpen(panel, true);
    return opens;
  }

  /** @returns {Values} */
  paramsToShare() {
    return Object.assign({}, ...[...this.#lazy.values()].map((panel) => panel.paramsToShare?.()));
  }

  /** After the interface has been drawn. */
  rendered() {
    this.#context.player.isInspected =
      this.#open.has("inspector") && this.#controls.includes("inspector");
    for (const panel of this.#lazy.values()) panel.rendered?.(this.#root);
  }

  buttons() {
    const { t } = this.#context;
    const panels = this.#options.filter(
      ({ name }) => name !== "time" && this.#controls.includes(name),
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
    // Share, which is used briefly, goes on top.
    const lazy = [...new Set(["share", ...lazyPanels[context.player.description.name]])].map(
      (name) => {
        const panel = shows(name) ? this.#lazy.get(name) : undefined;
        if (panel?.isWide) wide = panel.render();
        if (!panel || panel.isWide) return nothing;
        return panel.followsTime
          ? panel.render()
          : guard([this.#lazyEdition], () => panel.render());
      },
    );
    if (!shows("readouts") && !shows("settings") && lazy.every((part) => part === nothing))
      return [wide];
    const side = html`<div class="side">${lazy}
      ${shows("readouts") ? readouts(context, this.#curves) : nothing}
      ${shows("settings") ? guard([this, this.edition, context.player.language], () => settings(context)) : nothing}
    </div>`;
    return [wide, side];
  }
}
