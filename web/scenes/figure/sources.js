/**
 * Finds a figure's text where `src` is no ordinary URL: in a script inside the element, in a link,
 * or among the examples. It also decides whether a text's GLSL may run without asking the reader.
 */
import { settingOf } from "../../element/calls.js";
import { INLINE_NAME, inlineText } from "../../element/inline-text.js";
import { isGiven } from "../../runtime/bindings/params.js";
import { ownFile } from "../../runtime/files.js";
import { isLinkText, unpackText } from "../../runtime/link-text.js";

/** @import { Call } from "../../element/calls.js" */
/** @import { Description, Param, UserFile } from "../../runtime/types.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {"default" | "inline" | "example" | "link" | "edit" | "restored"} Origin */
/**
 * A blob with its history. `address` is where its bytes came from, after any redirect, and `given`
 * is the value of `src` that named it.
 * @typedef {Blob & {origin?: Origin, address?: string, given?: string}} SourceBlob
 */

/** The longest value that a parameter can hold: TL_TEXT_SIZE in src/scenes/param.h, less a NUL. */
const LONGEST_VALUE = 2047;

/** @type {(part: BlobPart, history: Partial<SourceBlob>) => SourceBlob} */
const blobOf = (part, history) => Object.assign(new Blob([part]), history);

/**
 * Resolves when the HTML parser has passed the element's end tag, so that its script is complete.
 * That is so once any node follows the element, or the whole document has been parsed.
 * @param {Element} element
 */
async function whenParsed(element) {
  /** @type {(node: Node | null) => boolean} */
  const isFollowed = (node) => !!node && (!!node.nextSibling || isFollowed(node.parentNode));
  while (document.readyState === "loading" && element.isConnected && !isFollowed(element)) {
    const { promise, resolve } = Promise.withResolvers();
    const observer = new MutationObserver(resolve);
    observer.observe(document, { childList: true, subtree: true });
    document.addEventListener("readystatechange", resolve);
    await promise;
    observer.disconnect();
    document.removeEventListener("readystatechange", resolve);
  }
}

/** @type {(draft: Draft, element: Element) => boolean} */
export const hasNewInlineText = (draft, element) =>
  draft.inlineText !== undefined &&
  !element.hasAttribute("src") &&
  inlineText(element) !== draft.inlineText;

/**
 * The text for a widget with no `src`: its script, or else the built-in example.
 * @type {(draft: Draft, element: Element, scene: Description) => Promise<Blob>}
 */
async function ownText(draft, element, scene) {
  await whenParsed(element);
  draft.inlineText = inlineText(element);
  return draft.inlineText === null
    ? blobOf(await ownFile(`assets/${scene.defaultFile}`), { origin: "default" })
    : blobOf(draft.inlineText, { origin: "inline" });
}

/** @type {(given: string, maxBytes: number) => Promise<Blob>} */
async function linkedText(given, maxBytes) {
  const blob = isLinkText(given)
    ? await unpackText(given, maxBytes)
    : await (await fetch(given)).blob();
  return blobOf(blob, { origin: "link", address: given, given });
}

/**
 * Returns the name and the contents that a call's `src` stands for, or null if the ordinary file
 * loader can fetch it, or if the call leaves the file as it is.
 * @param {Call} call
 * @param {Draft} draft
 * @param {Element} element
 * @param {Description} scene
 * @returns {[string, Promise<Blob>] | null}
 */
function findSource(call, draft, element, scene) {
  const setting = settingOf(call, "src");
  const given = setting?.[1] ?? "";
  const { options, maxBytes } = /** @type {Param} */ (scene.params.find((p) => p.name === "src"));
  const isNewInline = hasNewInlineText(draft, element);
  if (isNewInline || (document.readyState !== "loading" && isGiven(given)))
    draft.inlineText = inlineText(element);
  if (call.saved && isNewInline) return [INLINE_NAME, ownText(draft, element, scene)];
  if (call.saved && draft.source)
    return [draft.source.name, Promise.resolve(blobOf(draft.source.text, { origin: "restored" }))];
  if (call.blobs?.src || !(setting || call.opens || isNewInline)) return null;
  if (!isGiven(given)) return [INLINE_NAME, ownText(draft, element, scene)];
  if (isLinkText(given) || (/^data:/i.test(given) && given.length > LONGEST_VALUE))
    return ["link.tell", linkedText(given, maxBytes)];
  const example = call.isOnScreen && options.find(({ name }) => name === given);
  if (!example) return null;
  return [given, ownFile(`assets/${example.file}`).then((b) => blobOf(b, { origin: "example" }))];
}

/**
 * Gives a call the file that it needs, if the ordinary file loader would not find it.
 * @type {(...parts: Parameters<typeof findSource>) => void}
 */
export function supplySource(call, ...others) {
  const [name, blob] = findSource(call, ...others) ?? [];
  if (!name || !blob) return;
  blob.catch(() => {}); // The file loader reports the error, unless a later call wins first.
  const isSrc = (/** @type {string} */ key) => key.toLowerCase() === "src";
  call.settings = [...call.settings.filter(([key]) => !isSrc(key)), ["src", name]];
  call.blobs = { ...call.blobs, src: blob };
}

/**
 * Whether a file's GLSL may run at once. Anybody can write a link, so this does not depend on how
 * a request reached the widget, but on where the bytes came from. They are trusted if they come
 * from the reader, from the page's own site, or from what the page's author wrote in `src`.
 * @param {UserFile} file
 * @param {Element} element
 */
export function isTrusted(file, element) {
  const { address, given = file.name } = /** @type {SourceBlob} */ (file.blob);
  if (!address || given === element.getAttribute("src")) return true;
  return (
    /^(blob:)?https?:/.test(address) && new URL(address).origin === new URL(location.href).origin
  );
}

/**
 * Returns the URL that the names of a text's pictures are relative to, or null.
 * @param {UserFile} file
 */
export const baseOf = ({ blob, url }) =>
  /** @type {SourceBlob} */ (blob).origin === "inline" ? document.baseURI : url;
