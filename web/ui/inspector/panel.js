/**
 * The Inspector panel (dist/inspector.js). It shows the scene graph and the nodes' matrices, and
 * steps through the traversal that draws the scene.
 */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { iconButton, lockable, radioGroup } from "../controls.js";
import { decimal } from "../format.js";
import { decompose } from "./decompose.js";
import { stackAfter, traverse } from "./traversal.js";

/** @import { Context } from "../controls.js" */
/** @import { Values } from "../../runtime/types.js" */
/** @import { Line } from "./traversal.js" */

export { default as sheet } from "./panel.css";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** A long list puts only this many rows into the DOM, centred on the current row. */
const MAX_ROWS = 120;
const DEEPEST_INDENT = 10;

/** @param {number} depth */
const indent = (depth) => "  ".repeat(Math.min(depth, DEEPEST_INDENT));

export class Panel {
  followsTime = true;
  #context;
  #update;
  /** @type {ReturnType<typeof traverse> | null} */
  #tree = null;
  #isStepping;
  #filter = "";
  #revision = 0;
  #showsFactors = false;

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#update = update;
    this.#isStepping = context.player.params.traversal !== "off";
  }

  /** @param {Values} changes */
  onChange(changes) {
    if ("traversal" in changes && changes.traversal !== "off") this.#isStepping = true;
    this.#tree = null;
    this.#revision++;
  }

  /** @param {() => void} edit */
  #change(edit) {
    edit();
    this.#revision++;
    this.#update();
  }

  get #traversal() {
    this.#tree ??= traverse(this.#context.player.view.tree());
    return this.#tree;
  }

  /** The index of the selected node, or −1. */
  get #selected() {
    const name = String(this.#context.player.params.node ?? "");
    const { nodes } = this.#traversal;
    const exact = nodes.findIndex((node) => node.name === name);
    return exact >= 0 || !name
      ? exact
      : nodes.findIndex((node) => node.name.toLowerCase() === name.toLowerCase());
  }

  /** @param {number} value */
  #number(value) {
    const size = Math.abs(value);
    if (Number.isNaN(value)) return "–";
    if (size >= 1e5 || (size < 5e-4 && size > 1e-9))
      return value.toExponential(1).replace(/^-/, "−");
    const decimals = size >= 1000 ? 0 : size >= 100 ? 2 : 3;
    return decimal(value, decimals, this.#context.player.language.tag);
  }

  /**
   * @param {string} label
   * @param {ArrayLike<number>} matrix
   */
  #matrix(label, matrix) {
    const rows = [0, 1, 2, 3].map(
      (row) =>
        html`<tr>${[0, 4, 8, 12].map((column) => html`<td>${this.#number(matrix[column + row])}</td>`)}</tr>`,
    );
    return html`<table class="matrix" aria-label=${label}>${rows}</table>`;
  }

  /**
   * @param {string} title
   * @param {ArrayLike<number>} matrix
   */
  #factored(title, matrix) {
    const { t } = this.#context;
    const { position, axis, angle, scale, isSheared, factors } = decompose(matrix);
    const list = (/** @type {number[]} */ numbers) =>
      numbers.map((x) => this.#number(x)).join("  ");
    const parts = [
      [`= ${t("inspector.position")}`, list(position)],
      [`× ${t("inspector.rotation")}`, `${decimal(angle, 1, this.#context.player.language.tag)}°`],
      [`× ${isSheared ? t("inspector.scale-shear") : t("inspector.scale")}`, list(scale)],
    ].map(
      ([name, text], i) => html`<dl><div><dt>${name}</dt><dd>${text}</dd></div>
        ${i === 1 ? html`<div><dt class="about">${t("inspector.about")}</dt><dd>${list(axis)}</dd></div>` : nothing}</dl>
        ${this.#showsFactors ? this.#matrix(name, factors[i]) : nothing}`,
    );
    return html`<p class="title">${title}</p>${this.#matrix(title, matrix)}${parts}`;
  }

  /**
   * Renders a scrolling list of buttons. `current` is the index of the highlighted item.
   * @template T
   * @param {T[]} items
   * @param {number} current
   * @param {(item: T) => {text: string, note?: string, isWrong?: boolean, choose: () => void}} describe
   */
  #list(items, current, describe) {
    const { t } = this.#context;
    const first = Math.max(Math.min(current - MAX_ROWS / 2, items.length - MAX_ROWS), 0);
    const rows = items.slice(first, first + MAX_ROWS).map((item, i) => {
      const { text, note, isWrong, choose } = describe(item);
      return html`<button class=${isWrong ? "wrong" : nothing} aria-pressed=${first + i === current} @click=${choose}>${text} <span>${note}</span></button>`;
    });
    const range = `${first + 1}–${first + rows.length} / ${items.length}`;
    return html`<div class="code" data-current=${current}>${rows}</div>
      ${rows.length < items.length ? html`<p class="hint">${t("inspector.shown")}: ${range}</p>` : nothing}`;
  }

  #nodeList() {
    const { t, request } = this.#context;
    const { nodes } = this.#traversal;
    const selected = nodes[this.#selected];
    const matching = nodes.filter(({ name }) => name.toLowerCase().includes(this.#filter));
    /** @param {Event} event */
    const onSearch = ({ target }) =>
      this.#change(() => {
        this.#filter = /** @type {HTMLInputElement} */ (target).value.trim().toLowerCase();
      });
    const search = html`<input type="text" aria-label=${t("inspector.search")} placeholder=${t("inspector.search")} spellcheck="false" @input=${onSearch}>`;
    return html`${nodes.length > MAX_ROWS || this.#filter ? search : nothing}
      ${this.#list(matching, matching.indexOf(selected), (node) => ({
        text: indent(node.depth) + node.name,
        note: node.draws ? "" : t("inspector.group"),
        choose: () => request({ node: node === selected ? null : node.name, traversal: "off" }),
      }))}`;
  }

  #nodeDetails() {
    const { player, t } = this.#context;
    const index = this.#selected;
    if (index < 0) return html`<p class="hint">${t("inspector.select-hint")}</p>`;
    const { nodes } = this.#traversal;
    const { name, parent } = nodes[index];
    const { local, world } = player.view.matrices(index);
    const toggle = () =>
      this.#change(() => {
        this.#showsFactors = !this.#showsFactors;
      });
    return html`${this.#factored(`${t("inspector.local")}: ${name}`, local)}
      ${this.#factored(`${t("inspector.world")} = ${parent < 0 ? "" : `${nodes[parent].name} × `}${t("inspector.local-word")}`, world)}
      <label class="check"><input type="checkbox" .checked=${this.#showsFactors} @change=${toggle}>${t("inspector.factors-as-matrices")}</label>`;
  }

  /** The index of the last traversal line that has been executed, or −1 if there is none. */
  get #lineIndex() {
    const selected = this.#selected;
    const { traversal } = this.#context.player.params;
    const node = this.#traversal.nodes[selected];
    // The node may lack the requested line, because it has no push and pop or draws nothing. In
    // that case, use the node's nearest line.
    const asked = node?.isSaved
      ? traversal
      : ({ push: "transform", pop: "draw" }[String(traversal)] ?? traversal);
    const verb = asked === "draw" && !node?.draws ? "transform" : asked;
    return this.#traversal.lines.findIndex((line) => line.node === selected && line.verb === verb);
  }

  /** @param {Line | undefined} line */
  #stopAt(line) {
    const node = line ? this.#traversal.nodes[line.node].name : null;
    this.#context.request({ node, traversal: line?.verb ?? "off" });
  }

  #lineList() {
    const { t } = this.#context;
    const { nodes, lines } = this.#traversal;
    const current = this.#lineIndex;
    const list = this.#list(lines, current, (line) => {
      const { name, depth, isSaved, mistake } = nodes[line.node];
      const isWrong = !!mistake && line.verb === "transform";
      const isOuter = line.verb === "push" || line.verb === "pop";
      return {
        text:
          indent(isSaved ? depth + (isOuter ? 0 : 1) : 0) +
          (isOuter ? line.verb : `${line.verb} ${name}`),
        note: isOuter ? name : isWrong ? t(mistake) : "",
        isWrong,
        choose: () => this.#stopAt(line),
      };
    });
    return html`<div class="row stepper">
        ${iconButton("back", t("inspector.previous-line"), () => this.#stopAt(current < 0 ? lines.at(-1) : lines[current - 1]))}
        ${iconButton("forward", t("inspector.next-line"), () => this.#stopAt(lines[current + 1]))}
        <button @click=${() => this.#stopAt(undefined)}>${t("inspector.draw-all")}</button>
        <output>${current < 0 ? "" : `${current + 1} / ${lines.length}`}</output>
      </div>${list}`;
  }

  #stack() {
    const { player, t } = this.#context;
    const { nodes, lines } = this.#traversal;
    const line = lines[this.#lineIndex];
    if (!line) return html`<p class="hint">${t("inspector.traversal-hint")}</p>`;
    const stack = stackAfter(nodes, line);
    const top = stack[0] < 0 ? IDENTITY : player.view.matrices(stack[0]).world;
    const entries = stack.map(
      (index) => html`<li>${index < 0 ? t("inspector.identity") : nodes[index].name}</li>`,
    );
    return html`<p class="title">${t("inspector.matrix-stack")}</p>${this.#matrix(t("inspector.top-of-stack"), top)}
      <ol class="stack">${entries}</ol>`;
  }

  /** @param {ShadowRoot} root */
  rendered(root) {
    const list = /** @type {HTMLElement | null} */ (root.querySelector(".inspector .code"));
    if (!list || list.dataset.shown === list.dataset.current) return;
    list.dataset.shown = list.dataset.current;
    const row = /** @type {HTMLElement | null} */ (list.querySelector("[aria-pressed=true]"));
    const top = (row?.offsetTop ?? 0) - list.scrollTop;
    if (row && (top < 0 || top + row.offsetHeight > list.clientHeight))
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  render() {
    const { player, t, request } = this.#context;
    const tabs = [t("inspector.nodes"), t("inspector.traversal")].map((label, i) => {
      const choose = () => {
        this.#change(() => {
          this.#isStepping = i === 1;
        });
        if (i === 0 && player.params.traversal !== "off") request({ traversal: "off" });
      };
      return html`<label><input type="radio" name="inspector" .checked=${this.#isStepping === (i === 1)} @change=${choose}><span>${label}</span></label>`;
    });
    const list = () =>
      this.#isStepping
        ? lockable(this.#context, "traversal", this.#lineList())
        : lockable(this.#context, "node", this.#nodeList());
    return html`<details open class="inspector"><summary>${t("inspector.inspector")}</summary>
      ${radioGroup(t("inspector.inspector"), tabs)}
      ${guard([this, this.#revision, player], list)}
      ${this.#isStepping ? this.#stack() : this.#nodeDetails()}
    </details>`;
  }
}
