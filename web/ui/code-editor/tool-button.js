/** The small buttons above and below a code editor. */
import { html, nothing } from "lit/html.js";
import { outlineIcon } from "../controls.js";

export const DOWNLOAD_ICON = "M10 3v9.5M6.5 9l3.5 3.5L13.5 9M4 16.5h12";

/**
 * `isIdle` means that the button has nothing to do now. It then gets `aria-disabled`, because a
 * button with `disabled` would lose the focus.
 * @param {string} icon an SVG path
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {{isPressed?: boolean, isIdle?: boolean}} [state]
 */
export const toolButton = (icon, label, onClick, { isPressed, isIdle } = {}) =>
  html`<button aria-label=${label} title=${label} aria-pressed=${isPressed ?? nothing}
    aria-disabled=${isIdle ?? nothing} @click=${onClick}>${outlineIcon(icon)}</button>`;
