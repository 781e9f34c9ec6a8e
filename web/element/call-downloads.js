/** Downloads the files that one of a widget's calls names. */
import { isGiven, namesFile, paramName } from "../runtime/bindings/params.js";
import { fetchDefaultFile } from "../runtime/loading/default-file.js";
import { unlessAborted } from "./calls.js";

/** @import { Player } from "../runtime/player.js" */
/** @import { Arrival, Setting, Transfer } from "../runtime/types.js" */
/** @import { Call, Calls } from "./calls.js" */

/**
 * The settings that name a file which the Player has not loaded.
 * @param {Player} player
 * @param {Calls} calls
 * @param {Call} call
 * @param {Setting[]} settings
 */
export function newFiles(player, calls, call, settings) {
  const latest = new Map(settings.map(([given, text]) => [paramName(given), text]));
  return calls.current(call, [...latest]).filter(([name, text]) => {
    const param = player.param(name);
    const isKnown = player.files.get(name)?.name === text && !calls.isAwaited(call, name);
    const isNew = call.assign || call.blobs?.[name] || !isKnown;
    return param && namesFile(param) && isGiven(text) && isNew;
  });
}

/**
 * Returns what can arrive without the file loader: the default file, and an error for each other.
 * @param {Player} player
 * @param {Setting[]} files
 * @param {boolean} isFirst
 * @param {Error} [error] the reason why the file loader's script is missing
 * @returns {(Arrival | Promise<Arrival>)[]}
 */
const withoutLoader = ({ description, params }, files, isFirst, error) => [
  ...files.map(([param]) => ({ param, error })),
  ...(isFirst && description.defaultFile && !params.src ? [fetchDefaultFile(description)] : []),
];

/**
 * Downloads a call's files. If a later call replaces one of the files, the downloads restart
 * without that file.
 * @param {{player: Player | null}} driver
 * @param {Calls} calls
 * @param {Call} call
 * @param {Setting[]} settings
 * @param {boolean} isFirst
 * @returns {Promise<Arrival[]>}
 */
export async function download(driver, calls, call, settings, isFirst) {
  /** @type {Error | undefined} */
  let failure;
  while (driver.player && !call.isCancelled) {
    const { player } = driver;
    const { engine } = player;
    const files = newFiles(player, calls, call, settings);
    call.transfer = new AbortController();
    call.fetching = [...files.map(([name]) => name), ...(isFirst ? ["src"] : [])];
    if (files.length > 0 && !engine.FileLoader && !failure) {
      await unlessAborted(call, engine.loadFileLoader()).catch((error) => (failure = error));
      continue;
    }
    const { signal } = call.transfer;
    /** @type {Transfer} */
    const transfer = { signal, cache: call.assign ? "no-cache" : "default", isFirst };
    const downloads = engine.FileLoader
      ? player.fileLoader.fetchFiles(files, call.blobs ?? {}, transfer)
      : withoutLoader(player, files, isFirst, failure);
    const arrivals = downloads.length > 0 ? await unlessAborted(call, Promise.all(downloads)) : [];
    if (!arrivals || signal.aborted) continue;
    call.fetching = arrivals.map(({ param }) => param);
    return arrivals.filter(({ param }) => !calls.isOutdated(call, param));
  }
  return [];
}
