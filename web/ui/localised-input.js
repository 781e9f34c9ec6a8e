/**
 * Converts numbers and dates between the reader's language and the form that parameters
 * use.
 */

/** @import { Language } from "../runtime/language.js" */

/** @param {string} tag */
export const hasDecimalComma = (tag) => tag !== "en" && (0.5).toLocaleString(tag).includes(",");

/**
 * Replaces the full-width digits, letters and signs of Chinese and Korean keyboards by ASCII.
 * @param {string} typed
 */
export const halfWidth = (typed) =>
  typed.replace(/[！-～\u3000]/g, (sign) => sign.normalize("NFKC")).replaceAll("。", ".");

/**
 * Formats a list of numbers for a text field, with the language's decimal mark.
 * @type {(numbers: (string | number)[], tag: string) => string}
 */
export const fieldText = (numbers, tag) =>
  hasDecimalComma(tag) ? numbers.join("; ").replaceAll(".", ",") : numbers.join(", ");

/**
 * Converts a typed number to the syntax of parameters. The input may have a decimal comma or point,
 * and a unit. Throws if a separator could mark either thousands or decimals.
 * @param {string} typed
 * @param {string} tag the language tag, such as "de"
 * @param {number} largest the largest value that the field accepts, which can settle the ambiguity
 */
export function numberText(typed, tag, largest = Infinity) {
  const text = halfWidth(typed);
  const [decimal, thousands] = hasDecimalComma(tag) ? ",." : ".,";
  const [, whole, rest] =
    new RegExp(`^([-\u2212]?[1-9]\\d{0,2}(?:[${thousands} ]\\d{3})+)(?!\\d)(.*)`).exec(
      text.trim(),
    ) ?? [];
  if (!whole) return text.replace(/(?<=\d),|,(?=\d)/g, ".");
  const [grouped, fraction] = [whole.replace(/[., ]/g, ""), whole.replace(",", ".")];
  const isPlain =
    whole.includes(" ") || whole.length - grouped.length > 1 || rest.startsWith(decimal);
  if (isPlain) return grouped + rest.replace(",", ".");
  if (Math.abs(Number(grouped)) > largest) return fraction + rest;
  throw new Error(
    `"${whole}" can be read in two ways. Did you mean ${grouped} or ${Number(fraction.replace("\u2212", "-"))}?`,
  );
}

/** @type {(tag: string, month: "long" | "short") => string[]} */
export const monthNames = (tag, month) =>
  Array.from({ length: 12 }, (_, i) =>
    new Date(2001, i, 15).toLocaleString(tag, { month }).replace(".", "").toLowerCase(),
  );

/**
 * Converts a date and time as Chinese and Korean write them, such as "2026年6月21日 下午3点半" and
 * "2026. 6. 21. 오후 3:30", to the form "2026-6-21 3:30 pm".
 * @param {string} text
 */
const fromChineseOrKorean = (text) =>
  text
    .replace(/^(\d{4}) *[年년.] *(\d\d?) *[月월.] *(\d\d?) *[日号일.]? */, "$1-$2-$3 ")
    .replace(/^(\d{4}) *[年년] *(\d\d?) *[月월]$/, "$1-$2")
    .replace(/[半반]$/, "30")
    .replace(
      /(\d+) *[点时시] *(\d*) *[分분]? *(\d*) *[秒초]?/,
      (_, hours, minutes, seconds) =>
        `${hours}:${minutes.padStart(2, "0")}:${seconds.padStart(2, "0")} `,
    )
    .replace(/(上午|早上|凌晨|오전) *([\d:]+)/, "$2 am")
    .replace(/(下午|晚上(?! *12)|오후) *([\d:]+)/, "$2 pm")
    // An hour such as 0 or 15 is on the 24-hour clock already.
    .replace(/(?<![\d:])((?:00?|1[3-9]|2\d):[\d:]+) [ap]m/, "$1")
    .trim();

/**
 * Converts a date that is typed in the user's language, such as "21. Juni 2026, 12:30 Uhr", to a
 * form that the `time` parameter accepts.
 * @type {(typed: string, language: Language) => string}
 */
export function timeText(typed, { tag, words }) {
  const text = halfWidth(typed).trim();
  // As Unix seconds, a short number would be a time in 1970, which is unlikely to be meant. A
  // number such as 14.30 is read as a time of day, unless it could be a day and a month. Other
  // short numbers are refused, except for a four-digit year.
  const [, hours, minutes] = /^([01]?\d|2[0-3])\.(00|1[3-9]|[2-5]\d)$/.exec(text) ?? [];
  if (hours) return `${hours}:${minutes}`;
  if (/^(\d{1,3}|\d{5,7})([.,]\d{0,3})?$/.test(text))
    throw new Error(`"${text}" is not a time. Write a whole date, or a time of day such as 14:30.`);
  if (tag === "en") return text;
  if (text.toLowerCase() === words["ui.now"].toLowerCase()) return "now";
  if (/^(zh|ko)\b/.test(tag)) return fromChineseOrKorean(text);
  const long = monthNames(tag, "long");
  const short = monthNames(tag, "short");
  const english = monthNames("en", "long");
  const isDayFirst = /^0?15/.test(new Date(2001, 0, 15).toLocaleDateString(tag));
  const hour = words["ui.o-clock"];
  return text
    .replace(
      new RegExp(`(?<![\\d:.])(\\d\\d?)(?:[.:](\\d\\d))?(:\\d\\d)? *${hour}$`, "i"),
      (_, h, m = "00", s = "") => `${h}:${m}${s}`,
    )
    .replace(/\p{L}{3,}/gu, (word) => {
      const given = word.toLowerCase();
      return (
        english[long.findIndex((name, i) => name.startsWith(given) || short[i] === given)] ?? word
      );
    })
    .replace(/^(\d\d?)[./] ?(\d\d?)[./] ?(\d{4})(?!\d),?/, (all, day, month, year) =>
      isDayFirst ? `${year}-${month}-${day}` : all,
    )
    .replace(/^(\d\d)[./](\d{4})$/, "$2-$1")
    .replace(/(?<=\d{4}.*[ ,])(\d\d?)\.(\d\d)$/, "$1:$2");
}

/**
 * Translates one sentence of a message. In a translation, `{}` stands for a part that varies.
 * @type {(sentence: string, language: Language) => string}
 */
function translateSentence(sentence, { tag, words }) {
  /** @type {(part: string) => string} */
  const translatePart = (part) => {
    const numbers = part.split(",");
    const isNumbers =
      hasDecimalComma(tag) &&
      numbers.every((number) => /^-?[\d.]+(e[-+]\d+)?( \S+)?$/.test(number));
    return isNumbers ? fieldText(numbers, tag) : numbers.map((word) => words[word] ?? word).join();
  };
  for (const [english, own] of Object.entries(words)) {
    if (!english.includes("{}")) continue;
    const pattern = english.replace(/[.?*+()[\]^$|\\]/g, "\\$&").replaceAll("{}", "(.+?)");
    const [match, ...parts] = new RegExp(`^${pattern}$`).exec(sentence) ?? [];
    if (match) return own.replaceAll("{}", () => translatePart(parts.shift() ?? ""));
  }
  return words[sentence] ?? sentence;
}

/**
 * Rewords an error for a text field: the field's label replaces the parameter's name, and the rest
 * is translated.
 * @type {(message: string, label: string, language: Language) => string}
 */
export function fieldMessage(message, label, language) {
  // Split the message into sentences, ignoring punctuation inside quotation marks.
  const sentences = message.replace(/^[\w-]+: /, "").match(/(?:"[^"]*"|\S|(?<![.?]) )+/g) ?? [];
  return `${label}: ${sentences.map((sentence) => translateSentence(sentence, language)).join(" ")}`;
}
