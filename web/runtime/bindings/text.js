/** Which files are text that has to be converted, since the core reads only UTF-8. */

/**
 * UTF-16 with no byte order mark is known by its zeros, since most of any format's letters are ASCII.
 * @param {Uint8Array} bytes
 */
export function unmarkedUtf16(bytes) {
  const zeros = [0, 0];
  for (const [i, byte] of bytes.subarray(0, 64).entries()) zeros[i % 2] += +(byte === 0);
  return zeros[0] + zeros[1] > 16 && zeros.includes(0) && (zeros[0] ? "utf-16be" : "utf-16le");
}

/** False for UTF-8, and for a binary file. @param {Uint8Array} bytes */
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
