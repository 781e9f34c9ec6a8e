// Installs the npm package in an empty project, and checks that it serves the site.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brightness, scratch } from "./pictures.js";
import { newPage, snapshot } from "./widget.js";

export function install(source, env = process.env) {
  const project = mkdtempSync(join(scratch, "project"));
  writeFileSync(join(project, "package.json"), "{}");
  execFileSync("npm", ["install", "--no-audit", "--no-fund", source], {
    cwd: project,
    env,
    stdio: "pipe",
  });
  return project;
}

export async function assertServesSite(project) {
  const env = { ...process.env, PORT: "0" };
  const server = spawn("node_modules/.bin/tellurion-site", ["serve"], { cwd: project, env });
  try {
    const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
    const page = await newPage();
    await page.goto(`${url}?speed=0&time=2026-03-20T11:00Z&frame=earth&camera=192,23,3`);
    const picture = await snapshot(page);
    assert.ok(brightness(picture, [picture.width / 2, picture.height / 2], 2) > 120, "the Sahara");
  } finally {
    server.kill();
  }
}
