/** Extends the player for the scene `model`. It uploads the model and decodes panoramas. */
import { decodeUserPicture } from "../../runtime/loading/user-pictures.js";
import { ModelUpload } from "../../runtime/model-upload.js";

/** @import { Wasm } from "../../runtime/bindings/wasm.js" */

/** This must equal TL_PANORAMA_MAX_SIDE in src/formats/radiance.h. */
const LARGEST_PANORAMA = 2048;

/**
 * Decodes a Radiance HDR image in the wasm module, because browsers cannot decode the format.
 * Returns the width, the height and the address of the pixels.
 * @type {(wasm: Wasm, bytes: Uint8Array) => number[]}
 */
function decodeRadiance(wasm, bytes) {
  const panorama = wasm.lend(wasm.store(bytes), (address) =>
    wasm.check(wasm.c._tl_web_read_radiance(address, bytes.length)),
  );
  return [...new Uint32Array(wasm.memory.buffer, panorama, 3)];
}

/** @type {(wasm: Wasm, bytes: Uint8Array) => Promise<number[]>} */
async function decodePhoto(wasm, bytes) {
  const blob = new Blob([/** @type {BlobPart} */ (bytes)]);
  const bitmap = await decodeUserPicture(wasm, blob, LARGEST_PANORAMA);
  const { width, height } = bitmap;
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d")
  );
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  return [
    width,
    height,
    wasm.store(new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer)),
  ];
}

export class SceneExtension extends ModelUpload {
  /** Also compiles the first frame's shaders, which depend on the model. */
  async settled() {
    await super.settled();
    const { engine, view, screen, isDestroyed } = this.player;
    if (!isDestroyed && !engine.gpu?.hasPrograms) await engine.gpu?.compileAhead(view, screen.size);
  }

  /** @param {Uint8Array} bytes */
  async decode(bytes) {
    const { wasm } = this.player.engine;
    // These are the first bytes of JPEG, PNG and WebP.
    const isPhoto = ["255,216", "137,80", "82,73"].includes(`${bytes.subarray(0, 2)}`);
    const [width, height, start] = isPhoto
      ? await decodePhoto(wasm, bytes)
      : decodeRadiance(wasm, bytes);
    const pixels = wasm.lend(start, () => {
      if (isPhoto) wasm.check(wasm.c._tl_web_panorama_from_picture(start, width, height));
      return new Uint8Array(wasm.memory.buffer, start, 4 * width * height).slice();
    });
    return { width, height, channels: 4, pixels };
  }
}
