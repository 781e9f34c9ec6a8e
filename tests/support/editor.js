// Opens the camera editor on an empty film, which is quick to draw.
import { readFileSync } from "node:fs";
import { openEmbed, press, site } from "./widget.js";

// These keys make two shots. The cut has a close key on either side, and some numbers need full
// double precision.
export const KEYS = [
  [0, 0, 1, 0, 5, 0.1 + 0.2, -0.2, 1],
  [2, 1, 1, 0, 4, Math.PI / 3, -0.3, 0.5],
  [3.99, 2, 1, 0, 4, 1.5, -0.2, 0.5],
  [4, 2.01, 1, 0, 4, 1.501, -0.2, 0.5],
  [4.001, -2, 1, 3, 3, 13, -0.1, 0.25],
  [4.011, -2.01, 1, 3, 3, 13.001, -0.1, 0.25],
  [8, -3, 1 / 3, 3, 6, 13.5, -0.4, 0.25],
];

const COLUMNS = ["time", "x", "y", "z", "distance", "yaw", "pitch", "scale"];

// Returns a copy of KEYS in which some numbers of one key are changed.
export const keysWith = (index, changes) =>
  KEYS.map((key, i) => (i === index ? key.map((old, k) => changes[COLUMNS[k]] ?? old) : key));

export const BARE_FILM = {
  scene: "film",
  src: "bare.json",
  speed: 0,
  stage: "albedo",
  controls: "time,editor",
  ...Object.fromEntries(
    ["shadows", "bloom", "depth-of-field", "motion-blur", "antialiasing"].map((n) => [n, "off"]),
  ),
};

site.routes["/bare.json"] = (_, response) =>
  response.end(JSON.stringify({ version: 1, path: KEYS }));

export async function openEditor(params = {}, options = { width: 1000, height: 620 }) {
  const page = await openEmbed({ ...BARE_FILM, ...params }, options);
  const button = page.getByRole("button", { name: "Editor" });
  if ((await button.getAttribute("aria-expanded")) === "false") await button.click();
  await page.locator(".path-editor .track").first().waitFor();
  return page;
}

// Presses Save and returns the numbers in the downloaded path file.
export async function savedKeys(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save path")]);
  return readFileSync(await download.path(), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => line.split(" ").map(Number));
}
