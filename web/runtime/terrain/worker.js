/**
 * The source of dist/survey-worker.js. The first message creates a Surveyor, and each later message
 * calls one of its methods.
 */
import { build } from "tellurion:manifest";
import { Surveyor } from "./surveyor.js";

/** @type {Surveyor} */
let surveyor;

/** Receives the URL of dist/convert-tiff.js, or an error message. @type {(reply: any) => void} */
let receiveTiffUrl;

/** Asks the page for the library's URL, because a worker may not know where it came from. */
async function loadTiffLibrary() {
  const { tiffUrl, message } = await new Promise((resolve) => {
    receiveTiffUrl = resolve;
    self.postMessage({ needsTiffUrl: true });
  });
  if (message) throw new Error(message);
  const scope = /** @type {any} */ (self);
  try {
    scope.importScripts(tiffUrl);
  } catch {
    throw new Error("convert-tiff.js could not be loaded. Check the connection and try again.");
  }
  return scope.exported;
}

self.onmessage = async ({ data }) => {
  const { source, id, method, readRequest } = data;
  if (id === undefined) return receiveTiffUrl(data);
  if (source) {
    surveyor = new Surveyor(source, (progress) => self.postMessage({ progress }), loadTiffLibrary);
    return self.postMessage({ id, result: build });
  }
  try {
    const result = await (method === "pack" ? surveyor.pack() : surveyor.run(readRequest));
    const patch = "patch" in result ? result.patch : null;
    self.postMessage({ id, result }, { transfer: patch ? [patch.bytes.buffer] : [] });
  } catch (error) {
    self.postMessage({ id, message: /** @type {Error} */ (error).message });
  }
};
