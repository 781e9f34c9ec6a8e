/** Downloads files, tracks their progress, and turns failures into messages that say what to do. */

/** @import { Transfer } from "./types.js" */

/** The combined progress of all running downloads. `share` is null while their size is unknown. */
export const progress = { isActive: false, share: /** @type {number | null} */ (null) };

/** These functions are called whenever `progress` changes. @type {Set<() => void>} */
export const progressWatchers = new Set();

const totals = { running: 0, received: 0, expected: 0 };

function report() {
  if (totals.running === 0) totals.received = totals.expected = 0;
  const isKnown = totals.expected > 0 && totals.received <= totals.expected;
  const share = isKnown ? Math.floor((50 * totals.received) / totals.expected) / 50 : null;
  if (progress.isActive === totals.running > 0 && progress.share === share) return;
  Object.assign(progress, { isActive: totals.running > 0, share });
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
    totals.received += value.length;
    if (size > maxBytes) await reader.cancel();
  }
  // Record the final URL, because a redirect may lead to a site whose shaders are not trusted.
  return Object.assign(new Blob(chunks), { address: response.url });
}

/** The files that `holdDownloads` keeps, by URL. @type {Map<string, Blob>} */
const held = new Map();

/**
 * Makes `download` serve these URLs from memory. Returns a function that undoes this.
 * @param {[string, Blob][]} files
 */
export function holdDownloads(files) {
  for (const [url, blob] of files) held.set(url, blob);
  return () => {
    for (const [url] of files) held.delete(url);
  };
}

/** A failure of the network or the server, which a second attempt may overcome. */
export class DownloadError extends Error {}

/** The downloads that the script before this one has started; see element/early-downloads.js. */
const { responses = {} } = /** @type {{responses?: Record<string, Promise<Response>>}} */ (
  globalThis.document?.currentScript?.previousElementSibling ?? {}
);

/** @param {string} url */
function takeEarlyResponse(url) {
  const response = Object.hasOwn(responses, url) ? responses[url] : null;
  delete responses[url];
  return response;
}

/**
 * Downloads a file. An error says what went wrong, and the caller adds the file's name.
 * @param {string} url
 * @param {Partial<Transfer> & {size?: number, maxBytes?: number, ifRefused?: string | null}} options
 *   `size` is the expected size in bytes, `maxBytes` is where reading stops, and `ifRefused` is the
 *   advice to show if the server answers 403
 */
export async function download(url, { size = 0, maxBytes = Infinity, ifRefused, signal, cache }) {
  const kept = held.size > 0 && held.get(new URL(url, document.baseURI).href);
  if (kept) return kept;
  totals.running++;
  totals.expected += size;
  report();
  let response;
  try {
    response = await (takeEarlyResponse(url) ?? fetch(url, { signal, cache }));
    totals.expected += size ? 0 : Number(response.headers.get("Content-Length"));
    if (response.ok) return await receive(response, maxBytes);
  } catch {
    // `fetch` also throws if the server refuses the request without sending CORS headers.
    const mayBeRefused = ifRefused && new URL(url, document.baseURI).origin !== origin;
    throw new DownloadError(
      whyUnreachable() + (mayBeRefused ? ` Or the server refused it. ${ifRefused}` : ""),
    );
  } finally {
    totals.running--;
    report();
  }
  const advice = (response.status === 403 && ifRefused) || "Check that the file is there.";
  throw new DownloadError(`the server answered ${response.status}. ${advice}`);
}

export const whyUnreachable = () =>
  location.protocol === "file:"
    ? "a page opened from a file cannot load other files. Use a web server, or Share's single file."
    : "the download failed. Check the connection and try again. A file on another site, or in a " +
      "sandboxed frame, needs CORS.";

/**
 * Adds `prefix` to the error message if the promise `work` is rejected.
 * @template T
 * @param {string} prefix
 * @param {Promise<T>} work
 */
export const about = (prefix, work) =>
  work.catch((error) => {
    throw new (error instanceof DownloadError ? DownloadError : Error)(
      `${prefix}: ${error.message}`,
    );
  });
