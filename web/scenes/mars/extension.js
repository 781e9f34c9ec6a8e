/** Extends the player for the scene `mars`. It streams the terrain and shows the progress. */
import { ClipmapFeed } from "../../runtime/terrain/clipmap-feed.js";
import sheet from "../../ui/terrain-tools.css";
import { overlay } from "./overlay.js";

/** @import { Player } from "../../runtime/player.js" */
/** @import { Context } from "../../ui/controls.js" */

export class SceneExtension extends ClipmapFeed {
  sheet = sheet;
  terrain = this;

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   */
  constructor(player, fail) {
    super(player, fail, {
      param: "src",
      measures: true,
      start: (bytes) => player.apply([], [{ param: "src", bytes }]),
      report: () => player.view.report("progress") ?? { progress: 1 },
    });
  }

  /** @param {Context} context */
  overlay(context) {
    return overlay(context, this);
  }
}
