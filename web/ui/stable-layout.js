/**
 * Preserves the keyboard focus, and the position of the control in use, when the panels are
 * redrawn.
 */

/** A control stays in place for this long after a press, because it may be pressed again. */
const IN_USE_MS = 1000;
const FOCUSABLE = "summary, button:enabled, select, [tabindex], input:not([type=text])";

export class StableLayout {
  #root;
  #pressed = { element: /** @type {Element | null} */ (null), until: 0 };

  /** @param {ShadowRoot} root */
  constructor(root) {
    this.#root = root;
    for (const type of ["pointerdown", "input", "click"]) {
      const note = (/** @type {Event} */ { target }) => {
        this.#pressed = {
          element: /** @type {Element} */ (target),
          until: performance.now() + IN_USE_MS,
        };
      };
      root.addEventListener(type, note, { capture: true });
    }
  }

  /** @param {() => void} render */
  during(render) {
    const pressed = performance.now() < this.#pressed.until ? this.#pressed.element : null;
    const side = pressed?.closest(".side");
    const top = side && pressed?.getBoundingClientRect().top;
    const ancestors = [];
    for (let element = this.#root.activeElement; element; element = element.parentElement)
      ancestors.push(element);
    render();
    const box = side && pressed?.getBoundingClientRect();
    if (side && box?.height) side.scrollTop += box.top - Number(top);
    if (ancestors[0]?.isConnected !== false || !this.#root.host.isConnected) return;
    // The focused control was removed, so focus a nearby one. Text fields are skipped, because they
    // would open an on-screen keyboard.
    const near =
      ancestors.find((one) => one.isConnected && one.querySelector(FOCUSABLE)) ?? this.#root;
    /** @type {HTMLElement | null} */ (near.querySelector(FOCUSABLE))?.focus({
      preventScroll: true,
    });
  }
}
