/**
 * Checks that a wasm module comes from the same build as this script, because files of different
 * builds are incompatible. tools/bundle.js appends the build's ID to the end of each module, so a
 * truncated module fails the check too.
 */
import { build } from "tellurion:manifest";

/** @param {ArrayBuffer | Uint8Array} bytes the contents of a wasm module */
export const isOfThisBuild = (bytes) =>
  new TextDecoder().decode(bytes.slice(-build.length)) === build;
