/**
 * Converts a user's text file to UTF-8. A page loads this script, dist/encoding.js, only when a
 * file needs it.
 */
import { detect } from "chardet";
import { needsConversion, unmarkedUtf16 } from "./text.js";
import { bytesOf } from "./wasm.js";

const SAMPLE_BYTES = 8000;

/**
 * Converts text to UTF-8. Files that are already UTF-8, and binary files, are returned unchanged.
 * @param {Uint8Array} bytes
 */
export function toUtf8(bytes) {
  if (!needsConversion(bytes)) return bytes;
  const start = Math.max(bytes.findIndex((byte) => byte >= 0x80) - SAMPLE_BYTES / 2, 0);
  const encoding = unmarkedUtf16(bytes) || detect(bytes.subarray(start, start + SAMPLE_BYTES));
  try {
    // Without `stream`, some versions of Node.js decode Windows-1252 as Latin-1.
    return new TextEncoder().encode(
      new TextDecoder(String(encoding)).decode(bytes, { stream: true }),
    );
  } catch {
    throw new Error("its encoding is unknown. Save it as UTF-8.");
  }
}

/**
 * Converts a file, given as a string or as bytes, to UTF-8 bytes. A file larger than `maxBytes` is
 * not converted, because its parser will reject it.
 * @param {unknown} source
 * @param {number} maxBytes
 */
export function textOf(source, maxBytes) {
  const bytes = bytesOf(source, maxBytes);
  return typeof source === "string" || bytes.length > maxBytes ? bytes : toUtf8(bytes);
}
