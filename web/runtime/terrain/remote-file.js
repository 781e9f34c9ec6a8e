/**
 * Reads slices of a file on a server with HTTP range requests. Large slices are cached as blobs,
 * which the browser may store on disk, so that they are not downloaded twice. If the server does
 * not support ranges, the whole file is downloaded first.
 */

const BLOCK_BYTES = 4 << 20;
/** A slice of at least this size is downloaded as whole blocks, which are cached. */
const LONG_SLICE_BYTES = 1 << 20;
/**
 * The terrain reader first asks for this many bytes (TL_LABEL_MAX_BYTES in C), so `open` downloads
 * and keeps them.
 */
const HEAD_BYTES = 256 << 10;
/**
 * One byte more than TL_RASTER_MAX_BYTES. The reader rejects a file of this size, so a download can
 * stop here.
 */
const TOO_MANY_BYTES = 2 ** 32 + 1;

class HttpError extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`the server answered ${status}. Check that the file is there.`);
  }
}

export class RemoteFile {
  size = 0;
  #url;
  #signal;
  #head = new Uint8Array();
  /** @type {Promise<Blob>[]} */
  #blocks = [];

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   */
  constructor(url, signal) {
    this.#url = url;
    this.#signal = signal;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #fetch(start, end) {
    // Bypass the browser's cache, which would allow only one request per URL at a time.
    const headers = { Range: `bytes=${start}-${end - 1}` };
    return fetch(this.#url, { headers, signal: this.#signal, cache: "no-store" });
  }

  /** @param {(share: number | null) => void} onProgress is called while a whole file downloads */
  async open(onProgress) {
    const response = await this.#fetch(0, HEAD_BYTES);
    if (response.status === 416) return this; // The file is empty.
    if (!response.ok) throw new HttpError(response.status);
    if (response.status !== 206) {
      await this.#receive(response, onProgress);
      return this;
    }
    this.#head = new Uint8Array(await response.arrayBuffer());
    // In a cross-origin response, Content-Range may be hidden from scripts. Content-Length is
    // always readable, so a HEAD request serves as the fallback.
    const stated = response.headers.get("Content-Range")?.match(/\/(\d+)$/)?.[1];
    const ask = async () => {
      const { ok, headers } = await fetch(this.#url, {
        method: "HEAD",
        signal: this.#signal,
        headers: { Range: "bytes=0-" },
      });
      return ok && headers.get("Content-Length");
    };
    this.size = Number(
      stated ?? (this.#head.length < HEAD_BYTES ? this.#head.length : await ask().catch(() => 0)),
    );
    if (!this.size)
      await this.#receive(await fetch(this.#url, { signal: this.#signal }), onProgress);
    return this;
  }

  /**
   * @param {Response} response
   * @param {(share: number | null) => void} onProgress
   */
  async #receive(response, onProgress) {
    const expected = Number(response.headers.get("Content-Length"));
    const reader = response.body?.getReader();
    /** @type {Blob[]} */
    const parts = [];
    /** @type {BlobPart[]} */
    let chunks = [];
    this.size = expected >= TOO_MANY_BYTES ? expected : 0;
    for (let received = 0, kept = 0; reader; ) {
      const { value } = await reader.read();
      if (value) chunks.push(value);
      received += value?.length ?? 0;
      this.size = Math.max(this.size, received);
      const isEnough = this.size >= TOO_MANY_BYTES && received >= HEAD_BYTES;
      if (value && !isEnough && received - kept < BLOCK_BYTES) continue;
      parts.push(new Blob(chunks));
      [chunks, kept] = [[], received];
      onProgress(received <= expected ? received / expected : null);
      if (isEnough) await reader.cancel();
      if (isEnough || !value) break;
    }
    const whole = new Blob(parts);
    for (let start = 0; start < whole.size; start += BLOCK_BYTES)
      this.#blocks.push(Promise.resolve(whole.slice(start, start + BLOCK_BYTES)));
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  async #range(start, end) {
    const response = await this.#fetch(start, Math.min(end, this.size));
    if (!response.ok) throw new HttpError(response.status);
    if (response.status === 206) return response;
    await response.body?.cancel();
    throw new Error("the server stopped answering requests for parts of the file. Load it again.");
  }

  /** @param {number} index */
  #block(index) {
    const get = async () => {
      try {
        return await (await this.#range(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES)).blob();
      } catch (error) {
        delete this.#blocks[index];
        throw error;
      }
    };
    this.#blocks[index] ??= get();
    return this.#blocks[index];
  }

  /**
   * Returns the bytes from `start` up to `wantedEnd`, like `Blob.slice`, but asynchronously.
   * @param {number} start
   * @param {number} wantedEnd
   * @returns {Promise<Blob | Response>}
   */
  async slice(start, wantedEnd) {
    const end = Math.min(wantedEnd, this.size);
    if (end <= this.#head.length || end <= start)
      return new Blob([this.#head.subarray(start, end)]);
    const first = Math.floor(start / BLOCK_BYTES);
    const count = Math.ceil(end / BLOCK_BYTES) - first;
    const indices = Array.from({ length: count }, (_, i) => first + i);
    if (end - start < LONG_SLICE_BYTES && indices.some((index) => !this.#blocks[index]))
      return this.#range(start, end);
    const blocks = await Promise.all(indices.map((index) => this.#block(index)));
    const whole = blocks.length > 1 ? new Blob(blocks) : blocks[0];
    return whole.slice(start - first * BLOCK_BYTES, end - first * BLOCK_BYTES);
  }
}
