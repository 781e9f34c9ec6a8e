/** dist/encoding.js: converts a user's text file to UTF-8. It loads with the first that needs it. */
import { detect } from "chardet";
import { needsConversion, unmarkedUtf16 } from "./text.js";
import { bytesOf } from "./wasm.js";

const SAMPLE_BYTES = 8000;

/**
 * UTF-8, and a file that is binary, stay as they are.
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
 * The same for a file as a script gives it. One that is past its limit is left for its reader to refuse.
 * @param {unknown} source
 * @param {number} maxBytes
 */
export function textOf(source, maxBytes) {
  const bytes = bytesOf(source, maxBytes);
  return typeof source === "string" || bytes.length > maxBytes ? bytes : toUtf8(bytes);
}
