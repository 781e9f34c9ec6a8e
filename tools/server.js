/** A small static file server for loopback, used by `serve`, the tests and the benchmark. */
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

/** @import { IncomingMessage, Server, ServerResponse } from "node:http" */

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
};

/**
 * @param {string} folder
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 * @param {(html: string) => string} [amend] changes each page on its way
 */
export async function sendFile(folder, request, response, amend) {
  try {
    // Normalising an absolute path removes every "..", so the result stays within the folder.
    const path = normalize(decodeURIComponent(new URL(`http://host${request.url}`).pathname));
    const file = join(folder, path, /[\\/]$/.test(path) ? "index.html" : "");
    const stored = await readFile(file);
    const bytes = amend && extname(file) === ".html" ? amend(String(stored)) : stored;
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    const packs =
      !type.startsWith("image/") && request.headers["accept-encoding"]?.includes("gzip");
    if (!response.hasHeader("Content-Type")) response.setHeader("Content-Type", type);
    if (packs) response.setHeader("Content-Encoding", "gzip");
    response.end(packs ? gzipSync(bytes) : bytes);
  } catch {
    response.writeHead(404, { "Content-Type": TYPES[".txt"] }).end("Not found\n");
  }
}

/**
 * @param {(request: IncomingMessage, response: ServerResponse) => unknown} answer
 * @param {number} port 0 takes a free one
 * @returns {Promise<{server: Server, url: string}>}
 */
export function listen(answer, port = 0) {
  return new Promise((resolve, reject) => {
    const server = createServer(answer).on("error", reject);
    server.listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ server, url: `http://127.0.0.1:${address.port}/` });
    });
  });
}
