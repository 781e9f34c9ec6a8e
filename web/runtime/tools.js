/** What a family's loader borrows. It is bundled apart, and must not have copies of its own. */
import { compile as compileAfresh, shared } from "./files.js";

export { about, download, whyUnreachable } from "./download.js";
export { isSingleFile, ownFile, packedFile, workerUrl } from "./files.js";
export { decodeUserPicture } from "./pictures.js";
export { LINKED, readAsUtf8, subject } from "./user-files.js";

export const compile = shared(compileAfresh);
