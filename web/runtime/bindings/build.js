/**
 * The scripts and modules of one build work only with one another, so each carries the build's id.
 * tools/bundle.js puts it at the very end of a wasm module, where a file that is cut short lacks it.
 */
import { build } from "tellurion:manifest";

/** @param {ArrayBuffer | Uint8Array} bytes of a wasm module */
export const isOfThisBuild = (bytes) =>
  new TextDecoder().decode(bytes.slice(-build.length)) === build;
