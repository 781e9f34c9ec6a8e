/** Takes the names and offsets of time zones from `Intl`. */

const DAY = 86400;
const MAX_CACHED_DAYS = 2000;

/**
 * Matches every three-letter name except the listed ones, which are IANA names. `zoneName` refuses
 * these abbreviations, because some browsers would read BST as the time of Bangladesh.
 */
const ABBREVIATION = /^(?!CET|EET|EST|HST|MET|MST|WET|PRC|RO[CK]|UCT)\w{3}$/i;

/** @type {Map<string, {format: Intl.DateTimeFormat, midnights: Map<number, number>}>} */
const zones = new Map();

/** Throws if the zone is unknown. @param {string} timeZone */
function zoneNamed(timeZone) {
  const zone = zones.get(timeZone) ?? {
    format: new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
    midnights: new Map(),
  };
  zones.set(timeZone, zone);
  return zone;
}

/**
 * Returns a zone's name in the usual case, or null if there is no such zone.
 * @param {string} typed
 */
export function zoneName(typed) {
  const lower = typed.toLowerCase();
  try {
    const { timeZone } = zoneNamed(lower).format.resolvedOptions();
    if (ABBREVIATION.test(typed)) return null;
    if (timeZone.toLowerCase() === lower) return timeZone;
    // Intl has replaced the name with another, such as the old Asia/Calcutta for Asia/Kolkata.
    // The typed name is kept, and its capitals are guessed.
    const capitals = /\b(us|gb|nz|su|gmt|utc)\b|^\w{3}$|^\w+\d\w+$|(?<![a-z])[a-z]/g;
    return lower.replace(capitals, (letters) => letters.toUpperCase());
  } catch {
    return null;
  }
}

/** @type {(format: Intl.DateTimeFormat, time: number) => number} */
function offsetAt(format, time) {
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT(\W)(\d+):(\d+):?(\d*)/.exec(format.format(Math.floor(time) * 1000)) ?? [];
  return (sign === "+" ? 1 : -1) * (3600 * +hours + 60 * +minutes + +seconds) + 0;
}

/**
 * Returns how many seconds a zone's clock is ahead of UTC. Formatting a date is slow, and a frame
 * needs several offsets. The offsets at each midnight UTC are therefore cached, and a time is
 * formatted only on a day when the clocks change.
 * @param {string} name an IANA name, or an offset such as +05:30
 * @param {number} time Unix seconds
 */
export function zoneOffset(name, time) {
  if (/^[-+]/.test(name)) return -Date.parse(`1970-01-01T00:00${name}`) / 1000;
  const { format, midnights } = zoneNamed(name);
  if (midnights.size > MAX_CACHED_DAYS) midnights.clear();
  const [start, end] = [0, 1].map((later) => {
    const day = Math.floor(time / DAY) + later;
    if (!midnights.has(day)) midnights.set(day, offsetAt(format, day * DAY));
    return Number(midnights.get(day));
  });
  return start === end ? start : offsetAt(format, time);
}
