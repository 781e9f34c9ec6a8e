/**
 * The source of dist/survey-worker.js. The first message creates a Surveyor, and each later message
 * calls one of its methods.
 */
import { build } from "tellurion:manifest";
import { Surveyor } from "./surveyor.js";

/** @type {Surveyor} */
let surveyor;

self.onmessage = async ({ data: { source, id, method, readRequest } }) => {
  if (source) {
    surveyor = new Surveyor(source, (progress) => self.postMessage({ progress }));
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
