/** A widget's way to its shader lab, which loads with its panel or with the first edit. */
import { checkedFile, elementOf, loadScript, ownFile } from "./files.js";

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
    this.lab ??= new Lab(checkedFile, this.#report);
    return this.lab;
  }

  /** Takes up the edits that a single file holds. */
  async restore() {
    const name = "shader-edits.json";
    if (!this.lab && elementOf(name)) (await this.open()).restore(await ownFile(name));
  }
}
