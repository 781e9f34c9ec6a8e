/**
 * The scripts and wasm modules of one build work only with one another, so each carries the build's
 * id. tools/bundle.js appends the id to each wasm module, so a truncated module fails the check
 * too.
 */
import { build } from "tellurion:manifest";

/** @param {ArrayBuffer | Uint8Array} bytes of a wasm module */
export const isOfThisBuild = (bytes) =>
  new TextDecoder().decode(bytes.slice(-build.length)) === build;
