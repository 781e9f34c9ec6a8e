/** dist/survey-worker.js: the first message makes a Surveyor, and each later one calls it. */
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
