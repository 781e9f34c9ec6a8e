/** Downloads, with their progress and with errors that say what to do. */

/** @import { Transfer } from "./types.js" */

/** Of all the downloads now running; `share` is null while their size is unknown. */
export const progress = { isActive: false, share: /** @type {number | null} */ (null) };

/** Called when that changes. @type {Set<() => void>} */
export const progressWatchers = new Set();

const tally = { running: 0, received: 0, expected: 0 };

function report() {
  if (tally.running === 0) tally.received = tally.expected = 0;
  const isKnown = tally.expected > 0 && tally.received <= tally.expected;
  const share = isKnown ? Math.floor((50 * tally.received) / tally.expected) / 50 : null;
  if (progress.isActive === tally.running > 0 && progress.share === share) return;
  Object.assign(progress, { isActive: tally.running > 0, share });
  for (const watcher of progressWatchers) watcher();
}

/**
 * @param {Response} response
 * @param {number} maxBytes
 */
async function receive(response, maxBytes) {
  const reader = response.body?.getReader();
  /** @type {BlobPart[]} */
  const chunks = [];
  for (let size = 0; reader; report()) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
    tally.received += value.length;
    if (size > maxBytes) await reader.cancel();
  }
  return new Blob(chunks);
}

/** By URL. @type {Map<string, Blob>} */
const held = new Map();

/**
 * Answers downloads of these URLs from memory, until the function that it returns is called.
 * @param {[string, Blob][]} files
 */
export function holdDownloads(files) {
  for (const [url, blob] of files) held.set(url, blob);
  return () => {
    for (const [url] of files) held.delete(url);
  };
}

/**
 * Throws an error that says why, but leaves naming the file to the caller.
 * @param {string} url
 * @param {Partial<Transfer> & {size?: number, maxBytes?: number, ifRefused?: string | null}} options its
 *   size in bytes, if known; where to stop reading; and advice for the answer 403
 */
export async function download(url, { size = 0, maxBytes = Infinity, ifRefused, signal, cache }) {
  const kept = held.size > 0 && held.get(new URL(url, document.baseURI).href);
  if (kept) return kept;
  tally.running++;
  tally.expected += size;
  report();
  let response;
  try {
    response = await fetch(url, { signal, cache });
    tally.expected += size ? 0 : Number(response.headers.get("Content-Length"));
    if (response.ok) return await receive(response, maxBytes);
  } catch {
    // A refusal without CORS headers looks like this too.
    const mayBeRefused = ifRefused && new URL(url, document.baseURI).origin !== origin;
    throw new Error(
      whyUnreachable() + (mayBeRefused ? ` Or the server refused it. ${ifRefused}` : ""),
    );
  } finally {
    tally.running--;
    report();
  }
  const advice = (response.status === 403 && ifRefused) || "Check that the file is there.";
  throw new Error(`the server answered ${response.status}. ${advice}`);
}

export const whyUnreachable = () =>
  location.protocol === "file:"
    ? "a page opened from a file cannot load other files. Use a web server, or Share's single file."
    : "the download failed. Check the connection and reload. A file on another site, or in a " +
      "sandboxed frame, needs CORS.";

/**
 * Puts a subject before the message of whatever the work throws.
 * @template T
 * @param {string} subject
 * @param {Promise<T>} work
 */
export const about = (subject, work) =>
  work.catch((error) => {
    throw new Error(`${subject}: ${error.message}`);
  });
