// Finds the figures in a page of the manual.
import { readFileSync } from "node:fs";

const FIGURE = /```tell\n(.*?)```|<script type="text\/tellurion">(.*?)<\/script>/gs;

export const examplesIn = (path) =>
  [...readFileSync(path, "utf8").matchAll(FIGURE)].map(([, block, inline]) => block ?? inline);
