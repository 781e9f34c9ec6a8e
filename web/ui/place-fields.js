/** The fields for the observer and the time zone. Their suggestions load on first use. */
import { html, nothing } from "lit/html.js";
import { loadScript } from "../runtime/files.js";
import { loadPlaceFile } from "../runtime/place-files.js";
import { iconButton, inputOf, textField } from "./controls.js";
import { fieldText } from "./localised-input.js";
import { placeText } from "./localised-vectors.js";

/** @import { Param } from "../runtime/types.js" */
/** @import { Context } from "./controls.js" */

/** Coordinates and offsets need no suggestions, so only the start of a name loads the towns. */
const START_OF_NAME = /^\s*(?!utc?\b|gmt?\b)\p{L}{2}/iu;

/**
 * Returns the handler for the `input` events of a field with suggestions.
 * @param {Context} context
 */
const suggest = (context) => async (/** @type {Event} */ event) => {
  const input = inputOf(event);
  if (!START_OF_NAME.test(input.value) && input.ariaExpanded !== "true") return;
  // A failed download is ignored here, because it is reported when the user submits the name.
  const both = Promise.all([loadScript("places.js"), loadPlaceFile("towns.txt")]);
  const [script, towns] = await both.catch(() => []);
  if (towns && context.editedField === input.name)
    script.complete(input, towns, context.player.language.tag);
};

/**
 * @param {Context} context
 * @param {Param} param
 */
export function placeField(context, { name, label }) {
  const { player, t } = context;
  const place = /** @type {number[] | null} */ (player.params[name]);
  const text = player.view.town || fieldText(place ?? [], player.language.tag);
  const locate = () =>
    loadScript("places.js").then(
      (script) => script.locate(context),
      (error) => player.notify(error.message),
    );
  return html`${textField(context, {
    name,
    label: t(label),
    text,
    placeholder: t("ui.town-or-coordinates"),
    toParam: (typed) => (/\d/.test(typed) ? placeText(typed, player.language) : typed),
    suggest: suggest(context),
  })}${navigator.geolocation ? iconButton("locate", t("ui.my-position"), locate) : nothing}`;
}

/**
 * @param {Context} context
 * @param {Param} param
 */
export const zoneField = (context, { name, label }) =>
  textField(context, {
    name,
    label: context.t(label),
    text: String(context.player.params[name] ?? ""),
    placeholder: "UTC",
    suggest: suggest(context),
  });
