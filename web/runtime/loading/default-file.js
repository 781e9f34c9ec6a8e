/** Fetches the file that a scene reads while its parameter `src` has no value. */
import { ownFile } from "../files.js";

/** @import { Arrival, Description } from "../types.js" */

/**
 * @param {Description} scene
 * @param {(bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>} [addLinkedFiles]
 * @returns {Promise<Arrival>}
 */
export const fetchDefaultFile = ({ defaultFile }, addLinkedFiles = (bytes) => bytes) =>
  ownFile(`assets/${defaultFile}`)
    .then((buffer) => addLinkedFiles(new Uint8Array(buffer)))
    .then(
      (bytes) => ({ param: "src", bytes }),
      (error) => ({ param: "src", error }),
    );
