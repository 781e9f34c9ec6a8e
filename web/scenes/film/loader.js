/** The files of scene `film`: the film in `src`, a camera path, and the land that the set is on. */
import { html, nothing } from "lit/html.js";
import { latestTexts } from "../../runtime/bindings/params.js";
import { plainName } from "../../runtime/models/files.js";
import { Source } from "../../runtime/models/source.js";
import { ClipmapFeed } from "../../runtime/terrain/clipmap-feed.js";
import { reading, sheet } from "../mars/overlay.js";
import { fileName } from "../model/sorting.js";
import { attach, checkFile, maxBytes } from "./attach.js";
import { Clock } from "./clock.js";
import { FilmFiles } from "./files.js";
import { Glass } from "./glass.js";
import { ReturnButton, sheet as returnButtonSheet } from "./return-button.js";
import { sortFiles } from "./sorting.js";
import { Sound, sheet as soundSheet } from "./sound.js";

/** @import { Request } from "../../element/driver.js" */
/** @import { Engine } from "../../runtime/engine.js" */
/** @import { Player } from "../../runtime/player.js" */
/** @import { Context } from "../../ui/controls.js" */
/** @import { Arrival, Setting, Tools, Transfer, UserFile } from "../../runtime/types.js" */
/** @import { Sorted } from "./sorting.js" */

const EDITED_PATH = "edited-path.txt";
const SET_ASIDE =
  "Your edited camera keys were set aside. Undo in the camera editor brings them back.";

/** Its index among the read-outs. */
const DURATION = 0;

/** The share of the full resolution below which each level of tl_spare_effort begins. */
const THRIFT_BELOW = [0.9, 0.6];

export class Loader {
  sheet = [sheet, soundSheet, returnButtonSheet];
  #player;
  #wasm;
  #tools;
  #files;
  #source;
  #feed;
  #glass;
  #clock;
  #sound;
  #returnButton = new ReturnButton();
  /** The name of the film's file, as it was at the last change. */
  #film = "";
  /** The path's file at the last change. @type {UserFile | undefined} */
  #path;

  /**
   * @param {Player} player
   * @param {Engine} engine
   * @param {Tools} tools
   * @param {(error: Error) => void} fail
   */
  constructor(player, engine, tools, fail) {
    const { wasm } = engine;
    this.#player = player;
    this.#wasm = wasm;
    this.#tools = tools;
    this.#files = new FilmFiles(player, wasm, tools);
    this.#source = new Source(player, engine, tools, fail, this.#files);
    const ground = player.description.params.filter(({ group }) => group === "Terrain");
    this.#feed = new ClipmapFeed(player, engine, tools, fail, {
      param: "terrain",
      start: (patch) => this.#attach({ param: "terrain", name: "" }, patch),
      report: () => ({ progress: wasm.c._tl_web_film_progress(player.view.address) }),
      focus: () => `${this.#source.edition} ${ground.map(({ name }) => player.params[name])}`,
    });
    this.#glass = new Glass(player, wasm);
    this.#clock = new Clock(player);
    this.#sound = new Sound(player, engine, fail);
    this.offscreen = this.#feed.offscreen;
    Object.assign(player.stats, { thrift: 0 });
  }

  destroy() {
    this.#sound.destroy();
    this.#source.destroy();
    this.#feed.destroy();
  }

  get memoryBytes() {
    return this.#feed.memoryBytes;
  }

  get duration() {
    return this.#player.view.readout(DURATION);
  }

  /** @param {Context} context */
  overlay(context) {
    const progress = (this.#feed.opening || this.#needsTerrain) && reading(context, this.#feed);
    const tools = progress ? html`<div class="terrain-tools">${progress}</div>` : nothing;
    return html`${tools}${this.#sound.overlay(context)}${this.#returnButton.overlay(context)}`;
  }

  /**
   * @param {unknown[]} sources
   * @returns {Promise<Request>}
   */
  async assign(sources) {
    const { LINKED } = this.#tools;
    const sorted = await sortFiles(sources, this.#tools, (name) => this.#source.isAwaited(name));
    const { film, parts, paths, terrain, terrains } = sorted;
    const src = await this.#source.offer(parts, film);
    if (parts.length > 0 && !src) {
      const subject = this.#tools.subject("load", parts[0].name);
      throw new Error(`${subject} is only a part of a film. Add the JSON file that names it.`);
    }
    const path = await this.#choosePath(paths, src);
    const chosen = Object.entries({ src, path, terrain }).filter(([, file]) => file);
    /** Else it might be past its end already. @type {Setting[]} */
    const rewind = film || (path && this.#player.isFast) ? [["time", "0"]] : [];
    return {
      settings: [
        ...rewind,
        ...chosen.map(([param, file]) => /** @type {Setting} */ ([param, file?.name])),
        ...this.#feed.staleSettings(terrain?.name, ["site"]),
      ],
      blobs: Object.fromEntries([
        ...chosen.map(([param, file]) => [param, file?.blob]),
        ...terrains.map(({ name, blob }) => [LINKED + name, blob]),
      ]),
    };
  }

  /**
   * The one that is to be `path`, if any: one that the film names is only its neighbour.
   * @param {Sorted[]} paths
   * @param {{name: string, blob?: Blob}} [film] that comes with them
   */
  async #choosePath(paths, film) {
    if (paths.length === 0) return undefined;
    await this.#source.offer(paths); // a film that names one may yet follow
    const named = film ? await this.#files.namedBy(film) : [];
    const others = paths.filter(({ base }) => !named.includes(plainName(base)));
    if (others.length > 1)
      throw new Error("load: path takes one file, and there are several. Give one at a time.");
    return others.at(0);
  }

  /**
   * @param {Setting[]} settings
   * @param {Record<string, Blob | undefined>} blobs
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>[]}
   */
  fetchFiles(settings, blobs, transfer) {
    const latest = latestTexts(settings);
    const path = latest.get("path");
    if (this.#source.edition === 0 && this.#needsTerrain) this.#feed.follow();
    return [
      ...this.#source.fetch(latest.get("src"), blobs, transfer),
      ...(path ? [this.#fetchPath(path, blobs.path, transfer)] : []),
      ...this.#feed.fetchFiles(settings, blobs, transfer).map((coming) => this.#checked(coming)),
    ];
  }

  /**
   * @param {string} name
   * @param {Blob | undefined} given
   * @param {Transfer} transfer
   */
  #fetchPath(name, given, transfer) {
    const limit = maxBytes(this.#wasm, this.#player.view, "path");
    const fetch = async () => {
      const file = await this.#files.fetch("path", name, given, limit, transfer);
      return { param: "path", file, bytes: await this.#tools.readAsUtf8(file.blob, limit) };
    };
    return this.#checked(this.#files.arrival("path", name, fetch()));
  }

  /**
   * Such a file is attached only after its parameter has been set, when it must no longer fail.
   * @param {Promise<Arrival>} coming
   * @returns {Promise<Arrival>}
   */
  async #checked(coming) {
    const { param, file, bytes, error } = await coming;
    if (!file || !bytes || this.#player.isDestroyed) return { param, error };
    try {
      checkFile(this.#wasm, this.#player.view, file, bytes);
      return { param, file: { ...file, contents: bytes } };
    } catch (fault) {
      return { param, error: /** @type {Error} */ (fault) };
    }
  }

  /**
   * Puts a text in place of the camera path, at once. Throws if it is a bad one.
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
    const file = {
      param: "path",
      name: EDITED_PATH,
      url: null,
      blob: new Blob([bytes]),
      isUnsaved,
    };
    checkFile(this.#wasm, player.view, file, bytes);
    this.#path = file;
    player.change((view) => {
      view.set([["path", EDITED_PATH]]);
      attach(this.#wasm, view, file, bytes);
      player.files.set("path", file);
    });
  }

  /**
   * @param {{param: string, name: string}} file
   * @param {Uint8Array} bytes
   */
  #attach(file, bytes) {
    const { view } = this.#player;
    attach(this.#wasm, view, file, bytes);
    if (file.param === "terrain") this.#wasm.c._tl_web_forget_clipmap(view.address);
    this.#player.redraw();
  }

  get #needsTerrain() {
    const { params, view } = this.#player;
    const { c } = this.#wasm;
    // The project's own film has terrain, so its landscape is made while it downloads.
    return c._tl_web_has_data(view.address)
      ? !!c._tl_web_film_has_terrain(view.address)
      : !params.src;
  }

  /**
   * A path that was made for one film would make no sense in the next. A file of the same name is the
   * same film, perhaps corrected.
   */
  #dropStalePath() {
    const player = this.#player;
    const { files, params, description, language } = player;
    const [film, earlierPath] = [this.#film, this.#path];
    this.#film = plainName(fileName(String(params.src ?? description.defaultFile)));
    this.#path = files.get("path");
    if (this.#film !== film && earlierPath && this.#path === earlierPath) this.replacePath(null);
    if (earlierPath?.isUnsaved && this.#path !== earlierPath)
      player.notify(language.words[SET_ASIDE] ?? SET_ASIDE);
  }

  /** After every change and every frame. */
  follow() {
    const player = this.#player;
    for (const file of player.files.values()) {
      if (file.contents) this.#attach(file, file.contents);
      file.contents = undefined;
    }
    this.#source.follow();
    this.#dropStalePath();
    if (this.#needsTerrain || this.#feed.name) this.#feed.follow();
    this.#clock.follow();
    this.#glass.follow();
    this.#sound.follow();
  }

  /** Effects go along with the resolution, which is lowered only while the picture moves. */
  beginFrame() {
    const { params, stats, view } = this.#player;
    const steps = THRIFT_BELOW.filter((share) => stats.resolution < share).length;
    const thrift = params.quality === "auto" ? steps : 0;
    Object.assign(stats, { thrift });
    this.#clock.hold();
    this.#wasm.c._tl_web_spare_effort(view.address, thrift);
  }

  reload() {
    this.#source.reload();
  }

  /** All of the land is waited for, since the actors and the shards fall on it. */
  async settled() {
    await this.#source.settled();
    if (!this.#player.isDestroyed && this.#needsTerrain) await this.#feed.settled(true);
    await this.#glass.settled();
    await this.#source.settled();
  }
}
