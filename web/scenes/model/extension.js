/** Extends the player for the scene `model`. It uploads the model and decodes panoramas. */
import { ModelUpload } from "../../runtime/model-upload.js";

export class SceneExtension extends ModelUpload {
  /**
   * Decodes a Radiance HDR image in the wasm module, because browsers cannot decode the format.
   * @param {Uint8Array} bytes
   */
  decode(bytes) {
    const { wasm } = this.player.engine;
    const panorama = wasm.lend(wasm.store(bytes), (address) =>
      wasm.check(wasm.c._tl_web_read_radiance(address, bytes.length)),
    );
    const [width, height, start] = new Uint32Array(wasm.memory.buffer, panorama, 3);
    const pixels = wasm.lend(start, () =>
      new Uint8Array(wasm.memory.buffer, start, 4 * width * height).slice(),
    );
    return { width, height, channels: 4, pixels };
  }
}
