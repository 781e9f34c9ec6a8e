/** The toolbar of the camera editor. */
import { html, nothing } from "lit/html.js";
import { outlineIcon } from "../../../ui/controls.js";
import { onSingleClick } from "../../../ui/share/save.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Editing } from "./editing.js" */

const ICONS = {
  previous: "M8 5l-5 5 5 5M14 6.5l3.5 3.5-3.5 3.5-3.5-3.5z",
  next: "M12 5l5 5-5 5M6 6.5l3.5 3.5-3.5 3.5-3.5-3.5z",
  add: "M8 6l5.5 5.5L8 17l-5.5-5.5zM15 2v6M12 5h6",
  aim: "M3 7V4h3M14 4h3v3M17 13v3h-3M6 16H3v-3M10 7l3 3-3 3-3-3z",
  cut: "M7 7.5L17 15M7 12.5L17 5M5 4a2.2 2.2 0 1 0 .01 0M5 11.6a2.2 2.2 0 1 0 .01 0",
  remove: "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5M10 9v5",
  undo: "M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4",
  free: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2",
  overview: "M2 10c4-7 12-7 16 0-4 7-12 7-16 0M10 7.7a2.3 2.3 0 1 0 .01 0",
  path: "M5.5 15C15 15 5 5 14.5 5M3.7 13.2a1.8 1.8 0 1 0 .01 0M16.3 3.2a1.8 1.8 0 1 0 .01 0",
  save: "M10 3v9.5M6.5 9l3.5 3.5L13.5 9M4 13v3.5h12V13",
  load: "M2.5 15.5v-11h5L9 6.5h6.5V9M2.5 15.5L5 9h13l-2.5 6.5z",
  original: "M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 3.5V8H8",
  timeline: "M2.5 13h15M5 13v3M10 13v3M15 13v3M10 3l3 3-3 3-3-3z",
  curves: "M2.5 15C8 15 6 5 10 5s3 7 7.5 7",
  fields: "M7.5 3.5l-1.5 13M14 3.5l-1.5 13M4 7.5h13M3 12.5h13",
  closer: "M5 10h10M10 5v10",
  farther: "M5 10h10",
  whole: "M3 5v10M17 5v10M6 10h8M8 8l-2 2 2 2M12 8l2 2-2 2",
};

/**
 * The label and tooltip of each button. `rank` decides when the label appears beside the icon: rank
 * 1 always shows it, and ranks 2 and 3 need ever wider widgets (see panel.css). A button with no
 * rank shows only its icon.
 * @type {Record<keyof typeof ICONS, {label: string, tip?: string, rank?: 1 | 2 | 3}>}
 */
const TOOLS = {
  previous: { label: "editor.previous-key" },
  next: { label: "editor.next-key" },
  add: { label: "editor.add-key", tip: "editor.add-key-hint", rank: 1 },
  aim: { label: "editor.set-to-view", tip: "editor.set-to-view-hint", rank: 2 },
  cut: { label: "editor.add-cut", tip: "editor.add-cut-hint", rank: 2 },
  remove: { label: "editor.delete-key" },
  undo: { label: "editor.undo", tip: "editor.undo-key" },
  redo: { label: "editor.redo", tip: "editor.redo-key" },
  free: { label: "editor.free-camera", rank: 2 },
  overview: { label: "editor.overview", tip: "editor.overview-hint", rank: 2 },
  path: { label: "editor.draw-the-path", rank: 3 },
  save: { label: "editor.save-path", rank: 3 },
  load: { label: "editor.load-path", rank: 3 },
  original: { label: "editor.restore-path" },
  timeline: { label: "editor.timeline", tip: "editor.show-or-hide", rank: 3 },
  curves: { label: "editor.curves", tip: "editor.show-or-hide", rank: 3 },
  fields: { label: "editor.numbers", tip: "editor.show-or-hide", rank: 3 },
  closer: { label: "editor.show-less-time" },
  farther: { label: "editor.show-more-time" },
  whole: { label: "editor.show-whole-film" },
};

/**
 * @param {Context["t"]} t
 * @param {keyof typeof ICONS} name
 * @param {(event: MouseEvent) => void} act
 * @param {{isPressed?: boolean, isIdle?: boolean}} [state] `isIdle` disables the button, but lets
 *   it keep the keyboard focus
 */
export function tool(t, name, act, { isPressed, isIdle } = {}) {
  const { label, tip, rank } = TOOLS[name];
  return html`<button class="tool-${name} rank-${rank ?? 0}" aria-label=${t(label)} title=${tip ? `${t(label)}: ${t(tip)}` : t(label)}
    aria-pressed=${isPressed ?? nothing} aria-disabled=${isIdle || nothing}
    @click=${(/** @type {MouseEvent} */ event) => isIdle || act(event)}>${outlineIcon(ICONS[name])}${rank ? html`<span>${t(label)}</span>` : nothing}</button>`;
}

/** @type {(label: string, ...tools: unknown[]) => unknown} */
export const group = (label, ...tools) =>
  html`<div role="group" aria-label=${label}>${tools}</div>`;

/** @type {(context: Context, editing: Editing) => unknown} */
export function keyTools({ t }, editing) {
  const { selected, isFree } = editing;
  return [
    group(
      t("editor.keys"),
      tool(t, "previous", () => editing.step(-1)),
      tool(t, "next", () => editing.step(1)),
      tool(t, "add", () => editing.addKey()),
      tool(t, "aim", () => editing.setToView(selected), { isIdle: selected < 0 || !isFree }),
      tool(t, "cut", () => editing.addCut()),
      tool(t, "remove", () => editing.remove(), { isIdle: selected < 0 }),
    ),
    group(
      t("editor.history"),
      tool(t, "undo", () => editing.go(-1), { isIdle: !editing.canGo(-1) }),
      tool(t, "redo", () => editing.go(1), { isIdle: !editing.canGo(1) }),
    ),
  ];
}

/** @type {(context: Context, editing: Editing) => unknown} */
export function viewTools({ t, act, choose }, editing) {
  const { isFree, showsPath } = editing;
  const toggleFree = () => (isFree ? act("reset-camera") : choose("view", "free"));
  return group(
    t("editor.camera"),
    tool(t, "free", toggleFree, { isPressed: isFree }),
    tool(t, "overview", () => editing.overview()),
    tool(t, "path", () => editing.showPath(!showsPath), { isPressed: showsPath }),
  );
}

/** @type {(context: Context, editing: Editing) => unknown} */
export function fileTools({ t }, editing) {
  const load = () => {
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) editing.load(file);
    };
    chooser.click();
  };
  const save = onSingleClick(() => editing.save());
  return group(
    t("editor.file"),
    tool(t, "save", save),
    tool(t, "load", load),
    tool(t, "original", () => editing.restoreOriginal(), { isIdle: editing.isOriginal }),
  );
}
