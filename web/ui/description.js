/** Describes the scene in words, for screen readers and as the caption in print. */
import { titles } from "tellurion:manifest";
import { html } from "lit/html.js";
import { attributeSettings, urlSettings } from "../element/page-settings.js";
import { OPTIONAL_MARK } from "../runtime/bindings/params.js";
import { defaultScene } from "../runtime/engine.js";
import { dateAndClock, decimal, offsetLabel, quantity } from "./format.js";

/** @import { Context } from "./controls.js" */

/**
 * Returns the label and the text of the observer and of the zone, where they have a value.
 * @param {Context} context
 */
export function placeRows({ player, t }) {
  const { params, view, language, description } = player;
  const given = description.params.filter(
    ({ name, type, isPlace }) => (isPlace || type === "zone") && params[name],
  );
  return given.map((param) => {
    const value = /** @type {number[] | string} */ (params[param.name]);
    const degrees = (/** @type {number} */ part) => `${decimal(part, 2, language.tag)}°`;
    const text = Array.isArray(value)
      ? `${view.town} ${value.map(degrees).join("\u00a0")}`.trim()
      : value.replaceAll("_", " ");
    return { param, label: t(param.label), text };
  });
}

/** @param {Context} context */
export function description(context) {
  const { player, t } = context;
  const { view, params, description: scene } = player;
  const isStill = params.speed === 0;
  const readouts = scene.readouts.flatMap((readout, index) => {
    const value = view.readout(index);
    const isOptional = readout.panel || readout.isVector || readout.isOccasional;
    if (!view.showsReadout(readout, index) || (isOptional && Number.isNaN(value))) return [];
    const coarse = {
      ...readout,
      decimals: Math.min(readout.decimals, readout.style === "percent" ? 3 : 1),
    };
    return `${t(readout.label)} ${quantity(context, coarse, value)}`;
  });
  const lists = scene.params.flatMap(({ name, type, group, label, options }) => {
    if (type === "text" && group && params[name]) {
      const offer = view.report(name);
      return `${t(label)}: ${offer?.labels ? t(offer.labels[offer.chosen]) : params[name]}`;
    }
    const chosen = type === "list" && group ? /** @type {string[]} */ (params[name]) : [];
    const labels = options.filter((o) => chosen.includes(o.name)).map((o) => t(o.label));
    return labels.length > 0 ? `${t(label)}: ${labels.join(", ")}` : [];
  });
  const now = view.frameTime;
  const time = player.hasDates
    ? `${dateAndClock(view.toLocal(now)).slice(0, 16)} ${offsetLabel(view.offset(now))}`
    : `${now.toFixed(1)} s`;
  const place = placeRows(context).map(({ label, text }) => `${label} ${text}`);
  const sentences = [t(scene.label), time, ...place, readouts.join("; "), ...lists];
  // While time runs, the text is updated but not announced. Otherwise a screen reader would never
  // stop talking.
  return html`<p class="description" role="status" aria-live=${isStill ? "polite" : "off"}>${`${sentences.filter(Boolean).join(". ")}.`}</p>`;
}

/** These settings affect only the user interface, so the printed caption leaves them out. */
const INTERFACE_SETTINGS = [
  "scene",
  "controls",
  "theme",
  "lang",
  "label-scale",
  "lock",
  "hide-readouts",
];

/**
 * The printed caption of a widget that has not loaded: the scene's title and its settings.
 * @param {HTMLElement} host
 */
export function plainDescription(host) {
  const settings = new Map([...attributeSettings(host), ...urlSettings(host)]);
  const title = titles[(settings.get("scene") ?? defaultScene).trim().toLowerCase()] ?? "Tellurion";
  const values = [...settings].filter(
    ([name]) => !INTERFACE_SETTINGS.includes(name) && name[0] !== OPTIONAL_MARK,
  );
  const sentences = [title, values.map((setting) => setting.join(" = ")).join("; ")].filter(
    Boolean,
  );
  return html`<p class="description unloaded">${sentences.join(". ")}. To print its picture, scroll to this figure first.</p>`;
}
