/** Prevents a scrolling gesture on a touch screen from moving the slider on which it starts. */

/** A touch that moves less than this many CSS pixels counts as a tap. */
const TAP_SLOP = 8;

/**
 * A browser moves a slider's thumb as soon as the slider is touched. This function delays the
 * change until the finger has moved sideways or has been lifted.
 * @param {ShadowRoot | Document} root
 */
export function guardSliders(root) {
  /** @type {{slider: HTMLInputElement, start: Touch, value: string, wanted: string, isScrolling: boolean} | null} */
  let touch = null;
  /** @type {(type: string, listener: (event: TouchEvent) => void) => void} */
  const listen = (type, listener) =>
    root.addEventListener(type, /** @type {EventListener} */ (listener), {
      capture: true,
      passive: true,
    });

  /** @param {boolean} isMeant */
  function end(isMeant) {
    const ended = touch;
    touch = null;
    if (!ended || !isMeant || ended.isScrolling || ended.wanted === ended.value) return;
    ended.slider.value = ended.wanted;
    ended.slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  listen("touchstart", ({ target, changedTouches }) => {
    const slider = /** @type {HTMLInputElement} */ (target);
    const { type, value } = slider;
    touch =
      type === "range"
        ? { slider, start: changedTouches[0], value, wanted: value, isScrolling: false }
        : null;
  });
  listen("input", (event) => {
    if (event.target !== touch?.slider) return;
    touch.wanted = touch.slider.value;
    touch.slider.value = touch.value;
    event.stopPropagation();
  });
  listen("touchmove", ({ changedTouches }) => {
    if (!touch) return;
    const across = Math.abs(changedTouches[0].screenX - touch.start.screenX);
    const up = Math.abs(changedTouches[0].screenY - touch.start.screenY);
    touch.isScrolling ||= up >= TAP_SLOP && up >= across;
    if (!touch.isScrolling && across >= TAP_SLOP) end(true);
  });
  listen("touchend", () => end(true));
  listen("touchcancel", () => end(false));
}
