/** Puts the assets of a player's frame on the GPU, and lets the player draw once they are there. */
import { isSingleFile } from "./files.js";
import { nextTask } from "./next-task.js";

/** @import { Gpu } from "./gpu.js" */
/** @import { Player } from "./player.js" */
/** @import { Asset } from "./types.js" */

/**
 * One load of a frame's assets. `key` lists their addresses.
 * @typedef {{key: string, gpu: Gpu | null, loaded: Promise<void>}} Run
 */

export class AssetLoader {
  /** Whether the next `load` has to upload the assets even if the frame names the same ones. */
  isStale = true;
  /** Whether some of the assets have failed to load. */
  hasFailed = false;
  #player;
  #fail;
  #awaitOthers;
  /** @type {Promise<void> | undefined} */
  #compiled;
  /** The latest load. @type {Run} */
  #run = { key: "", gpu: null, loaded: Promise.resolve() };

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   * @param {() => Promise<void>} awaitOthers waits for all else that the first frame needs
   */
  constructor(player, fail, awaitOthers) {
    this.#player = player;
    this.#fail = fail;
    this.#awaitOthers = awaitOthers;
    const { engine, view, screen } = player;
    // A scene with an extension needs its files before its shaders are known.
    if (!engine.SceneExtension && !engine.gpu?.hasPrograms)
      this.#compiled = engine.gpu?.compileAhead(view, screen.size);
  }

  /** Resolves when the latest load has uploaded every asset in full. */
  get loaded() {
    return this.#run.loaded;
  }

  /** Uploads the assets that the frame needs: first their previews, and then the full versions. */
  load() {
    const player = this.#player;
    const { gpu } = player.engine;
    const assets = player.view.assets();
    const key = assets.map((asset) => asset.address).join();
    const isLoaded = !this.isStale && key === this.#run.key && gpu === this.#run.gpu;
    if (!gpu || player.isOpening || isLoaded) return;
    if (gpu !== this.#run.gpu) player.canDraw = false;

    /** @type {Run} */
    const run = { key, gpu, loaded: this.#loadAll(gpu, assets, () => run === this.#run) };
    this.#run = run;
    this.isStale = this.hasFailed = false;
    run.loaded.catch((error) => {
      if (player.isDestroyed || run !== this.#run) return;
      this.hasFailed = true;
      this.#fail(error);
    });
  }

  /** @type {(gpu: Gpu, assets: Asset[], isLatest: () => boolean) => Promise<void>} */
  async #loadAll(gpu, assets, isLatest) {
    const player = this.#player;
    // A single-file page has no download to wait for, so it holds no previews.
    const previews = assets
      .filter((asset) => asset.isEssential)
      .map((asset) => this.#upload(gpu, asset, (!isSingleFile && asset.preview) || asset.file));
    await Promise.all(previews);
    await this.#compiled;
    await this.#awaitOthers();
    if (!gpu.hasPrograms) await nextTask(); // The first frame is slow, so it gets its own task.
    if (player.isDestroyed || gpu !== player.engine.gpu || (player.extension && !isLatest()))
      return;
    player.canDraw = true;
    player.isBroken = false;
    player.redraw(player.stats.frames === 0);
    const rest = assets.filter((asset) => asset.file ?? asset.linked);
    await Promise.all(
      rest.map((asset) => this.#upload(gpu, asset, asset.file).then(() => player.redraw())),
    );
  }

  /**
   * Uploads the user's picture for an asset, or else the built-in file.
   * @type {(gpu: Gpu, asset: Asset, file: string | null) => Promise<void>}
   */
  async #upload(gpu, asset, file) {
    const player = this.#player;
    if (asset.linked) await player.engine.loadFileLoader();
    const picture = asset.linked
      ? await player.fileLoader.linkedPicture(asset.linked)
      : asset.param && player.files.get(asset.param)?.picture;
    if (picture) await gpu.uploadPicture(asset, picture, player.view.address);
    else if (file) await gpu.load(asset, file);
  }

  /** Tries again to load the assets that have failed. */
  retry() {
    if (!this.hasFailed) return;
    this.isStale = true;
    this.load();
  }

  /** Releases the view's GPU resources and uploads them again, once no upload is running. */
  reload() {
    const player = this.#player;
    const run = this.#run;
    const reload = () => {
      if (player.isDestroyed) return;
      if (run !== this.#run) return this.reload();
      player.engine.wasm.c._tl_web_release_assets(player.view.address);
      player.extension?.reload?.();
      this.isStale = true;
      this.load();
    };
    run.loaded = run.loaded.then(reload, reload);
  }
}
