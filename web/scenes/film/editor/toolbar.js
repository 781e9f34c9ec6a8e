/** The toolbar of the camera editor. */
import { html, nothing } from "lit/html.js";
import { inputOf } from "../../../ui/controls.js";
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

/** @param {keyof typeof ICONS} name */
const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]}/></svg>`;

/**
 * @typedef {object} Tool
 * @property {keyof typeof ICONS} name
 * @property {string} label
 * @property {(event: MouseEvent) => void} act
 * @property {1 | 2 | 3} [rank] how soon, as the widget widens, the label shows beside the icon
 * @property {string} [tip]
 * @property {boolean} [isPressed]
 * @property {boolean} [isIdle] it does nothing for now, but can still hold the keyboard focus
 */

/** @type {(tool: Tool) => unknown} */
export const tool = ({ name, label, act, rank, tip, isPressed, isIdle }) =>
  html`<button class="tool-${name} rank-${rank ?? 0}" aria-label=${label} title=${tip ? `${label}: ${tip}` : label}
    aria-pressed=${isPressed ?? nothing} aria-disabled=${isIdle || nothing}
    @click=${(/** @type {MouseEvent} */ event) => isIdle || act(event)}>${icon(name)}${rank ? html`<span>${label}</span>` : nothing}</button>`;

/** @type {(label: string, ...tools: unknown[]) => unknown} */
export const group = (label, ...tools) =>
  html`<div role="group" aria-label=${label}>${tools}</div>`;

/** @type {(context: Context, editing: Editing) => unknown} */
export function keyTools({ t }, editing) {
  const { selected, isFree } = editing;
  return [
    group(
      t("editor.keys"),
      tool({ name: "previous", label: t("editor.previous-key"), act: () => editing.step(-1) }),
      tool({ name: "next", label: t("editor.next-key"), act: () => editing.step(1) }),
      tool({
        name: "add",
        label: t("editor.add-key"),
        tip: t("editor.add-key-hint"),
        rank: 1,
        act: () => editing.addKey(),
      }),
      tool({
        name: "aim",
        label: t("editor.set-to-view"),
        tip: t("editor.set-to-view-hint"),
        rank: 2,
        isIdle: selected < 0 || !isFree,
        act: () => editing.setToView(selected),
      }),
      tool({
        name: "cut",
        label: t("editor.add-cut"),
        tip: t("editor.add-cut-hint"),
        rank: 2,
        act: () => editing.addCut(),
      }),
      tool({
        name: "remove",
        label: t("editor.delete-key"),
        isIdle: selected < 0,
        act: () => editing.remove(),
      }),
    ),
    group(
      t("editor.history"),
      tool({
        name: "undo",
        label: t("editor.undo"),
        tip: t("editor.undo-key"),
        isIdle: !editing.canGo(-1),
        act: () => editing.go(-1),
      }),
      tool({
        name: "redo",
        label: t("editor.redo"),
        tip: t("editor.redo-key"),
        isIdle: !editing.canGo(1),
        act: () => editing.go(1),
      }),
    ),
  ];
}

/** @type {(context: Context, editing: Editing) => unknown} */
export function viewTools({ t, act, choose }, editing) {
  const { isFree, showsPath } = editing;
  return group(
    t("editor.camera"),
    tool({
      name: "free",
      label: t("editor.free-camera"),
      rank: 2,
      isPressed: isFree,
      act: () => (isFree ? act("reset-camera") : choose("view", "free")),
    }),
    tool({
      name: "overview",
      label: t("editor.overview"),
      tip: t("editor.overview-hint"),
      rank: 2,
      act: () => editing.overview(),
    }),
    tool({
      name: "path",
      label: t("editor.draw-the-path"),
      rank: 3,
      isPressed: showsPath,
      act: () => editing.showPath(!showsPath),
    }),
  );
}

/** @type {(context: Context, editing: Editing) => unknown} */
export function fileTools({ t }, editing) {
  const load = () => {
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    chooser.onchange = (event) => {
      const [file] = inputOf(event).files ?? [];
      if (file) editing.load(file);
    };
    chooser.click();
  };
  return group(
    t("editor.file"),
    tool({
      name: "save",
      label: t("editor.save-path"),
      rank: 3,
      act: onSingleClick(() => editing.save()),
    }),
    tool({ name: "load", label: t("editor.load-path"), rank: 3, act: load }),
    tool({
      name: "original",
      label: t("editor.restore-path"),
      isIdle: editing.isOriginal,
      act: () => editing.restoreOriginal(),
    }),
  );
}
