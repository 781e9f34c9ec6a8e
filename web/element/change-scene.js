/** Applies a call to the open Player, after the downloads that the call needs. */
import { lightFamilies } from "tellurion:manifest";
import { isGiven, namesFile } from "../runtime/bindings/params.js";
import { familyFor } from "../runtime/engine.js";
import { loadPlacesFor } from "../runtime/place-files.js";
import { applyLeniently, findParam, joinErrors, sortSettings, validate } from "./apply-settings.js";
import { download, newFiles } from "./call-downloads.js";
import { settingOf, unlessAborted } from "./calls.js";

/** @import { Player } from "../runtime/player.js" */
/** @import { Arrival, Setting } from "../runtime/types.js" */
/** @import { Call } from "./calls.js" */
/** @import { Driver } from "./driver.js" */

/**
 * @param {Driver} driver
 * @param {Call} call
 */
export function changeScene(driver, call) {
  const player = /** @type {Player} */ (driver.player);
  const { assign } = call;
  if (!assign) return setWithPlaces(driver, call, player);
  return unlessAborted(call, assign(player)).then((assigned) => {
    if (call.isCancelled || !driver.player) return;
    Object.assign(call, assigned);
    return set(driver, call, driver.player);
  });
}

/**
 * Applies a call, after loading the list of towns or the map of zones if it needs them.
 * @param {Driver} driver
 * @param {Call} call
 * @param {Player} player
 */
async function setWithPlaces(driver, call, player) {
  const sort = () => sortSettings(player.view, player.description, call.settings);
  const namesPlace = settingOf(call, "observer") || settingOf(call, "zone");
  const places = namesPlace && loadPlacesFor(sort);
  if (!places) return set(driver, call, player);
  if (call.isLenient) applyAhead(driver, call, sort().good);
  await unlessAborted(call, places);
  if (!call.isCancelled && driver.player) await set(driver, call, driver.player);
}

/**
 * @param {Driver} driver
 * @param {Call} call
 * @param {Player} player
 */
async function set(driver, call, player) {
  const { description, view, family, engine } = player;
  try {
    engine.SceneExtension?.prepare?.(call, driver.listener, description);
    const { good, errors, references } = sortSettings(view, description, call.settings);
    if (errors.length > 0 && !call.isLenient) throw joinErrors(errors);
    const needed = familyFor(description.name, call.settings);
    const needsUpgrade = family === lightFamilies[description.name] && needed !== family;
    const refersToFile = () =>
      !call.isOnScreen &&
      driver.calls
        .current(call, references)
        .some(([, text]) => description.firstInput || isGiven(text));
    const awaitsFile = () =>
      !call.isCancelled &&
      refersToFile() &&
      !call.fetching.includes("src") &&
      driver.calls.isAwaited(call, "src");

    const mayWait =
      needsUpgrade || awaitsFile() || newFiles(player, driver.calls, call, good).length > 0;
    if (mayWait && call.isLenient) applyAhead(driver, call, good);
    if (needsUpgrade) await unlessAborted(call, driver.listener.upgrade(player));
    const arrivals = mayWait ? await download(driver, driver.calls, call, good, false) : [];
    while (awaitsFile()) await driver.calls.nextStep();
    if (!call.isCancelled) errors.push(...commit(driver, call, good, references, arrivals));
    if (errors.length > 0) throw joinErrors(errors);
    driver.calls.finish(call);
  } catch (error) {
    driver.fail(call, /** @type {Error} */ (error));
  }
}

/**
 * Immediately applies the attributes that need no download, so that they do not wait for the
 * others.
 * @param {Driver} driver
 * @param {Call} call
 * @param {Setting[]} good
 */
function applyAhead(driver, call, good) {
  const player = /** @type {Player} */ (driver.player);
  const ready = driver.calls.current(call, good).filter((setting) => {
    const param = findParam(player.description, setting);
    return param && !namesFile(param) && !param.panel;
  });
  if (ready.length > 0) driver.write(call, () => player.apply(validate(player.view, ready).good));
}

/**
 * @param {Driver} driver
 * @param {Call} call
 * @param {Setting[]} good
 * @param {Setting[]} references
 * @param {Arrival[]} arrivals
 * @returns {Error[]}
 */
function commit(driver, call, good, references, arrivals) {
  const player = /** @type {Player} */ (driver.player);
  // The page may have locked a parameter while the reader's file was being read.
  const current = arrivals.filter(
    ({ param }) =>
      !driver.calls.isOutdated(call, param) && !(call.isForReader && player.isLocked(param)),
  );
  // A later call may have replaced this call's file. A reference, such as a node's name, is then
  // kept only if the new file has it too.
  const hasLostFile = settingOf(call, "src") && driver.calls.isOutdated(call, "src");
  const isKept = (/** @type {Setting} */ setting) =>
    !hasLostFile || validate(player.view, [setting]).errors.length === 0;
  const values = driver.calls.current(call, good);
  const keptReferences = driver.calls.current(call, references).filter(isKept);
  const failures = current.flatMap(({ error }) => error ?? []);
  if (call.isLenient)
    return driver.write(call, () => applyLeniently(player, values, current, keptReferences));
  if (failures.length === 0)
    driver.write(call, () =>
      player.apply([...values, ...keptReferences], current, call.isForReader),
    );
  return failures;
}
