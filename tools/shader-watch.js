/**
 * Hot reloading for `tellurion-site serve --shaders`: sends the shaders that are saved in a folder
 * or its subfolders to the open pages. The server adds the client script to each page as it serves
 * it, so dist/ contains none of this code.
 */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { shaderPaths } from "./shader-files.js";

/** @import { IncomingMessage } from "node:http" */
/** @import { Duplex } from "node:stream" */
/** @import { TellurionView } from "../web/element/element.js" */

const LOOK_INTERVAL_MS = 100;
/** From RFC 6455, section 1.3. */
const WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

/** Runs in the page. It uses a WebSocket, because a browser allows only six event streams. */
function client() {
  /** @type {Set<TellurionView>} */
  const views = new Set();
  const saved = {};
  addEventListener("tellurion-ready", (event) => {
    const view = /** @type {TellurionView} */ (event.target);
    if (!views.has(view) && Object.keys(saved).length > 0) view.setShaders(saved);
    views.add(view);
  });
  new WebSocket(`${location.origin.replace("http", "ws")}/shaders`).onmessage = ({ data }) => {
    const files = JSON.parse(data);
    Object.assign(saved, files);
    for (const view of views) {
      if (view.isConnected) view.setShaders(files);
      else views.delete(view);
    }
  };
}

/** @param {string} html */
export const withClient = (html) =>
  html.replace("</head>", () => `<script>(${client})()</script></head>`);

/** A WebSocket frame of text, with its length in the fewest bytes. @param {string} text */
function frameOf(text) {
  const body = Buffer.from(text);
  const length = Buffer.alloc(8);
  length.writeBigUInt64BE(BigInt(body.length));
  const [code, skipped] =
    body.length < 126 ? [body.length, 8] : body.length < 65536 ? [126, 6] : [127, 0];
  return Buffer.concat([Buffer.from([0x81, code]), length.subarray(skipped), body]);
}

/**
 * @template T
 * @param {() => T} read
 * @param {T} otherwise
 */
function unlessGone(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

export class ShaderWatch {
  #folder;
  /** @type {Map<string, string>} */
  #texts = new Map();
  /** The texts when the server started. */
  #built;
  /** The files that have changed since the server started. @type {Set<string>} */
  #saved = new Set();
  /** @type {Set<Duplex>} */
  #pages = new Set();

  /** @param {string} folder */
  constructor(folder) {
    if (!unlessGone(() => readdirSync(folder), null))
      throw new Error(`shaders: "${folder}" is not a folder. Check the path.`);
    this.#folder = folder;
    this.#read();
    this.#built = new Map(this.#texts);
    // Unlike fs.watch, reading works on any file system, and when the folder itself is replaced.
    setInterval(() => this.#pages.size > 0 && this.#look(), LOOK_INTERVAL_MS).unref();
  }

  /** Returns the names of the files that have changed. One that has gone counts as empty. */
  #read() {
    const paths = shaderPaths(this.#folder);
    return [...new Set([...this.#texts.keys(), ...paths.keys()])].filter((name) => {
      const before = this.#texts.get(name);
      this.#texts.set(
        name,
        unlessGone(() => readFileSync(paths.get(name) ?? "", "utf8"), ""),
      );
      return this.#texts.get(name) !== before;
    });
  }

  #look() {
    const changed = this.#read();
    for (const name of changed) this.#saved.add(name);
    for (const page of this.#pages) this.#send(page, changed);
  }

  /**
   * @param {Duplex} page
   * @param {string[]} names
   */
  #send(page, names) {
    // A page has only its own family's files, and a saved one may now include another.
    /** @type {(name: string, line: string) => boolean} */
    const hasGained = (name, line) =>
      !!this.#texts.get(name)?.includes(line) && !this.#built.get(name)?.includes(line);
    const included = [...this.#texts.keys()].filter((other) =>
      names.some((name) => hasGained(name, `#include "${other}"`)),
    );
    const files = [...names, ...included].map((name) => [name, this.#texts.get(name)]);
    if (files.length > 0) page.write(frameOf(JSON.stringify(Object.fromEntries(files))));
  }

  /**
   * Answers the request for a WebSocket, if it comes from one of this server's pages.
   * @param {IncomingMessage} request
   * @param {Duplex} page
   */
  accept({ url, headers }, page) {
    page.on("error", () => {}); // "close" follows
    if (url !== "/shaders" || headers.origin?.replace(/^https?:\/\//, "") !== headers.host) {
      page.end("HTTP/1.1 403 Forbidden\r\n\r\n");
      return;
    }
    const key = createHash("sha1").update(headers["sec-websocket-key"] + WEBSOCKET_GUID);
    page.write(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
        `Sec-WebSocket-Accept: ${key.digest("base64")}\r\n\r\n`,
    );
    this.#look();
    this.#send(page, [...this.#saved]);
    this.#pages.add(page);
    // The only message that a page sends is the one that closes the connection.
    for (const event of ["data", "end"]) page.on(event, () => page.destroy());
    page.on("close", () => this.#pages.delete(page));
  }
}
