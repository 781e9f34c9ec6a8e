#!/usr/bin/env node
/** `tellurion-site`: serves the built site, copies it, or packs one view into a single file. */
import { cp, mkdir, readdir, readFile, realpath, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { languages } from "tellurion:manifest";
import { isGiven, namesFile, paramName } from "../web/runtime/bindings/params.js";
import { singleFile } from "../web/ui/share/single-file.js";
import { changedParams } from "../web/ui/share/snippets.js";
import { listen, sendFile } from "./server.js";
import { ShaderWatch, withClient } from "./shader-watch.js";

/** @import { Param } from "../web/runtime/types.js" */

/** This runs as bin/tellurion-site.js, beside dist/. */
const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const USAGE = `Usage:
  tellurion-site serve [--port 8080] [--shaders DIR]
      Serves the site on this computer. PORT in the environment sets the port too.
      A shader that is saved in DIR goes into the open pages.
  tellurion-site copy DIR
      Copies the site's files into a folder, for any web server.
  tellurion-site single SCENE --out FILE [--PARAM VALUE]...
      Writes one HTML file that holds everything.

Example:
  tellurion-site single earth --out june.html --time 2026-06-21T12:00Z --show axis,tropics
`;

/** @param {string} path */
const readBytes = async (path) => new Uint8Array(await readFile(path));

/** A mistake in the command line exits with status 2. A bad file exits with status 1. */
class BadCall extends Error {}

/** @typedef {{words: string[], flags: Record<string, string>}} Call */

/**
 * `--name value`, `--name=value`, or a bare `--name`, whose value is empty.
 * @param {string[]} list
 * @returns {Call}
 */
function parse(list) {
  /** @type {Call} */
  const call = { words: [], flags: Object.create(null) };
  for (let word = list.shift(); word !== undefined; word = list.shift()) {
    const [, name, value] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) call.words.push(word);
    else call.flags[name] = value ?? (list[0]?.startsWith("--") ? "" : (list.shift() ?? ""));
  }
  return call;
}

/**
 * @param {Call} call
 * @param {string[]} wanted the names of the words after the command
 * @param {string[]} [allowed] its flags, if it takes only those
 */
function expect({ words, flags }, wanted, allowed) {
  const extra = words[wanted.length];
  const unknown = Object.keys(flags).find((name) => allowed && !allowed.includes(name));
  if (words.length < wanted.length)
    throw new BadCall(`${wanted[words.length]} is missing.\n${USAGE}`);
  if (unknown !== undefined) throw new BadCall(`--${unknown} is not a flag here.\n${USAGE}`);
  if (extra !== undefined) {
    throw new BadCall(
      `"${extra}" was not expected. Put quotes round a value that has a space in it.`,
    );
  }
}

/** @param {Call} call */
async function serve(call) {
  expect(call, [], ["port", "shaders"]);
  const port = call.flags.port ?? (process.env.PORT || "8080");
  if (!/^\d+$/.test(port) || +port > 65535) {
    throw new BadCall(`port: "${port}" is not a number from 0 to 65535.`);
  }
  const { shaders } = call.flags;
  const watch = shaders === undefined ? null : new ShaderWatch(shaders);
  const { server, url } = await listen((request, response) => {
    response.setHeader("Cache-Control", "no-cache");
    return sendFile(DIST, request, response, watch ? withClient : undefined);
  }, +port).catch((error) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use" : error.message;
    throw new Error(`cannot serve on port ${port}: ${cause}. Choose another, as in PORT=8081.`);
  });
  if (watch) server.on("upgrade", (request, socket) => watch.accept(request, socket));
  console.log(`Tellurion is at ${url} (Ctrl+C stops it)`);
}

/** @param {Call} call */
async function copy(call) {
  expect(call, ["DIR"], []);
  const [folder] = call.words;
  await mkdir(folder, { recursive: true });
  if (`${await realpath(folder)}${sep}`.startsWith(`${await realpath(DIST)}${sep}`)) {
    throw new BadCall(`${folder} is within the site itself. Choose another folder.`);
  }
  // An earlier copy is updated, but the user's own files are never replaced.
  const there = await readdir(folder);
  const ours = (await readdir(DIST)).filter((name) => !name.endsWith(".d.ts"));
  const clashes = there.includes("tellurion.js") ? [] : ours.filter((name) => there.includes(name));
  if (clashes.length > 0) {
    throw new Error(
      `${folder} has its own ${clashes.join(", ")}. Copy into a new folder, such as ${join(folder, "tellurion")}.`,
    );
  }
  for (const name of ours) await cp(join(DIST, name), join(folder, name), { recursive: true });
  console.error(`Copied the site to ${folder}.`);
}

async function loadCore() {
  /** @type {typeof import("../web/runtime/core.js")} */
  const core = await import(pathToFileURL(join(DIST, "core.js")).href);
  return core.loadCore();
}

/**
 * Reads a file from a path, a URL or the examples in assets/. A picture is checked by decoding it.
 * @param {Pick<Param, "name" | "type" | "options" | "ifRefused">} param
 * @param {string} source
 */
async function readUserFile(param, source) {
  const example = param.options.find(({ name }) => name === source.trim().toLowerCase());
  try {
    const response = /^(https?|data):/.test(source) ? await fetch(source) : null;
    if (response && !response.ok) {
      const advice = (response.status === 403 && param.ifRefused) || "";
      throw new Error(`the server answered ${response.status}. ${advice}`.trim());
    }
    const path = example?.file ? join(DIST, "assets", example.file) : source;
    const bytes = response ? new Uint8Array(await response.arrayBuffer()) : await readBytes(path);
    if (param.type === "picture" && !/\.(img|lbl|cub)$/i.test(source))
      (await loadCore()).checkPicture(bytes);
    return { name: example?.name ?? source, bytes };
  } catch (error) {
    throw new Error(`${param.name}: "${source}": ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * For each PDS3 label or image among the sources, reads the other file of the pair.
 * @param {string[]} sources
 */
async function readPds3Partners(sources) {
  /** @type {Record<string, Uint8Array<ArrayBuffer>>} */
  const partners = {};
  for (const source of sources.filter((name) => /\.(img|lbl)$/i.test(name))) {
    for (const extension of /lbl$/i.test(source) ? ["img", "IMG"] : ["lbl", "LBL"]) {
      const path = source.slice(0, -3) + extension;
      const file = await readUserFile({ name: "src", type: "file", options: [] }, path).catch(
        () => null,
      );
      if (file) partners[path] = file.bytes;
    }
  }
  return partners;
}

/**
 * Adds the files that `src` links to to `files`, and returns their names.
 * @param {Awaited<ReturnType<typeof import("../web/runtime/core.js").loadCore>>} core
 * @param {string} scene
 * @param {string} src
 * @param {Record<string, Uint8Array<ArrayBuffer>>} files
 */
async function readLinkedFiles(core, scene, src, files) {
  const names = [];
  for (;;) {
    const [name] = core.missingLinkedFiles(scene, src, files);
    if (!name) return names;
    const source = /^https?:/.test(src)
      ? new URL(name.split("/").map(encodeURIComponent).join("/"), src).href
      : resolve(dirname(src), name);
    files[name] = (await readUserFile({ name: "src", type: "file", options: [] }, source)).bytes;
    names.push(name);
  }
}

/** @param {Call} call */
async function single(call) {
  expect(call, ["SCENE"]);
  const { out, ...flags } = call.flags;
  if (!out) throw new BadCall("single needs --out FILE.html.");
  const core = await loadCore();
  /** The parameters whose files the core reads. @type {string[]} */
  const dataParams = ["src"];
  /** @type {<T>(work: () => T) => T} */
  const asCall = (work) => {
    try {
      return work();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      const isAboutFile = dataParams.some((name) => message.startsWith(`${name}: `));
      throw isAboutFile ? error : new BadCall(message);
    }
  };
  const scene = asCall(() => core.describe(call.words[0]));
  /** @type {Record<string, Uint8Array<ArrayBuffer>>} */
  const files = Object.create(null);
  const fileParams = scene.params.filter(namesFile);
  dataParams.push(...fileParams.filter((param) => param.isAttached).map(({ name }) => name));
  for (const [flag, source] of Object.entries(flags)) {
    const param = fileParams.find(({ name }) => name === paramName(flag));
    const file = param && isGiven(source) && (await readUserFile(param, source));
    if (file) files[file.name] = file.bytes;
  }
  const srcFlag = Object.entries(flags).find(([flag]) => paramName(flag) === "src")?.[1] ?? "";
  const linkedNames =
    scene.hasLinkedFiles && isGiven(srcFlag)
      ? await readLinkedFiles(core, scene.name, srcFlag, files)
      : [];
  const partners = await readPds3Partners(Object.keys(files));
  Object.assign(files, partners);
  const state = asCall(() => core.state(scene.name, flags, files));
  const params = { ...state.params };
  // A figure's file declares further parameters, other defaults and the title.
  const own = scene.firstInput ? { src: state.params.src } : {};
  const declared = scene.firstInput ? core.describe(scene.name, own, files) : scene;
  const defaults = {
    ...core.state(scene.name, own, scene.firstInput ? files : {}).params,
    src: null,
  };
  /** @type {Map<string, Blob>} */
  const userFiles = new Map(
    Object.entries(partners).map(([path, bytes]) => [basename(path), new Blob([bytes])]),
  );
  for (const name of linkedNames) userFiles.set(name, new Blob([files[name]]));
  for (const { name } of fileParams.filter((param) => params[param.name])) {
    const source = String(params[name]);
    params[name] = basename(source); // The page should not reveal the author's folders.
    userFiles.set(basename(source), new Blob([files[source]]));
  }

  for (const name of core.linkedFiles(scene.name, flags, files)) {
    const src = String(state.params.src ?? "");
    const isRemote = /^https?:/.test(src) || /^(https?|data):/.test(name);
    const source = isRemote
      ? new URL(name, /^https?:/.test(src) ? src : undefined).href
      : resolve(dirname(src), name);
    const { bytes } = await readUserFile({ name: "texture", type: "picture", options: [] }, source);
    userFiles.set(name, new Blob([bytes]));
  }

  const read = (/** @type {string} */ name) => readBytes(join(DIST, name));
  const language = languages.find((tag) => tag === String(params.lang).toLowerCase().split("-")[0]);
  if (!language && !/^en(-|$)/i.test(String(params.lang))) {
    console.error(`There is no translation for "${params.lang}", so the page is in English.`);
  }
  const words = JSON.parse(
    new TextDecoder().decode(await read(`locales/${language ?? "en"}.json`)),
  );
  const page = await singleFile({
    pairs: changedParams(declared, params, defaults),
    title:
      declared.label === scene.label
        ? (words[`core.${scene.name}.title`] ?? scene.label)
        : declared.label,
    language: language ?? "en",
    userFiles,
    read,
  });
  await mkdir(dirname(out), { recursive: true });
  await writeFile(out, page);
  console.error(`Wrote ${out}, ${(page.length / 1e6).toFixed(2)} MB.`);
}

/** @type {Record<string, (call: Call) => Promise<void>>} */
const COMMANDS = { serve, copy, single };

const [command, ...rest] = process.argv.slice(2);
try {
  if ([command, ...rest].some((word) => word === "--help" || word === "-h")) console.log(USAGE);
  else if (Object.hasOwn(COMMANDS, command)) await COMMANDS[command](parse(rest));
  else throw new BadCall(`${command ? `"${command}" is not a` : "name a"} command.\n${USAGE}`);
} catch (error) {
  console.error(`tellurion-site: ${/** @type {Error} */ (error).message}`);
  process.exitCode = error instanceof BadCall ? 2 : 1;
}
