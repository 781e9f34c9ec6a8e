/** The list of suggestions under the fields for a place and a time zone: an ARIA combobox. */
import { zoneName } from "../../runtime/bindings/zones.js";
import sheet from "./completion.css";

/** @import { PlaceFile } from "../../runtime/bindings/place-file.js" */

const MAX_ZONES = 6;

/** @type {WeakMap<HTMLInputElement, Suggestions>} */
const lists = new WeakMap();
let listCount = 0;

class Suggestions {
  #input;
  #list = document.createElement("div");
  /** The index of the option that the arrow keys have reached, or -1. */
  #active = -1;

  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.#input = input;
    const root = /** @type {ShadowRoot} */ (input.getRootNode());
    root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, sheet])];
    const id = `suggestions-${++listCount}`;
    Object.assign(this.#list, { id, role: "listbox", ariaLabel: input.ariaLabel });
    input.setAttribute("aria-controls", id);
    input.closest(".combobox")?.append(this.#list);
    // Keep the focus in the field, or leaving it would submit the unfinished text.
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
    input.addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    for (const type of ["blur", "change"]) input.addEventListener(type, () => this.show([]));
  }

  /** @param {string[]} texts */
  show(texts) {
    const options = texts.map((textContent, i) =>
      Object.assign(document.createElement("div"), {
        id: `${this.#list.id}-${i}`,
        role: "option",
        textContent,
        onclick: () => this.#accept(textContent),
      }),
    );
    this.#list.replaceChildren(...options);
    this.#list.hidden = texts.length === 0;
    this.#input.ariaExpanded = String(texts.length > 0);
    this.#activate(-1);
    if (texts.length > 0) this.#reveal(this.#list, this.#input);
  }

  /**
   * Scrolls the column of panels, but not the page, so that each element in turn is in view.
   * @param {Element[]} elements
   */
  #reveal(...elements) {
    const side = this.#input.closest(".side");
    if (!side) return;
    for (const element of elements) {
      const [box, frame] = [element.getBoundingClientRect(), side.getBoundingClientRect()];
      side.scrollTop += Math.min(Math.max(box.bottom - frame.bottom, 0), box.top - frame.top);
    }
  }

  /** @param {number} index */
  #activate(index) {
    const options = [...this.#list.children];
    this.#active = index;
    for (const option of options) option.ariaSelected = String(option === options[index]);
    if (index < 0) return this.#input.removeAttribute("aria-activedescendant");
    this.#input.setAttribute("aria-activedescendant", options[index].id);
    this.#reveal(options[index]);
  }

  /** @param {string} text */
  #accept(text) {
    this.#input.value = text;
    this.#input.dispatchEvent(new Event("change"));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const options = [...this.#list.children];
    const { length } = options;
    if (length === 0 || event.isComposing) return;
    if (event.key === "ArrowDown") this.#activate((this.#active + 1) % length);
    else if (event.key === "ArrowUp")
      this.#activate((this.#active > 0 ? this.#active : length) - 1);
    else if (event.key === "Escape") this.show([]);
    else if (event.key === "Enter" && this.#active >= 0)
      this.#accept(String(options[this.#active].textContent));
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/**
 * Lists the zones of the towns that start with the typed text, and the zones whose names have it.
 * @param {PlaceFile} towns
 * @param {string} typed
 */
function zonesFor(towns, typed) {
  const part = typed.trim().toLowerCase().replaceAll(" ", "_");
  const hasPart = (/** @type {string} */ zone) => zone.toLowerCase().includes(part);
  const ofTowns = towns.complete(typed.replace(/.*\//, ""), "en").map(({ zone }) => zone);
  const zones = [
    ...ofTowns.filter(hasPart),
    ...Intl.supportedValuesOf("timeZone").filter(hasPart),
    ...(part.includes("/") ? [] : ofTowns),
  ];
  return [...new Set(zones)].slice(0, MAX_ZONES).filter(zoneName);
}

/**
 * Shows the suggestions for the text in a field.
 * @param {HTMLInputElement} input the field of `observer` or `zone`, in an element `.combobox`
 * @param {PlaceFile} towns
 * @param {string} language
 */
export function complete(input, towns, language) {
  const list = lists.get(input) ?? new Suggestions(input);
  lists.set(input, list);
  const typed = input.value;
  if (!/\p{L}/u.test(typed)) list.show([]);
  else if (input.name === "zone") list.show(zonesFor(towns, typed));
  else list.show(towns.complete(typed, language).map(({ label }) => label));
}
