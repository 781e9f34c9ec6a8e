/**
 * Holds a WebGL context, its renderer, and the assets uploaded to it. When the context is lost, the
 * engine creates a new Gpu.
 */
import { about } from "./download.js";
import { ownFile } from "./files.js";
import { decodePicture } from "./loading/pictures.js";

/** @import { Asset, Picture, Pixels } from "./types.js" */
/** @import { Wasm } from "./bindings/wasm.js" */

/**
 * Pixels are uploaded in strips of at most this many bytes. The event loop runs between strips, so
 * that the page stays responsive.
 */
const BAND_BYTES = 4 << 20;
/**
 * The side, in pixels, of the thumbnail that is used to tell whether an orthoimage is greyscale.
 */
const SAMPLE_SIDE = 256;

export function createContext() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 1;
  // The drawing buffer is preserved, so it can be copied when the canvas moves to another widget.
  const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
  if (gl) return gl;
  throw new Error(
    "This browser offers no WebGL 2. Turn on hardware acceleration in its settings, or use a " +
      "current Firefox, Chrome, Edge or Safari.",
  );
}

export class Gpu {
  #wasm;
  #gl;
  #handle;
  #isGone = false;
  /** @type {Map<string, Promise<void>>} */
  #loads = new Map();

  /**
   * @param {Wasm} wasm
   * @param {WebGL2RenderingContext} gl
   */
  constructor(wasm, gl) {
    this.#wasm = wasm;
    this.#gl = gl;
    this.canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    /** @type {number} */
    this.largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    // A `flat` varying takes its value from one vertex of the triangle, the provoking vertex. WebGL
    // uses the last vertex and Metal the first, so ANGLE would rewrite the indices of every draw
    // call. Our flat varyings are equal at all three vertices, so ask for the first vertex instead.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    this.#handle = wasm.c.GL.registerContext(gl, { majorVersion: 2 });
    wasm.c.GL.makeContextCurrent(this.#handle);
    wasm.check(wasm.c._tl_web_start_renderer());
  }

  get isLost() {
    return this.#gl.isContextLost();
  }

  destroy() {
    this.#isGone = true;
    this.#wasm.c._tl_web_stop_renderer();
    this.#wasm.c.GL.deleteContext(this.#handle);
  }

  /**
   * Loads an asset's file or its preview. Each file is loaded only once and shared by all widgets.
   * @param {Asset} asset
   * @param {string} file
   */
  load(asset, file) {
    const load = this.#loads.get(file) ?? this.#fetchAndUpload(asset, file);
    this.#loads.set(file, load);
    load.catch(() => this.#loads.delete(file));
    return load;
  }

  /**
   * @param {Asset} asset
   * @param {string} file
   */
  async #fetchAndUpload(asset, file) {
    const bytes = await ownFile(`assets/${file}`);
    await about(file, this.#upload(asset, bytes));
  }

  /**
   * @param {Asset} asset
   * @param {ArrayBuffer} bytes
   */
  async #upload(asset, bytes) {
    const wasm = this.#wasm;
    if (asset.channels) {
      const picture = await decodePicture(new Blob([bytes]), this.largestSide);
      await this.uploadPicture(asset, picture, 0).finally(() => picture.close());
    } else if (!this.#isGone) {
      wasm.lend(wasm.store(new Uint8Array(bytes)), (file) =>
        wasm.check(wasm.c._tl_web_upload_file(asset.address, file, bytes.byteLength)),
      );
    }
  }

  /**
   * Uploads a picture to a texture. A bitmap, or a pixel array no larger than BAND_BYTES, is
   * uploaded synchronously.
   * @param {Asset} asset
   * @param {Picture} picture
   * @param {number} view the address of the view that owns the picture, or 0 if the picture is a
   *   built-in asset
   */
  async uploadPicture(asset, picture, view) {
    if (this.#isGone) return;
    const wasm = this.#wasm;
    const { width, height } = picture;
    const upload = wasm.check(wasm.c._tl_web_picture_begin(asset.address, view, width, height));
    if ("pixels" in picture) await this.#uploadPixels(upload, picture);
    else this.#uploadBitmap(upload, asset, picture);
    if (!this.#isGone) wasm.c._tl_web_picture_end(upload);
  }

  /**
   * Uploads a bitmap into the bound texture.
   * @param {number} upload
   * @param {Asset} asset
   * @param {ImageBitmap} bitmap
   */
  #uploadBitmap(upload, { channels, isDrape }, bitmap) {
    const gl = this.#gl;
    const wasm = this.#wasm;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      0,
      channels === 1 ? gl.RED : gl.RGBA,
      gl.UNSIGNED_BYTE,
      bitmap,
    );
    if (!isDrape) return;
    const canvas = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.drawImage(bitmap, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    const sample = new Uint8Array(context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data.buffer);
    wasm.lend(wasm.store(sample), (pixels) =>
      wasm.c._tl_picture_look_for_colour(upload, pixels, SAMPLE_SIDE ** 2),
    );
  }

  /**
   * @param {number} upload
   * @param {Pixels} picture
   */
  async #uploadPixels(upload, { width, height, channels, pixels }) {
    const wasm = this.#wasm;
    const rowBytes = width * channels;
    const rows = Math.floor(BAND_BYTES / rowBytes);
    for (let row = 0; row < height; row += rows) {
      if (row > 0) await new Promise((resume) => setTimeout(resume));
      if (this.#isGone) return;
      const band = pixels.subarray(row * rowBytes, (row + rows) * rowBytes);
      wasm.lend(wasm.store(band), (address) =>
        wasm.c._tl_picture_rows(upload, row, band.length / rowBytes, address),
      );
    }
  }
}
