/** Telling good settings from bad ones, and applying the good ones. */
import { paramName } from "../runtime/bindings/params.js";

/** @import { View } from "../runtime/bindings/view.js" */
/** @import { Player } from "../runtime/player.js" */
/** @import { Arrival, Description, Param, Setting } from "../runtime/types.js" */

const MAX_SHOWN_ERRORS = 3;

/** @type {(scene: Description, setting: Setting) => Param | undefined} */
export const findParam = ({ params }, [given]) =>
  params.find(({ name }) => name === paramName(given));

/**
 * Such a setting refers to the scene's file or nodes, so it can be checked only once the rest is there.
 * @type {(scene: Description, setting: Setting) => boolean}
 */
export const needsData = (scene, setting) => !!findParam(scene, setting)?.needsData;

/**
 * Settings may be right only together, so they are tried one by one only if that fails.
 * @param {View} view
 * @param {Setting[]} settings
 */
export function sift(view, settings) {
  /** @param {Setting[]} some */
  const faults = (some) => {
    try {
      view.check(some);
      return [];
    } catch (error) {
      return [/** @type {Error} */ (error)];
    }
  };
  const each = faults(settings).length > 0 ? settings.map((setting) => faults([setting])) : [];
  return { good: settings.filter((_, i) => !each[i]?.length), errors: each.flat() };
}

/**
 * Applies all that can be, and returns what was wrong with the rest.
 * @param {Player} player
 * @param {Setting[]} good
 * @param {Arrival[]} arrivals
 * @param {Setting[]} texts those that need the data
 * @returns {Error[]}
 */
export function applyLeniently(player, good, arrivals, texts) {
  const failed = arrivals.filter(({ error }) => error);
  const usable = good.filter(([name]) => !failed.some(({ param }) => param === paramName(name)));
  try {
    player.apply(
      usable,
      arrivals.filter(({ error }) => !error),
    );
  } catch (error) {
    const data = arrivals.find(({ bytes }) => bytes);
    if (!data) throw error;
    const marked = arrivals.map((one) =>
      one === data ? { param: data.param, error: /** @type {Error} */ (error) } : one,
    );
    return applyLeniently(player, good, marked, texts);
  }
  const sifted = sift(player.view, texts);
  if (sifted.good.length > 0) player.apply(sifted.good);
  return [...failed.flatMap(({ error }) => error ?? []), ...sifted.errors];
}

/** @param {Error[]} errors */
export function together(errors) {
  const messages = errors.slice(0, MAX_SHOWN_ERRORS).map((error) => error.message);
  return new Error(messages.join("\n"));
}
