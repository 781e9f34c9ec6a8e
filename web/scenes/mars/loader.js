/** The files of scene `mars`: heights in `src`, and an orthoimage. */
import { ClipmapFeed } from "../../runtime/terrain/clipmap-feed.js";
import { overlay, sheet } from "./overlay.js";
import { sortFiles } from "./sorting.js";

/** @import { Engine } from "../../runtime/engine.js" */
/** @import { Player } from "../../runtime/player.js" */
/** @import { Context } from "../../ui/controls.js" */
/** @import { Tools } from "../../runtime/types.js" */

export class Loader extends ClipmapFeed {
  sheet = sheet;
  #tools;

  /**
   * @param {Player} player
   * @param {Engine} engine
   * @param {Tools} tools
   * @param {(error: Error) => void} fail
   */
  constructor(player, engine, tools, fail) {
    super(player, engine, tools, fail, {
      param: "src",
      start: (bytes) => player.apply([], [{ param: "src", bytes }]),
      report: () => player.view.report("land") ?? { progress: 1 },
    });
    this.#tools = tools;
  }

  /** @param {unknown[]} sources */
  async assign(sources) {
    const request = await sortFiles(sources, this.#tools);
    request.settings.push(...this.staleSettings(new Map(request.settings).get("src"), []));
    return request;
  }

  /** @param {Context} context */
  overlay(context) {
    return overlay(context, this);
  }
}
