/** Tells from the name of a file which scene it is meant for. */
import { sceneOfExtension } from "tellurion:manifest";

/**
 * Returns the scene in whose own language a file is written, if there is one.
 * @param {string} fileName
 */
export const sceneOfFile = (fileName) =>
  Object.entries(sceneOfExtension).find(([end]) => fileName.toLowerCase().endsWith(`.${end}`))?.[1];
