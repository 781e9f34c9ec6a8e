/**
 * The basic controls that all panels use (icons, buttons, text fields, checkboxes and radio
 * groups), and the types `Context` and `LazyPanel`, through which a panel talks to its widget.
 */

import { live } from "lit/directives/live.js";
import { html, noChange, nothing } from "lit/html.js";

/** @import { Player } from "../runtime/player.js" */
/** @import { Input, Values } from "../runtime/types.js" */

/**
 * @typedef {object} Context
 * @property {Player} player
 * @property {(key: string) => string} t returns the translation of a text ID, or of an English text
 *   from the C code
 * @property {(name: string, text: string | null | (() => string), label?: string) => boolean} choose
 *   sets a parameter. If the value is invalid, it shows an error that starts with `label` and
 *   returns false. `text` may be a function, whose errors are shown in the same way. It also
 *   returns false for a town that it will set once the list of towns has loaded.
 * @property {(params: Record<string, Input>, blobs?: Record<string, Blob>) => Promise<boolean>} request
 *   sets several parameters at once, after downloading any files that they need. If that fails, it
 *   shows the error and resolves to false.
 * @property {(files: File[]) => void} load
 * @property {(action: string) => void} act
 * @property {() => void} dismiss clears the error message
 * @property {string | null} editedField the ID of the text field in which the user is typing
 * @property {string | null} focusedField the ID of the text field that has the focus; the running
 *   clock does not overwrite its text
 * @property {Record<string, string>} helpTexts the help for each parameter, once a panel is open
 * @property {() => Values} sharedParams returns the parameters for a shared link, without the
 *   temporary changes that panels have made
 */

/**
 * The interface of a lazily loaded panel. The panel's script exports the class as `Panel`, and its
 * style sheet as `sheet`.
 * @typedef {object} LazyPanel
 * @property {() => unknown} render
 * @property {boolean} followsTime whether the panel is rendered again as time runs, and not only
 *   after a parameter changes
 * @property {boolean} [isWide] whether the panel goes below the picture instead of beside it
 * @property {(changes: Values) => void} [onChange] is called when parameters change, unless only
 *   the camera, the time or the speed changed
 * @property {(root: ShadowRoot) => void} [rendered]
 * @property {() => Values} [paramsToShare] returns parameter values that undo the panel's temporary
 *   changes
 */

/** @typedef {keyof typeof ICONS} IconName */

const ICONS = {
  play: "M7 4.5v11l9-5.5z",
  pause: "M6.5 5v10h1.5V5zM12 5v10h1.5V5z",
  reverse: "M10 6v8l-6-4zM16.5 6v8l-6-4z",
  back: "M14.5 5.5v9L8 10zM5.5 5.5v9",
  forward: "M5.5 5.5v9L12 10zM14.5 5.5v9",
  settings: "M3 6h14M3 14h14M7 3.5v5M13 11.5v5",
  readouts: "M3.5 3v13.5H17M6.5 13c2-9 6-9 9 0",
  satellites:
    "M10 7.5a2.5 2.5 0 1 0 .01 0M16.3 7c-1.8 4.6-8.6 11.4-12.4 10.2M13.4 3C8.6 5 1.3 13.2 3.9 17.2M16 2.8a1.2 1.2 0 1 0 .01 0",
  profile: "M2.5 15.5l4-8 3.5 5 2.5-3 5 6M2.5 4.5h15",
  inspector: "M3 3.5h7M6 3.5v12h3M6 9.5h3M12 9.5h5M12 15.5h5",
  shaders: "M6.5 6l-4 4 4 4M13.5 6l4 4-4 4M11.3 4L8.7 16",
  editor: "M2.5 6h10v8h-10V6M12.5 9l5-2.5v7l-5-2.5",
  source: "M3.5 16.5l1-4 9-9 3 3-9 9-4 1M11.5 5.5l3 3",
  share: "M10 12.5V3M6.5 6.5L10 3l3.5 3.5M4 10.5v6h12v-6",
  home: "M3 10l7-6.5 7 6.5M5.5 8.5v8h9v-8",
  enlarge: "M3.5 8V3.5H8M12 3.5h4.5V8M16.5 12v4.5H12M8 16.5H3.5V12",
  locate: "M10 5a5 5 0 1 0 .01 0M10 2v3M10 15v3M2 10h3M15 10h3M10 9.5a.5.5 0 1 0 .01 0",
  lock: "M5 9h10v7.5H5V9M7 9V6.5a3 3 0 0 1 6 0V9",
  close: "M5 5l10 10M15 5L5 15",
};

/**
 * Renders an SVG path as an icon. The path's coordinates range from 0 to 20.
 * @type {(path: string, kind?: string) => unknown}
 */
export const outlineIcon = (path, kind = "") =>
  html`<svg class="icon ${kind}" viewBox="0 0 20 20" aria-hidden="true"><path d=${path}/></svg>`;

/** Renders an icon from ICONS. The icon is filled if its path is closed. @param {IconName} name */
export const icon = (name) => outlineIcon(ICONS[name], ICONS[name].includes("z") ? "solid" : "");

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onClick
 * @param {boolean} [isPressed]
 */
export const iconButton = (name, label, onClick, isPressed) =>
  html`<button class=${name} aria-label=${label} title=${label} aria-pressed=${isPressed ?? nothing} @click=${onClick}>${icon(name)}</button>`;

/**
 * Renders a parameter's controls. If the parameter is locked, they are disabled and get a padlock.
 * @type {(context: Context, name: string, controls: unknown) => unknown}
 */
export const lockable = ({ player, t }, name, controls) =>
  player.isLocked(name) && controls !== nothing
    ? html`<fieldset class="locked" disabled aria-label=${t("ui.locked")} title=${t("ui.locked")}><div>${controls}</div>${icon("lock")}</fieldset>`
    : controls;

/**
 * Renders a button or another control, unless the parameter that it changes is locked.
 * @type {(context: Context, name: string | null, control: unknown) => unknown}
 */
export const unlessLocked = ({ player }, name, control) =>
  player.isLocked(name) ? nothing : control;

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * @typedef {object} Field
 * @property {string} name the name of the parameter that the field edits
 * @property {string} [id] distinguishes several fields that edit the same parameter
 * @property {string} label
 * @property {string} text
 * @property {string} [placeholder]
 * @property {boolean} [isRunning] whether the value keeps changing; if so, the field stops updating
 *   while it has the focus
 * @property {(typed: string) => string} [toParam] converts the typed text to the parameter's
 *   syntax, or throws an error
 * @property {(event: Event) => void} [suggest] shows suggestions as the user types
 */

/**
 * Renders a text field for a parameter. The field shows the current value until the user types.
 * Invalid input stays in the field, so that the user can correct it.
 * @param {Context} context
 * @param {Field} field
 */
export function textField(
  context,
  { name, id = name, label, text, placeholder, isRunning, toParam = String, suggest },
) {
  const hold = () => {
    context.focusedField = id;
  };
  /** @param {Event} event */
  const begin = (event) => {
    context.editedField = id;
    suggest?.(event);
  };
  /** @param {Event} event */
  const commit = (event) => {
    const input = inputOf(event);
    // After a suggestion has been taken, the browser reports the change again on leaving the field.
    if (suggest && context.editedField !== id && input.value === text) return;
    if (!context.choose(name, () => toParam(input.value), label)) return;
    // Let the next render show the new value. Afterwards, stop updating the field again if it still
    // has the focus.
    context.editedField = context.focusedField = null;
    queueMicrotask(() => hasFocus(input) && hold());
  };
  /** @param {Event} event */
  const revert = (event) => {
    if (context.editedField === id || isRunning || suggest) inputOf(event).value = text;
    context.editedField = null;
  };
  /** @param {Event} event */
  const onBlur = (event) => {
    if (hasFocus(inputOf(event))) return; // The reader has only switched to another window.
    revert(event);
    context.focusedField = null;
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.key !== "Escape") return;
    revert(event);
    context.dismiss();
  };
  const isFrozen = context.editedField === id || (isRunning && context.focusedField === id);
  return html`<input type="text" name=${id} aria-label=${label} placeholder=${placeholder ?? nothing}
    role=${suggest ? "combobox" : nothing} aria-expanded=${suggest ? "false" : nothing}
    aria-autocomplete=${suggest ? "list" : nothing} autocomplete="off" spellcheck="false" .value=${isFrozen ? noChange : live(text)}
    @focus=${hold} @input=${begin} @change=${commit} @blur=${onBlur} @keydown=${onKey}>`;
}

/** @param {Element} element */
const hasFocus = (element) =>
  /** @type {ShadowRoot} */ (element.getRootNode()).activeElement === element;

/**
 * @param {string} label
 * @param {boolean} isChecked
 * @param {(isChecked: boolean) => void} onChange
 */
export const checkbox = (label, isChecked, onChange) =>
  html`<label class="check"><input type="checkbox" .checked=${live(isChecked)}
    @change=${(/** @type {Event} */ event) => onChange(inputOf(event).checked)}>${label}</label>`;

/** @type {(label: string, onClick: (event: MouseEvent) => unknown, isPressed?: boolean) => unknown} */
export const button = (label, onClick, isPressed) =>
  html`<button aria-pressed=${isPressed ?? nothing} @click=${onClick}>${label}</button>`;

/**
 * Renders a group of radio buttons. Without the enclosing form, Chromium would never free the
 * memory of removed radio buttons and their parent elements.
 * @param {string} label
 * @param {unknown[]} options
 * @param {string} [kind] a CSS class for the group
 */
export const radioGroup = (label, options, kind) =>
  html`<form @submit=${(/** @type {Event} */ event) => event.preventDefault()}><div class=${kind ?? nothing} role="radiogroup" aria-label=${label}>${options}</div></form>`;
