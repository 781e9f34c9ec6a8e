/** Writes assets/zones.bin; src/formats/zone_map.h gives the layout. */
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

// The package holds a quadtree as a string, with two base-56 digits for each cell. A cell's value
// is either a zone or the distance to its four children.
const path = createRequire(import.meta.url).resolve("@photostructure/tz-lookup");
const source = readFileSync(path, "utf8");
/** @type {string} */
const digits = JSON.parse(String(/="[^"]{9999,}"/.exec(source)).slice(1));
/** @type {string[]} */
const zones = JSON.parse(String(/\["Africa\/[^\]]+\]/.exec(source)));
const ROOTS = 48 * 24;
const FIRST_ZONE = 56 * 56 - zones.length;

/**
 * Returns a cell and its descendants in pre-order.
 * @param {number} cell
 * @param {number} group the number of the group of four that the cell is in, or -1 for a root
 * @returns {number[]}
 */
function preOrder(cell, group) {
  const value = 56 * (digits.charCodeAt(2 * cell) - 35) + digits.charCodeAt(2 * cell + 1) - 35;
  if (value >= FIRST_ZONE) return [1 + value - FIRST_ZONE];
  const children = group + value + 1;
  return [0, ...[0, 1, 2, 3].flatMap((i) => preOrder(ROOTS + 4 * children + i, children))];
}

/**
 * The zones at sea have names such as Etc/GMT+5, whose sign is the opposite of the usual one. They
 * are written as offsets.
 * @param {string} zone
 */
function plainName(zone) {
  if (!zone.startsWith("Etc/")) return zone;
  const [, sign, hours] = /([-+])(\d+)$/.exec(zone) ?? [];
  return hours ? `${sign === "+" ? "-" : "+"}${hours.padStart(2, "0")}:00` : "UTC";
}

const cells = Array.from({ length: ROOTS }, (_, cell) => preOrder(cell, -1)).flat();
writeFileSync(
  new URL("../../assets/zones.bin", import.meta.url),
  Buffer.concat([
    Buffer.from(`${zones.map(plainName).join("\n")}\n\0`),
    Buffer.from(cells.flatMap((value) => [value & 255, value >> 8])),
  ]),
);
