/** Creates a widget's Player, either for a new scene or for the full wasm module of its scene. */
import { paramName } from "../runtime/bindings/params.js";
import { View, wall } from "../runtime/bindings/view.js";
import { defaultScene, familyFor, startEngine } from "../runtime/engine.js";
import { loadPlacesFor } from "../runtime/place-files.js";
import { Player } from "../runtime/player.js";
import { applyLeniently, joinErrors, sortSettings, validate } from "./apply-settings.js";
import { download } from "./call-downloads.js";
import { settingOf, unlessAborted } from "./calls.js";
import { savePlayer } from "./saved-player.js";

/** @import { Engine } from "../runtime/engine.js" */
/** @import { Setting } from "../runtime/types.js" */
/** @import { Call } from "./calls.js" */
/** @import { Driver } from "./driver.js" */

/** @param {Setting} setting */
export const isScene = ([name]) => name.toLowerCase() === "scene";

/** Returns a scene's name as the tables spell it. @param {string} given */
export const sceneName = (given) => given.trim().toLowerCase();

/**
 * Replaces the Player with a new one that has the call's settings.
 * @param {Driver} driver
 * @param {Call} call
 * @param {string} scene
 */
export async function openScene(driver, call, scene) {
  call.opens = sceneName(scene) || defaultScene;
  const starting = startEngine(familyFor(scene, call.settings));
  const both = Promise.all([starting, driver.listener.shaders.restore()]);
  const [engine] = (await unlessAborted(call, both)) ?? [];
  if (!engine || call.isCancelled) return;
  const probe = new View(engine.wasm, scene, []);
  const description = probe.describe();
  engine.SceneExtension?.prepare?.(call, driver.listener, description);
  const places = loadPlacesFor(() => sortSettings(probe, description, call.settings));
  if (places) await awaitFirstPlace(driver, call, probe, places);
  const { good, errors, references } = sortSettings(probe, description, call.settings);
  const defaults = probe.takeChanges();
  probe.destroy();
  if (call.isCancelled) return;
  if (errors.length > 0 && !call.isLenient) throw errors[0];

  // Create the view with all its settings at once. Setting the speed afterwards would replace
  // `time=now` with a fixed time.
  const now = wall();
  const view = new View(engine.wasm, scene, good, now);
  if (call.saved) view.history.set(call.saved.history);
  else if (call.isLenient && matchMedia("(prefers-reduced-motion: reduce)").matches)
    // Start paused. Pressing Play then uses the speed that the page asked for.
    view.set([["speed", "0"]], now);
  const player = new Player(engine, driver.screen, view, defaults, driver.listener);
  player.isOpening = true;
  driver.calls.noteOpened(call);
  driver.show(player, false);
  errors.push(...(await loadFirstFiles(driver, call, good, references)));
  if (errors.length > 0) throw joinErrors(errors);
}

/**
 * Waits for the list of towns before a scene opens, unless a later call gives a place that needs
 * no list.
 * @param {Driver} driver
 * @param {Call} call
 * @param {View} probe
 * @param {Promise<unknown>} places
 */
async function awaitFirstPlace(driver, call, probe, places) {
  let isWaiting = true;
  const replaced = driver.calls.whenReplaced(
    call,
    (later) =>
      !isWaiting ||
      (!!settingOf(later, "observer") && validate(probe, later.settings).errors.length === 0),
  );
  const hasLoaded = await unlessAborted(call, Promise.race([places, replaced]));
  isWaiting = false;
  if (!hasLoaded) call.settings = call.settings.filter(([name]) => paramName(name) !== "observer");
}

/**
 * Loads a new Player's files, and then applies the settings that refer to them.
 * @param {Driver} driver
 * @param {Call} call
 * @param {Setting[]} good
 * @param {Setting[]} references
 */
async function loadFirstFiles(driver, call, good, references) {
  const arrivals = await download(driver, driver.calls, call, good, true);
  if (arrivals.length === 0) await driver.player?.extension?.settled();
  const { player } = driver;
  if (!player || call.isCancelled) return [];
  for (const { param, file } of arrivals)
    if (file) file.isUnsaved = call.saved?.unsaved.includes(param);
  const errors = driver.write(call, () => {
    const problems = applyLeniently(player, [], arrivals, driver.calls.current(call, references));
    const missing = arrivals.filter(({ param }) => !player.files.has(param));
    if (missing.length > 0) player.apply(missing.map(({ param }) => [param, null]));
    return problems;
  });
  player.isOpening = false;
  player.assets.load();
  return errors;
}

/**
 * Moves the scene from its light wasm module, which leaves out some features to load faster, to
 * the full module. A new Player in the same state replaces the old one.
 * @param {Driver} driver
 * @param {Engine} engine
 * @param {Player} light
 */
export function moveToFullModule(driver, engine, light) {
  const { request, history } = savePlayer(light);
  const settings = request.settings.filter((setting) => !isScene(setting));
  const view = new View(engine.wasm, light.description.name, settings);
  light.extension?.loadInto?.(view, settings);
  view.history.set(history);
  const player = new Player(engine, driver.screen, view, light.defaults, driver.listener);
  Object.assign(player, { files: light.files, stats: light.stats, isOpening: light.isOpening });
  driver.show(player, true);
  player.assets.load();
}
