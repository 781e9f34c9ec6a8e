/** The part of Share that saves the picture as PNG, a video, and read-outs as CSV. */

import { ref } from "lit/directives/ref.js";
import { html, nothing } from "lit/html.js";
import { distFolder, loadScript } from "../../runtime/files.js";
import { button, checkbox } from "../controls.js";
import { fieldMessage } from "../localised-input.js";
import { Fields, LABELS } from "./fields.js";
import { picture } from "./picture.js";
import { onSingleClick, saveAs } from "./save.js";
import { offeredReadouts, table } from "./table.js";

/** @import { Context } from "../controls.js" */

const FEW_NODES = 20;
/** @type {Record<string, string>} */
const EXTENSIONS = {
  "image/png": "png",
  "image/gif": "gif",
  "video/mp4": "mp4",
  "video/webm": "webm",
  "text/csv": "csv",
};

/** Lit calls this before the dialog is in the page, so it waits a moment. @param {Element} [dialog] */
const showModal = (dialog) =>
  queueMicrotask(
    () => dialog?.isConnected && /** @type {HTMLDialogElement} */ (dialog).showModal(),
  );

export class Downloads {
  #context;
  #update;
  #pictureFields;
  #videoFields;
  #tableFields;
  #isSaving = false;
  /** @type {Set<string>} */
  #leftOut = new Set();
  #hasPositions;
  #hasStamp = false;
  /** The video that is being recorded. @type {{share: number, stop: AbortController} | null} */
  #recording = null;
  /** The message of the last attempt, and the part of the panel that it is about. */
  #outcome = { part: "", text: "", hasFailed: false };

  /**
   * @param {Context} context
   * @param {() => void} update
   */
  constructor(context, update) {
    this.#context = context;
    this.#update = update;
    this.#pictureFields = new Fields(context, update, {});
    this.#videoFields = new Fields(context, update, { size: "1280x720" });
    this.#tableFields = new Fields(context, update, {});
    this.#hasPositions = context.player.view.tree().length <= FEW_NODES;
  }

  /**
   * @param {string} part
   * @param {() => Promise<Blob>} make
   */
  async #save(part, make) {
    const { player, t } = this.#context;
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#outcome = { part, text: part === "video" ? "" : t("share.packing"), hasFailed: false };
    this.#update();
    try {
      const file = await make();
      saveAs(file, `tellurion-${player.description.name}.${EXTENSIONS[file.type]}`);
      this.#outcome.text = "";
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      const label = LABELS[message.split(":")[0]];
      const text = label ? fieldMessage(message, t(label), player.language) : message;
      this.#outcome = {
        part,
        text: name === "AbortError" ? "" : text,
        hasFailed: name !== "AbortError",
      };
    }
    this.#isSaving = false;
    this.#recording = null;
    this.#update();
  }

  /** @param {string} part */
  #outcomeOf(part) {
    const { text, hasFailed } =
      this.#outcome.part === part ? this.#outcome : { text: "", hasFailed: false };
    return html`<p class="outcome ${hasFailed ? "warning" : ""}" aria-live="polite">${text}</p>`;
  }

  #pictureSection() {
    const { player, t } = this.#context;
    const fields = this.#pictureFields;
    const make = async () => {
      const options = {
        ...fields.size(),
        backdrop: /** @type {"scene"} */ (fields.text("backdrop") ?? "scene"),
      };
      return options.width || options.backdrop !== "scene"
        ? picture(player, options)
        : player.snapshot();
    };
    const backdrops = {
      scene: t("share.backdrop-scene"),
      white: t("share.backdrop-white"),
      transparent: t("share.backdrop-transparent"),
    };
    return html`<details class="table" open><summary>${t("share.picture")}</summary>
      ${fields.sizeRows()}${fields.choiceRow("backdrop", backdrops)}
      <div class="row">${button(
        t("share.save-picture-png"),
        onSingleClick(() => this.#save("picture", make)),
      )}</div>
      ${this.#outcomeOf("picture")}
    </details>`;
  }

  async #record() {
    const { player } = this.#context;
    const fields = this.#videoFields;
    const recording = { share: 0, stop: new AbortController() };
    const options = {
      ...fields.range(),
      ...fields.size(),
      seconds: fields.text("seconds")?.trim() ? Number(fields.number("seconds")) : undefined,
      format: fields.text("format"),
      stamp: this.#hasStamp,
      signal: recording.stop.signal,
      onProgress: (/** @type {number} */ share) => {
        recording.share = share;
        this.#update();
      },
    };
    this.#recording = recording;
    this.#update();
    /** @param {Event} event */
    const askBeforeLeaving = (event) => event.preventDefault();
    addEventListener("beforeunload", askBeforeLeaving);
    try {
      return await (await loadScript("video.js")).record(player, options);
    } finally {
      removeEventListener("beforeunload", askBeforeLeaving);
    }
  }

  /** The dialog is modal, because any change to the figure would go into the video. */
  #recordingDialog() {
    const { player, t } = this.#context;
    const recording = this.#recording;
    if (!recording) return nothing;
    const cancel = () => recording.stop.abort();
    const percent = recording.share.toLocaleString(player.language.tag, { style: "percent" });
    return html`<dialog aria-label=${t("share.recording")} ${ref(showModal)} @close=${cancel}>
      <p>${t("share.recording")} <span>${percent}</span></p>
      <progress aria-label=${t("share.recording")} .value=${recording.share}></progress>
      ${button(t("mars.cancel"), onSingleClick(cancel))}
    </dialog>`;
  }

  #videoSection() {
    const { player, t } = this.#context;
    // A single file does not hold the encoders, which are large.
    if (!distFolder() || player.description.isTimeless || player.isLocked("time")) return nothing;
    const fields = this.#videoFields;
    const stamp = checkbox(
      t(player.hasDates ? "share.stamp-date" : "share.stamp-time"),
      this.#hasStamp,
      (isOn) => {
        this.#hasStamp = isOn;
      },
    );
    const save = onSingleClick(() => this.#save("video", () => this.#record()));
    return html`<details class="table"><summary>${t("share.video")}</summary>
      ${fields.rangeRows()}${fields.textRow("seconds", player.hasDates ? "10" : "", "s", t("share.real-time"))}
      ${fields.sizeRows()}${fields.choiceRow("format", { video: t("share.format-video"), gif: "GIF" })}
      <div class="list">${stamp}</div>
      <div class="row">${button(t("share.record"), save)}</div>
      ${this.#outcomeOf("video")}
    </details>`;
  }

  async #table() {
    const { player, t } = this.#context;
    const range = { ...this.#tableFields.range(), step: this.#tableFields.number("step") };
    const readouts = offeredReadouts(player)
      .map(({ name }) => name)
      .filter((n) => !this.#leftOut.has(n));
    if (readouts.length === 0 && !this.#hasPositions) throw new Error(t("share.nothing-ticked"));
    return table(player, { ...range, readouts, positions: this.#hasPositions });
  }

  #tableSection() {
    const { player, t } = this.#context;
    const fields = this.#tableFields;
    const choices = offeredReadouts(player).map(({ name, label }) =>
      checkbox(t(label), !this.#leftOut.has(name), (isOn) =>
        isOn ? this.#leftOut.delete(name) : this.#leftOut.add(name),
      ),
    );
    const positions = checkbox(t("share.node-positions"), this.#hasPositions, (isOn) => {
      this.#hasPositions = isOn;
    });
    return html`<details class="table"><summary>${t("share.read-outs-over-time")}</summary>
        ${fields.rangeRows()}${fields.textRow("step", player.hasDates ? "3600" : fields.written(0.1), "s")}
        <div class="list" role="group" aria-label=${t("share.read-outs")}>${choices}${positions}</div>
        <div class="row">${button(
          t("share.save-as-csv"),
          onSingleClick(() => this.#save("table", () => this.#table())),
        )}</div>
        ${this.#outcomeOf("table")}
      </details>`;
  }

  render() {
    return html`${this.#pictureSection()}${this.#videoSection()}${this.#tableSection()}${this.#recordingDialog()}`;
  }
}
