/**
 * What scene `film` adds to a player: its models on the GPU, the terrain under the set, the glass
 * simulation, the sound, and the camera path that the editor replaces.
 */
import { html, nothing } from "lit/html.js";
import { isSameName, nameInUrl } from "../../runtime/loading/names.js";
import { ModelUpload } from "../../runtime/model-upload.js";
import { ClipmapFeed } from "../../runtime/terrain/clipmap-feed.js";
import terrainSheet from "../mars/overlay.css";
import { reading } from "../mars/overlay.js";
import buttonSheet from "./buttons.css";
import { Clock } from "./clock.js";
import { Glass } from "./glass.js";
import { ReturnButton } from "./return-button.js";
import { Sound } from "./sound.js";

/** @import { Player } from "../../runtime/player.js" */
/** @import { Context } from "../../ui/controls.js" */
/** @import { Setting, UserFile } from "../../runtime/types.js" */

const EDITED_PATH = "edited-path.txt";

/** The index of the read-out `duration_s`. */
const DURATION = 0;

/** Below each of these shares of the full resolution, the next lower quality level begins. */
const QUALITY_THRESHOLDS = [0.9, 0.6];

export class SceneExtension {
  sheet = [terrainSheet, buttonSheet];
  #player;
  #wasm;
  #models;
  #glass;
  #clock;
  #sound;
  #returnButton = new ReturnButton();
  /** The name of the film's file at the last change. */
  #film = "";
  /** The path's file at the last change. @type {UserFile | undefined} */
  #path;
  /** The terrain's file at the last change. @type {UserFile | undefined} */
  #terrainFile;

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   */
  constructor(player, fail) {
    const { engine, fileLoader } = player;
    const { wasm } = engine;
    this.#player = player;
    this.#wasm = wasm;
    this.#models = new ModelUpload(player, fail);
    const ground = player.description.params.filter(({ group }) => group === "Terrain");
    this.terrain = new ClipmapFeed(player, fail, {
      param: "terrain",
      start: (patch) => {
        player.view.attach("terrain", "", patch);
        this.#forgetTerrain();
      },
      report: () => ({ progress: wasm.c._tl_web_film_progress(player.view.address) }),
      focus: () => `${fileLoader.edition} ${ground.map(({ name }) => player.params[name])}`,
    });
    this.#glass = new Glass(player);
    this.#clock = new Clock(player);
    this.#sound = new Sound(player, fail);
    this.offscreen = this.terrain.offscreen;
    Object.assign(player.stats, { qualityLevel: 0 });
  }

  destroy() {
    this.#sound.destroy();
    this.terrain.destroy();
  }

  get memoryBytes() {
    return this.terrain.memoryBytes;
  }

  get duration() {
    return this.#player.view.readout(DURATION);
  }

  /** @param {Context} context */
  overlay(context) {
    const progress = (this.terrain.opening || this.#needsTerrain) && reading(context, this.terrain);
    const tools = progress
      ? html`<div class="terrain-tools screen-only">${progress}</div>`
      : nothing;
    return html`${tools}${this.#sound.overlay(context)}${this.#returnButton.overlay(context)}`;
  }

  /**
   * A new film starts from the beginning, and so does a playing film with a new path. Otherwise the
   * time might already be past the end.
   * @param {Map<string, {name: string}>} chosen the dropped files, by parameter
   * @returns {Setting[]}
   */
  settingsForDrop(chosen) {
    const settings = this.terrain.settingsForDrop(chosen);
    const rewinds = chosen.has("src") || (chosen.has("path") && this.#player.isFast);
    return rewinds ? [["time", "0"], ...settings] : settings;
  }

  prefetch() {
    if (this.#needsTerrain) this.terrain.follow();
  }

  /**
   * Replaces the camera path with this text at once. Throws if the text is not a valid path.
   * @param {string | null} text null for the film's own
   * @param {boolean} [isUnsaved]
   */
  replacePath(text, isUnsaved) {
    const player = this.#player;
    if (text === null) {
      this.#path = undefined;
      return player.change((view) => view.set([["path", null]]));
    }
    const bytes = new TextEncoder().encode(text);
    const blob = new Blob([bytes]);
    const file = { param: "path", name: EDITED_PATH, url: null, blob, isUnsaved };
    player.view.attach("path", EDITED_PATH, bytes, true);
    this.#path = file;
    player.change((view) => {
      view.set([["path", EDITED_PATH]]);
      view.attach("path", EDITED_PATH, bytes);
      player.files.set("path", file);
    });
  }

  /** The renderer cannot tell that the view has another terrain than the one it has uploaded. */
  #forgetTerrain() {
    this.#wasm.c._tl_web_forget_clipmap(this.#player.view.address);
    this.#player.redraw();
  }

  /** The default film has terrain, so its landscape is generated while it downloads. */
  get #needsTerrain() {
    const { params, view } = this.#player;
    return view.hasData ? view.needsTerrain : !params.src;
  }

  /**
   * Removes the `path` when another film is loaded, because it was made for the previous one. A
   * file of the same name counts as the same film, perhaps corrected.
   */
  #dropStalePath() {
    const player = this.#player;
    const { files, params, description, language } = player;
    const [film, earlierPath] = [this.#film, this.#path];
    this.#film = nameInUrl(String(params.src ?? description.defaultFile));
    this.#path = files.get("path");
    if (!isSameName(this.#film, film) && earlierPath && this.#path === earlierPath)
      this.replacePath(null);
    if (earlierPath?.isUnsaved && this.#path !== earlierPath)
      player.notify(language.words["film.keys-set-aside"]);
  }

  /** Runs after every change and every frame. */
  follow() {
    const terrainFile = this.#player.files.get("terrain");
    if (terrainFile && terrainFile !== this.#terrainFile) this.#forgetTerrain();
    this.#terrainFile = terrainFile;
    this.#models.follow();
    this.#dropStalePath();
    if (this.#needsTerrain || this.terrain.name) this.terrain.follow();
    this.#clock.follow();
    this.#glass.follow();
    this.#sound.follow();
  }

  /**
   * Turns off costly effects as the resolution drops, which happens only while the picture moves.
   */
  beginFrame() {
    const { params, stats, view } = this.#player;
    const steps = QUALITY_THRESHOLDS.filter((share) => stats.resolution < share).length;
    const qualityLevel = params.quality === "auto" ? steps : 0;
    Object.assign(stats, { qualityLevel });
    this.#clock.hold();
    this.#wasm.c._tl_web_set_quality_level(view.address, qualityLevel);
  }

  reload() {
    this.#models.reload();
  }

  /** Waits for the whole terrain, because the actors and the shards fall on it. */
  async settled() {
    await this.#models.settled();
    if (!this.#player.isDestroyed && this.#needsTerrain) await this.terrain.settled(true);
    await this.#glass.settled();
    await this.#models.settled();
  }
}
