/**
 * Bytes as text for a single file: five characters for four bytes, where base 64 needs 5⅓.
 * It is Ascii85 without its short cuts, and with "~" for "<", which could end a script element.
 */

const FIRST = 33;

/** @param {Uint8Array} bytes */
export function toBase85(bytes) {
  const codes = new Uint8Array(5 * Math.ceil(bytes.length / 4));
  for (let group = 0; 4 * group < bytes.length; group++) {
    let value = 0;
    for (let i = 0; i < 4; i++) value = 256 * value + (bytes[4 * group + i] ?? 0);
    for (let i = 4; i >= 0; i--, value = Math.floor(value / 85))
      codes[5 * group + i] = FIRST + (value % 85);
  }
  const length = Math.ceil(1.25 * bytes.length);
  return new TextDecoder().decode(codes.subarray(0, length)).replaceAll("<", "~");
}

/** @param {string} text */
export function fromBase85(text) {
  const codes = new TextEncoder().encode(text.replace(/\s/g, "").replaceAll("~", "<"));
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(codes.length / 5)));
  for (let group = 0; 5 * group < codes.length; group++) {
    let value = 0;
    for (let i = 0; i < 5; i++) value = 85 * value + (codes[5 * group + i] ?? FIRST + 84) - FIRST;
    words.setUint32(4 * group, value);
  }
  return new Uint8Array(words.buffer, 0, Math.floor((4 * codes.length) / 5));
}
