/**
 * Gives a widget its shader lab. The lab's code loads when its panel opens or a shader is first
 * edited.
 */
import { elementOf, loadScript, ownFile } from "./files.js";

export class Shaders {
  /** @type {import("../ui/shaders/lab.js").Lab | null} */
  lab = null;
  #report;

  /** @param {import("../ui/shaders/lab.js").Report} report */
  constructor(report) {
    this.#report = report;
  }

  async open() {
    /** @type {typeof import("../ui/shaders/lab.js")} */
    const { Lab } = await loadScript("shaders.js");
    this.lab ??= new Lab(this.#report);
    return this.lab;
  }

  /** Applies the shader edits that a single-file page holds. */
  async restore() {
    const name = "shader-edits.json";
    if (!this.lab && elementOf(name)) (await this.open()).restore(await ownFile(name));
  }
}
