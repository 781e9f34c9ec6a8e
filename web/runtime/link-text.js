/**
 * Packs a file's text into a value for `src`, so that a link can hold it.
 *
 * Links are kept for ever, so this format must never change. It is "tell1:", followed by the UTF-8
 * text in the zlib format (RFC 1950), in base64url without padding (RFC 4648). Another format needs
 * another number.
 */

/** @param {string} value */
export const isLinkText = (value) => /^tell\d+:/.test(value);

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  // Base 64 adds no padding to a multiple of 3 bytes, so the encoded chunks can be joined.
  const CHUNK = 3 * 4096;
  let text = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK)));
  return text;
}

/** @param {string} text */
export async function packText(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const digits = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return `tell1:${digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Returns the text that a value holds. A short link can expand to a huge text, so unpacking stops
 * soon after `maxBytes`.
 * @param {string} value
 * @param {number} maxBytes
 */
export async function unpackText(value, maxBytes) {
  if (!value.startsWith("tell1:"))
    throw new Error("the link was made by a later version of Tellurion. Update this site's copy.");
  /** @type {BlobPart[]} */
  const chunks = [];
  try {
    const binary = atob(value.slice("tell1:".length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (digit) => digit.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let size = 0; size <= maxBytes; ) {
      const { value: chunk } = await reader.read();
      if (!chunk) break;
      chunks.push(chunk);
      size += chunk.length;
    }
  } catch {
    throw new Error("the link is cut short or damaged. Copy all of it again.");
  }
  return new Blob(chunks);
}
