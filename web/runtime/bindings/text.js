/** Detects text files that are not UTF-8, the only encoding that the core reads. */

/**
 * Recognises UTF-16 without a byte order mark, and returns the encoding's name or false. Most
 * characters in our formats are ASCII, so in UTF-16 every second byte is zero.
 * @param {Uint8Array} bytes
 */
export function unmarkedUtf16(bytes) {
  const zeros = [0, 0];
  for (const [i, byte] of bytes.subarray(0, 64).entries()) zeros[i % 2] += +(byte === 0);
  return zeros[0] + zeros[1] > 16 && zeros.includes(0) && (zeros[0] ? "utf-16be" : "utf-16le");
}

/**
 * Returns whether a file is text in an encoding other than UTF-8. A binary file gives false.
 * @param {Uint8Array} bytes
 */
export function needsConversion(bytes) {
  if (bytes.length < 4) return false;
  const isUtf16 = bytes[0] + bytes[1] === 0xff + 0xfe || !!unmarkedUtf16(bytes);
  if (isUtf16 || bytes.subarray(0, 512).includes(0)) return isUtf16;
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return false;
  } catch {
    return true;
  }
}
