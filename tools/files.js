/** Lists files for the build tools and the tests. */
import { readdirSync } from "node:fs";

/**
 * The paths of all files in a folder and below it.
 * @type {(folder: string) => string[]}
 */
export const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
