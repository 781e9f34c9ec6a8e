/**
 * The time bar: playback buttons, speed, the date, sliders for day and year, and moments to jump
 * to.
 */

import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { secondsText } from "../runtime/bindings/params.js";
import { button, iconButton, inputOf, textField } from "./controls.js";
import { clock, DAY, dateAndClock, dayAndMonth, newYear } from "./format.js";
import { fieldText, numberText, timeText } from "./localised-input.js";

/** @import { Context } from "./controls.js" */

/** @param {Context} context */
function transport({ player, t, act }) {
  const { pace } = player.view;
  const isPlaying = player.params.speed !== 0;
  const paces = [...player.description.paces];
  if (!paces.some(({ speed }) => speed === Math.abs(pace))) {
    paces.push({ speed: Math.abs(pace), label: `${Math.abs(pace)}×` });
  }
  /** @param {Event} event */
  const setPace = (event) => player.change((view) => view.input("set_pace", +inputOf(event).value));
  return html`<div class="transport">
    ${iconButton("reverse", t("ui.reverse"), () => act("reverse"), pace < 0)}
    ${iconButton("back", t("ui.step-back"), () => act("step-back"))}
    ${iconButton(isPlaying ? "pause" : "play", t(isPlaying ? "ui.pause" : "ui.play"), () => act("play"))}
    ${iconButton("forward", t("ui.step-forward"), () => act("step-forward"))}
    <select aria-label=${t("ui.speed")} title=${player.hasDates ? t("ui.speed-hint") : t("ui.speed")} @change=${setPace}>
      ${paces.map(
        ({ speed, label }) =>
          html`<option value=${speed} .selected=${live(speed === Math.abs(pace))}>${t(label)}</option>`,
      )}
    </select>
  </div>`;
}

/** @param {Context} context */
function jumps({ player, t, act }) {
  const names = Object.keys(player.view.moments());
  // After a choice, the menu resets to its title, so that the same moment can be chosen again. The
  // reset is skipped while the arrow keys step through the closed menu, because otherwise every
  // step would start again from the first entry.
  const rewind = (/** @type {Event} */ event) => {
    inputOf(event).dataset.stepping = inputOf(event).value = "";
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const opens = event.altKey || [" ", "Enter", "F4"].includes(event.key);
    if (opens) rewind(event);
    else inputOf(event).dataset.stepping = "yes";
  };
  /** @param {Event} event */
  const jump = (event) => {
    const { value, dataset } = inputOf(event);
    if (!dataset.stepping) rewind(event);
    player.change((view) => view.jump(value));
  };
  const list = html`<select class="moments" aria-label=${t("ui.go-to-moment")} @change=${jump}
      @keydown=${onKey} @pointerdown=${rewind} @blur=${rewind}>
    <option value="" hidden>${t(player.description.momentsLabel ?? "")}</option>
    ${names.map((name) => html`<option value=${name}>${t(name)}</option>`)}
  </select>`;
  return html`<button class="now" aria-pressed=${player.isLive} @click=${() => act("now")}>${t("ui.now")}</button>
    ${names.length > 0 ? list : nothing}`;
}

/**
 * Renders a slider that sets the time to a whole number of `unit` seconds after `start`. When the
 * unit is a day, the time of day stays unchanged.
 * @param {Context} context
 * @param {{label: string, name: string, text: string, unit: number, start: (time: number) => number, count: number}} scale
 * @param {number} time
 */
function slider({ player, t, choose, act }, { label, name, text, unit, start, count }, time) {
  /** @param {Event} event */
  const move = (event) => {
    const now = player.view.time;
    const finer = unit === DAY ? Math.floor(now - start(now)) % unit : 0;
    choose("time", secondsText(+(start(now) + unit * +inputOf(event).value + finer).toFixed(2)));
  };
  // Pause while the user holds the slider's thumb, or the thumb would move away from the pointer.
  const hold = () => {
    if (!player.isFast) return;
    const released = new AbortController();
    const resume = () => {
      released.abort();
      if (player.params.speed === 0 && !player.isDestroyed) act("play");
    };
    act("play");
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, resume, { capture: true, signal: released.signal });
    }
  };
  return html`<label class="slider"><span>${t(label)}</span>
    <input type="range" aria-label=${t(name)} aria-valuetext=${text} min="0" max=${count - 1}
      .value=${live(String(Math.floor((time - start(time)) / unit + 1e-6)))} @input=${move} @pointerdown=${hold}>
  </label>`;
}

/** @param {number} time */
const midnight = (time) => Math.floor(time / DAY) * DAY;

/**
 * Renders the time controls of a scene that has no dates and counts seconds from its start.
 * @param {Context} context
 */
function stopwatch(context) {
  const { player, t, act } = context;
  const time = player.view.frameTime;
  const isRunning = player.params.speed !== 0;
  const end = player.extension?.duration;
  const span = end || player.view.loopSeconds || player.description.cycle;
  const start = (/** @type {number} */ now) => (end ? 0 : span * Math.floor(now / span));
  const { tag } = player.language;
  const text = fieldText([+time.toFixed(isRunning ? 2 : 4)], tag);
  const toParam = (/** @type {string} */ typed) => numberText(typed, tag);
  const scale = {
    label: "ui.time",
    name: "ui.time",
    text: `${text} s`,
    unit: 0.01,
    start,
    count: end ? Math.round(100 * end) + 1 : 100 * span,
  };
  return html`${button(t("ui.restart"), () => act("now"))}
    <label class="date seconds">${textField(context, { name: "time", label: t("ui.time-in-seconds"), text, isRunning, toParam })}<span>s</span></label>
    <div class="sliders">${slider(context, scale, time)}</div>`;
}

/**
 * @param {Context} context
 * @param {unknown[]} inputs the values on which the menu of moments depends
 */
function calendar(context, inputs) {
  const { player, t } = context;
  const time = player.view.frameTime;
  const isRunning = player.params.speed !== 0;
  const text = dateAndClock(time);
  /** If only a time of day is typed, the displayed date is kept. @param {string} typed */
  const toParam = (typed) =>
    timeText(typed, player.language).replace(/^\d\d?:\d\d/, `${text.slice(0, 11)}$&`);
  const day = { label: "ui.day", name: "ui.time-of-day", unit: 60, start: midnight };
  const year = { label: "ui.year", name: "ui.day-of-year", unit: DAY, start: newYear };
  const days = (newYear(time, 1) - newYear(time)) / DAY;
  return html`    <label class="date">
      ${textField(context, { name: "time", label: t("ui.date-time-utc"), text, isRunning, toParam })}
      <span>UTC</span>
    </label>
    ${guard(inputs, () => jumps(context))}
    <div class="sliders">
      ${slider(context, { ...day, count: 24 * 60, text: `${clock(time)} UTC` }, time)}
      ${slider(context, { ...year, count: days, text: dayAndMonth(time, t) }, time)}
    </div>`;
}

/**
 * @param {Context} context
 * @param {unknown} revision a value that changes whenever the settings change
 */
export function timeBar(context, revision) {
  const { player, t } = context;
  const { language, view, params, isLive } = player;
  const inputs = [player, language, view.pace, params.speed, isLive, revision];
  return html`<div class="time-bar" role="group" aria-label=${t("ui.time")}>
    ${guard(inputs, () => transport(context))}${player.hasDates ? calendar(context, inputs) : stopwatch(context)}
  </div>`;
}
