/** The Settings panel, with a control for each parameter that the scene's table puts in a group. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import {
  button,
  checkbox,
  iconButton,
  inputOf,
  lockable,
  radioGroup,
  textField,
} from "./controls.js";
import { fieldText, numberText } from "./localised-input.js";
import { partText, placeText } from "./localised-vectors.js";
import { placeField, zoneField } from "./place-fields.js";

/** @import { Param } from "../runtime/types.js" */
/** @import { Context } from "./controls.js" */
/** @typedef {(context: Context, param: Param, value: any) => unknown} Control */

const SLIDER_STEPS = 360;
const LONGEST_MENU = 200;
/**
 * A choice gets a menu instead of radio buttons if the number of its options, times the number of
 * letters in the longest label, exceeds this.
 */
const RADIO_LETTERS = 24;
/**
 * This many groups are open at first. A group that appears only after the user has made a
 * particular choice is open too.
 */
const OPEN_GROUPS = 2;

/** @param {number} value */
const round = (value) => +value.toPrecision(3);

/**
 * @param {Context} context
 * @param {Param} param
 * @param {number} share the position of the slider, from 0 to 1
 * @param {string} text
 * @param {(share: number) => unknown} toValue converts a position to the parameter's value
 */
function slider({ t, choose }, param, share, text, toValue) {
  const steps = param.isWhole ? param.max - param.min : SLIDER_STEPS;
  return html`<input type="range" aria-label=${t(param.label)} aria-valuetext=${text} min="0" max=${steps}
    .value=${live(String(Math.round(share * steps)))}
    @input=${(/** @type {Event} */ event) => choose(param.name, String(toValue(+inputOf(event).value / steps)))}>`;
}

/** @type {(context: Context, param: Param) => unknown} */
const helpFor = ({ t, helpTexts }, { name, help }) => t(help ?? helpTexts[name] ?? "") || nothing;

/** @type {(context: Context, param: Param, controls: unknown) => unknown} */
const row = (context, param, controls) =>
  html`<div class="row ${param.type}" title=${helpFor(context, param)}><span>${context.t(param.label)}</span>${controls}</div>`;

/** @type {(context: Context, param: Param) => unknown} */
const clearButton = ({ player, t, choose }, { name, default: initial }) =>
  player.params[name] === null || initial !== null
    ? nothing
    : iconButton("close", t("ui.remove"), () => choose(name, null));

/** @type {(param: Param, range: {min: number, max: number}) => number[]} */
const sliderRange = ({ sliderReach }, { min, max }) =>
  sliderReach ? [-sliderReach, sliderReach] : [min, max];

/** @param {number} value */
const shown = (value) => String(+value.toPrecision(Math.abs(value) < 0.1 ? 3 : 9));

/**
 * A slider and a field for a number. An optional number with no value shows "auto".
 * @type {Control}
 */
function number(context, param, value) {
  const { t, choose } = context;
  const { name, logarithmic } = param;
  const [min, max] = sliderRange(param, param);
  // A logarithmic slider cannot start at 0 or below, so such a range is shifted to start at 1.
  const shift = min > 0 ? 0 : 1 - min;
  const warp = (/** @type {number} */ x) => (logarithmic ? Math.log(x + shift) : x);
  const span = warp(max) - warp(min);
  const { tag } = context.player.language;
  const text = value === null ? "" : fieldText([shown(value)], tag);
  const toValue = (/** @type {number} */ share) => {
    const warped = warp(min) + share * span;
    const near = logarithmic
      ? round(Math.exp(warped) - shift)
      : +warped.toFixed(param.isWhole ? 0 : 3);
    return Math.max(Math.min(near, max), min);
  };
  const toParam = (/** @type {string} */ typed) => numberText(typed, tag, param.max);
  const last =
    param.default === null && value !== null
      ? clearButton(context, param)
      : html`<span class="unit">${param.unit}</span>`;
  const controls = html`${slider(context, param, (warp(value ?? 0) - warp(min)) / span, text || t("ui.auto"), toValue)}
    ${textField(context, { name, label: t(param.label), text, placeholder: param.default === null ? t("ui.auto") : undefined, toParam })}${last}`;
  const presets = param.options.map((option) =>
    button(t(option.label), () => choose(name, option.name), option.value === value),
  );
  return html`${row(context, param, controls)}${presets.length > 0 ? html`<div class="buttons">${presets}</div>` : nothing}`;
}

/** Renders a slider for a colour's brightness, and a colour picker. @type {Control} */
function colour(context, param, value) {
  const rgb = /** @type {number[]} */ (value);
  const level = Math.max(...rgb);
  const hue = rgb.map((part) => (level > 0 ? part / level : 1));
  const hex = rgb.map((part) => (256 + Math.round(255 * part)).toString(16).slice(1)).join("");
  const text = level.toFixed(2);
  const controls = html`${slider(context, param, level, text, (share) => hue.map((part) => round(part * share)))}
    <span class="level">${text}</span>
    <input type="color" aria-label="${context.t(param.label)}: ${context.t("ui.colour")}" .value=${live(`#${hex}`)}
      @input=${(/** @type {Event} */ event) => context.choose(param.name, inputOf(event).value)}>`;
  return row(context, param, controls);
}

/**
 * @param {Context} context
 * @param {Param} param
 * @param {{name: string, label: string}[]} options
 * @param {string} value
 */
function menu(context, param, options, value) {
  const items = options.map(
    ({ name, label }) =>
      html`<option value=${name} .selected=${live(name === value)}>${label}</option>`,
  );
  const onChange = (/** @type {Event} */ event) => context.choose(param.name, inputOf(event).value);
  const select = html`<select aria-label=${context.t(param.label)} @change=${onChange}>${items}</select>`;
  return row(context, param, select);
}

/** @param {string} name */
const plainOption = (name) => ({ name, label: name });

/** @type {Control} */
function node(context, param, value) {
  const names = context.player.view.tree().map(([name]) => name);
  const field = { name: param.name, label: context.t(param.label), text: value ?? "" };
  if (names.length > LONGEST_MENU) return row(context, param, textField(context, field));
  const options = [{ name: "", label: context.t("ui.auto") }, ...names.map(plainOption)];
  const chosen = names.find((name) => name.toLowerCase() === value?.toLowerCase());
  return menu(context, param, options, names.includes(value) ? value : (chosen ?? ""));
}

/**
 * Renders a menu for a text parameter. The scene reports the choices, which depend on the loaded
 * file.
 * @type {Control}
 */
function text(context, param) {
  /** @type {{names: string[], labels?: string[], chosen: number} | null} */
  const offer = context.player.view.report(param.name);
  if (!offer?.names.length) return nothing;
  const { names, labels, chosen } = offer;
  const options = names.map((name, i) => ({ name, label: labels ? context.t(labels[i]) : name }));
  // A list that ends in alphabetical order, as the names of stars do, is sorted again in the
  // reader's language.
  const start = labels?.findLastIndex((label, i) => label < labels[i - 1]) ?? names.length;
  const { compare } = new Intl.Collator(context.player.language.tag);
  options.push(...options.splice(start).sort((a, b) => compare(a.label, b.label)));
  return menu(context, param, options, names[chosen]);
}

/** @type {Control} */
function choice(context, param, value) {
  const { t, choose } = context;
  const options = param.options.map(({ name, label }) => ({ name, label: t(label) }));
  const longest = Math.max(...options.map(({ label }) => label.length));
  if (options.length * longest > RADIO_LETTERS) return menu(context, param, options, value);
  const radios = options.map(
    ({ name, label }) =>
      html`<label><input type="radio" name=${param.name} .checked=${live(name === value)}
        @change=${() => choose(param.name, name)}><span>${label}</span></label>`,
  );
  return row(context, param, radioGroup(t(param.label), radios));
}

/** @type {Control} */
function list({ t, choose }, param, value) {
  const chosen = /** @type {string[]} */ (value);
  const boxes = param.options.map(({ name, label }) =>
    checkbox(t(label), chosen.includes(name), (isOn) =>
      choose(param.name, String(isOn ? [...chosen, name] : chosen.filter((n) => n !== name))),
    ),
  );
  return html`<div class="list">${boxes}</div>`;
}

/** @type {Control} */
function partSliders(context, param, value) {
  const numbers = /** @type {number[]} */ (value);
  const rows = param.parts.map((part, index) => {
    const { name } = part;
    const [min, max] = sliderRange(param, part);
    const label = `${context.t(param.label)} ${name}`;
    const withPart = (/** @type {unknown} */ changed) => String(value.with(index, changed));
    const { tag } = context.player.language;
    const text = fieldText([+numbers[index].toFixed(max > 1 ? 1 : 3)], tag);
    const toValue = (/** @type {number} */ share) =>
      withPart(+(min + share * (max - min)).toFixed(3));
    const toParam = (/** @type {string} */ typed) => withPart(partText(typed, tag, part.max));
    return html`<div class="row number part"><span>${name}</span>
      ${slider(context, { ...param, label }, (numbers[index] - min) / (max - min), text, toValue)}
      ${textField(context, { name: param.name, id: label, label, text, toParam })}<span class="unit">${param.unit}</span></div>`;
  });
  return html`<p class="hint" title=${helpFor(context, param)}>${context.t(param.label)}</p>${rows}`;
}

/** @type {(context: Context, param: Param, field: unknown) => unknown} */
const rowWithSuggestions = (context, param, field) =>
  html`<div class="combobox">${row(context, param, html`${field}${clearButton(context, param)}`)}</div>`;

/** @type {Control} */
function vector(context, param, value) {
  if (param.isPlace) return rowWithSuggestions(context, param, placeField(context, param));
  if (param.hasSliders) return partSliders(context, param, value);
  const field = textField(context, {
    name: param.name,
    label: context.t(param.label),
    text: fieldText(value ?? [], context.player.language.tag),
    toParam: (typed) => placeText(typed, context.player.language),
    placeholder: param.parts.map((part) => context.t(part.name)).join(", "),
  });
  return row(context, param, html`${field}${clearButton(context, param)}`);
}

/** @type {Control} */
function file(context, param, value) {
  /** @param {Event} event */
  const onFile = (event) => {
    const chosen = [...(inputOf(event).files ?? [])];
    // A single picture or panorama, or a single terrain that is the scene's main file, goes straight
    // to this parameter. Anything else is treated as if it were dropped, and the scene assigns it.
    const isForThisParam =
      chosen.length === 1 &&
      !param.isAttached &&
      (param.name !== "src" || param.isSurveyed) &&
      !/\.zip$/i.test(chosen[0].name);
    if (chosen.length > 0 && !isForThisParam) context.load(chosen);
    else if (chosen.length > 0)
      context.request({ [param.name]: chosen[0].name }, { [param.name]: chosen[0] });
    inputOf(event).value = "";
  };
  const { t } = context;
  const isPicture = param.type === "picture";
  const isPlain = isPicture && !param.isSurveyed;
  const shipped = param.options.find(({ name }) => name === value);
  const name = shipped ? t(shipped.label) : value;
  const controls = html`<label class="chooser"><input type="file" ?multiple=${!isPlain} accept=${isPlain ? "image/png,image/jpeg,image/webp,image/svg+xml" : nothing} @change=${onFile}>
    <span>${name ?? (isPicture ? t("ui.choose-a-picture") : t("ui.choose-a-file"))}</span></label>${clearButton(context, param)}`;
  const examples = param.options.map(({ name, label }) =>
    button(t(label), () => context.request({ [param.name]: name }), name === value),
  );
  return html`${row(context, param, controls)}${examples.length > 1 ? html`<div class="buttons">${examples}</div>` : nothing}`;
}

/** @type {Partial<Record<Param["type"], Control>>} */
const CONTROLS = {
  number,
  colour,
  choice,
  list,
  vector,
  node,
  text,
  picture: file,
  file,
  zone: (context, param) => rowWithSuggestions(context, param, zoneField(context, param)),
  switch: ({ t, choose }, param, isOn) =>
    checkbox(t(param.label), isOn, (checked) => choose(param.name, String(checked))),
};

/**
 * @param {Context} context
 * @param {Param} param
 */
export const control = (context, param, value = context.player.params[param.name]) =>
  lockable(context, param.name, CONTROLS[param.type]?.(context, param, value));

/** @param {Context} context */
function keys({ player, t }) {
  /** @type {Record<string, string>} */
  const names = {
    " ": t("ui.space"),
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
  };
  const rows = player.description.actions
    .filter(({ param }) => !player.isLocked(param))
    .map(
      ({ key, label }) =>
        html`<div><dt>${t(label)}</dt><dd><kbd>${names[key] ?? t(key.length > 1 ? key : key.toUpperCase())}</kbd></dd></div>`,
    );
  return html`<details><summary>${t("ui.mouse-and-keys")}</summary>
    ${player.isLocked("camera") ? nothing : html`<p class="hint">${t("ui.pointer-hint")}</p>`}
    <dl>${rows}</dl></details>`;
}

/** @param {Context} context */
export function settings(context) {
  const { view, description } = context.player;
  const names = [...new Set(description.params.flatMap((param) => param.group ?? []))];
  const groups = names.map((name, index) => {
    const members = description.params.filter((p) => p.group === name && view.holds(p.when));
    if (members.length === 0) return nothing;
    return html`<details ?open=${index < OPEN_GROUPS || members.every((param) => param.followsChoice)}>
      <summary>${context.t(name)}</summary>
      ${members.map((param) => control(context, param))}
    </details>`;
  });
  return html`<div class="settings">${groups}${keys(context)}</div>`;
}
