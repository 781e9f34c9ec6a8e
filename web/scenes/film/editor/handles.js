/**
 * Lets the user drag the selected key's camera position (the eye) and its target in the picture.
 * The listeners here run in the capture phase, before the listeners of web/element/gestures.js.
 */

import { inPicture } from "../../../element/gestures.js";

/** @import { Context } from "../../../ui/controls.js" */
/** @import { Editing } from "./editing.js" */
/** @import { Keys } from "./keys.js" */

const CLICK_SLOP = 4;

/**
 * @param {HTMLElement} viewport
 * @param {Context} context
 * @param {Editing} editing
 * @param {AbortSignal} signal removes the listeners when it is aborted
 */
export function watchHandles(viewport, context, editing, signal) {
  /** @type {{keys: Keys, index: number, isEye: number, start: PointerEvent, isMoved: boolean} | null} */
  let held = null;

  /** @param {PointerEvent} event */
  const placeOf = ({ clientX: x, clientY: y }) => Object.values(inPicture(viewport, { x, y }));

  /** @type {(event: PointerEvent) => [index: number, isEye: number]} */
  const handleAt = (event) =>
    context.player.view.report(`handle ${placeOf(event).join(" ")}`) ?? [-1, 0];

  /** @param {PointerEvent} event */
  function press(event) {
    viewport.focus({ preventScroll: true });
    if (held) return event.stopPropagation();
    const [index, isEye] = handleAt(event);
    const isPlainPress = event.button === 0 && !event.shiftKey && event.isPrimary;
    if (index < 0 || index !== editing.selected || !isPlainPress) return;
    event.stopPropagation();
    if (event.isTrusted) viewport.setPointerCapture(event.pointerId);
    viewport.classList.add("pointed");
    held = { keys: editing.keys, index, isEye, start: event, isMoved: false };
    editing.select(index);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!held && event.buttons === 0) {
      const [index] = handleAt(event);
      viewport.style.cursor = index < 0 ? "" : index === editing.selected ? "move" : "pointer";
    }
    if (held?.start.pointerId !== event.pointerId) return;
    const { start, keys, index, isEye } = held;
    held.isMoved ||=
      Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= CLICK_SLOP;
    if (!held.isMoved) return;
    const [[x, y], [startX, startY], key] = [placeOf(event), placeOf(start), keys[index]];
    /** @type {number[]} */
    const moved = context.player.view.report(
      `drag ${[isEye, x - startX, y - startY, ...key].join(" ")}`,
    );
    // The reported key is rounded, so copy only the columns that the drag changes.
    const isMoved = (/** @type {number} */ column) => column >= (isEye ? 4 : 1) && column <= 6;
    const changed = key.map((number, column) => (isMoved(column) ? moved[column] : number));
    editing.change(index, changed, held);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (held?.start.pointerId === event.pointerId) held = null;
  }

  const first = { capture: true, signal };
  viewport.addEventListener("pointerdown", press, first);
  viewport.addEventListener("pointermove", move, first);
  viewport.addEventListener("pointerup", release, first);
  viewport.addEventListener("pointercancel", release, first);
  // A finger on a handle drags it, and does not scroll the page.
  viewport.addEventListener(
    "touchmove",
    (event) => held && event.cancelable && event.preventDefault(),
    { passive: false, signal },
  );
  signal.addEventListener("abort", () => viewport.style.removeProperty("cursor"));
}
