// Tests dist/ on misconfigured servers, in browsers that lack features, and inside real course
// pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach } from "node:test";
import { DIST } from "../../tools/scenes.js";
import { sendFile } from "../../tools/server.js";
import { serve } from "../support/browser.js";
import {
  brightness,
  countPixels,
  difference,
  nativePicture,
  readPng,
  scratch,
} from "../support/pictures.js";
import { FULL, slowTest as test } from "../support/slow.js";
import {
  animationFrames,
  assertNear,
  clickThirtyEast,
  failure,
  newPage,
  openPage,
  pageWith,
  params,
  ready,
  site,
  snapshot,
} from "../support/widget.js";

const VIEW = { time: "2026-06-21T17:00Z", speed: 0, controls: "none" };
const QUERY = new URLSearchParams(VIEW);
const WIDGET = `<tellurion-view time="${VIEW.time}" speed="0" controls="none" style="width:240px;height:180px"></tellurion-view>`;
const SMALL = { width: 240, height: 180 };
const expected = FULL && nativePicture(VIEW, "240x180");

afterEach(() => {
  for (const path of Object.keys(site.routes)) delete site.routes[path];
});

async function assertFullPicture(page) {
  await ready(page);
  const { mean } = difference(await snapshot(page), expected);
  assert.ok(mean < 1.5, `mean difference ${mean}`);
  assert.equal(await page.getByRole("alert").count(), 0);
}

async function openSmall(path, prepare) {
  const page = await newPage(SMALL);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(site.url + path);
  return page;
}

for (const type of ["text/plain", "application/octet-stream", null]) {
  test(`wasm served with the MIME type ${type}`, async () => {
    site.routes["*"] = ({ url }, response) =>
      url.endsWith(".wasm") &&
      response.writeHead(200, type ? { "Content-Type": type } : {}).end(readFileSync(DIST + url));
    await assertFullPicture(await openSmall(`embed.html?${QUERY}`));
  });
}

test("under a sub-path, without workers and without cross-origin isolation", async () => {
  const prefix = "/pluginfile.php/12/mod%20resource/content";
  site.routes["*"] = (request, response) =>
    request.url.startsWith(prefix)
      ? sendFile(
          DIST,
          { headers: request.headers, url: request.url.slice(prefix.length) },
          response,
        )
      : response.writeHead(404).end();
  const page = await openSmall(
    `${prefix.slice(1)}/embed.html?${QUERY}`,
    () => delete window.Worker,
  );
  await assertFullPicture(page);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
});

test("from another origin with CORS, and with a message without it", async (t) => {
  const cdn = await serve();
  t.after(cdn.close);
  site.routes["/page.html"] = pageWith(WIDGET, `${cdn.url}tellurion.js`);
  assert.match(await failure(await openSmall("page.html")), /\.wasm: the download failed.*CORS/);
  cdn.routes["*"] = (_, response) => !response.setHeader("Access-Control-Allow-Origin", "*");
  await assertFullPicture(await openSmall("page.html"));
});

test("under a strict content security policy, with every panel, there is no violation", async () => {
  const violations = [];
  site.routes["*"] = (_, response) =>
    !response.setHeader(
      "Content-Security-Policy",
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    );
  for (const path of ["embed.html", "index.html"]) {
    const page = await newPage({ width: 1000, height: 500 });
    page.on(
      "console",
      (line) => /Content.Security/i.test(line.text()) && violations.push(line.text()),
    );
    await page.exposeFunction("violated", (what) => violations.push(what));
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => violated(event.violatedDirective)),
    );
    await page.goto(
      `${site.url}${path}?speed=0&look=classic&observer=5,5&lang=de&cube-texture=assets/logo.png`,
    );
    await snapshot(page);
    await page.getByRole("button", { name: "Teilen" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Als einzelne Datei" }).click();
    await download;
  }
  assert.deepEqual(violations, []);
});

async function assertPoster(page, message) {
  assert.match(await failure(page), message);
  assert.match(await page.getByRole("alert").innerText(), message);
  await page.getByRole("img", { name: "A still picture" }).evaluate((image) => image.decode());
  assert.ok(
    countPixels(readPng(await page.screenshot()), ([r, , b]) => b > 80 && b > 2 * r) > 5000,
    "the oceans of the poster",
  );
}

test("with no WebGL 2 it shows its poster, or else its fallback content", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(`${site.url}embed.html`);
  await assertPoster(page, /no WebGL 2\. Turn on hardware acceleration/);
  await page.goto(`${site.url}embed.html?lang=de`);
  await page.getByText(/^Dieser Browser bietet kein WebGL 2\. In seinen Einstellungen/).waitFor();
  await openPage("<tellurion-view><p>See figure 3 in the notes.</p></tellurion-view>", { page });
  await failure(page);
  assert.ok(await page.getByText("See figure 3").isVisible());
  assert.equal(await page.getByRole("img").count(), 0);
});

test("fallback content stays hidden when all is well", async () => {
  const page = await openPage(WIDGET.replace("></", "><p>See figure 3.</p></"));
  await ready(page);
  assert.equal(await page.getByText("See figure 3").isVisible(), false);
});

test("with wasm blocked or missing it says so", async () => {
  const page = await newPage();
  site.routes["*"] = (_, response) =>
    !response.setHeader("Content-Security-Policy", "default-src 'self'");
  await page.goto(`${site.url}embed.html`);
  await assertPoster(page, /WebAssembly is blocked.*'wasm-unsafe-eval'/);
  delete site.routes["*"];
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await assertPoster(page, /WebAssembly is blocked/);
});

test("a failed download is named", async () => {
  const page = await newPage();
  const cases = [
    [
      "/earth.wasm",
      (_, response) => response.writeHead(404).end(),
      /earth\.wasm: the server answered 404\. Check/,
    ],
    ["/earth.wasm", "<!doctype html><title>Log in</title>", /earth\.wasm: .*login page/],
    ["/earth.js", (_, response) => response.writeHead(500).end(), /earth\.js: the download failed/],
    [
      "/assets/earth-day-small.jpg",
      (request) => request.socket.destroy(),
      /earth-day-small\.jpg: the download failed/,
    ],
  ];
  for (const [path, answer, message] of cases) {
    site.routes[path] = answer;
    await page.goto(`${site.url}embed.html`);
    await assertPoster(page, message);
    delete site.routes[path];
  }
});

test("without the large map it keeps the small one, and says why", async () => {
  site.routes["/assets/earth-day.webp"] = (_, response) => response.writeHead(404).end();
  const page = await newPage();
  await page.goto(`${site.url}embed.html?${QUERY}`);
  await ready(page);
  assert.match(
    await page.getByRole("alert").innerText(),
    /earth-day\.webp: the server answered 404/,
  );
  assert.ok(brightness(readPng(await page.screenshot()), [250, 190], 3) > 90);
});

test("a download shows its progress", async () => {
  const map = readFileSync(`${DIST}/assets/earth-day.webp`);
  let finish;
  site.routes["/assets/earth-day.webp"] = (_, response) => {
    response.write(map.subarray(0, map.length >> 1));
    finish = () => response.end(map.subarray(map.length >> 1));
  };
  const page = await openSmall(`embed.html?${QUERY}&look=classic&labels=off`);
  // The bar also counts the maps of the seasons, which load at the same time and arrive whole.
  const sizeOf = (name) => readFileSync(`${DIST}/assets/${name}`).length;
  const seasons = sizeOf("earth-tints.jpg") + sizeOf("earth-snow.webp");
  const share = (map.length / 2 + seasons) / (map.length + seasons);
  await page.waitForFunction(
    (least) => view.shadowRoot.querySelector("progress")?.position > least,
    share - 0.05,
  );
  assertNear(await page.getByRole("progressbar").evaluate((bar) => bar.position), share, 0.05);
  finish();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
});

test("in a page that runs RequireJS, loaded by it or beside it", async () => {
  site.routes["/require.js"] = (request, response) =>
    sendFile("node_modules/requirejs", request, response);
  site.routes["/other.js"] = (_, response) =>
    response.writeHead(200, { "Content-Type": "text/javascript" }).end("define(() => 42)");
  for (const load of [
    `<script src="tellurion.js"></script>`,
    `<script>require(["tellurion"])</script>`,
  ]) {
    site.routes["/page.html"] = `<!doctype html><script src="require.js"></script>${load}${WIDGET}`;
    const page = await openSmall("page.html");
    await page.evaluate(() => customElements.whenDefined("tellurion-view").then(() => {}));
    await assertFullPicture(page);
    assert.equal(
      await page.evaluate(() => new Promise((resolve) => require(["other"], resolve))),
      42,
    );
  }
});

// Writes a static site's sources with Tellurion copied in, builds the site, and opens one of its
// pages.
async function openBuilt(name, files, copyTo, command, path) {
  const folder = join(scratch, name);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(join(folder, file, ".."), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  execFileSync("cp", ["-r", DIST, join(folder, copyTo)]);
  execFileSync(command[0], command.slice(1), { cwd: folder, stdio: "pipe" });
  site.routes["*"] = (request, response) => sendFile(join(folder, "site"), request, response);
  const page = await newPage({ width: 800, height: 600, toleratesErrors: true });
  await page.route(
    (url) => url.origin !== new URL(site.url).origin,
    (route) => route.abort(),
  );
  await page.goto(site.url + path);
  await assertFullPicture(page);
  await page.getByRole("link", { name: "December" }).click();
  assert.equal((await params(page)).time, Date.parse("2026-12-21") / 1000);
}

const NAMED = WIDGET.replace(" ", ` id="globe" `);

test("in a page built by MkDocs", async () => {
  const files = {
    "mkdocs.yml": "site_name: Course\nextra_javascript:\n  - tellurion/tellurion.js\n",
    "docs/week1/seasons.md": `# Seasons\n\n${NAMED}\n\nCompare [December](#globe?time=2026-12-21).\n`,
  };
  await openBuilt("mkdocs", files, "docs/tellurion", ["mkdocs", "build"], "week1/seasons/");
});

test("in a page built by Sphinx", async () => {
  const files = {
    "conf.py": `html_static_path = ["_static"]\nhtml_js_files = ["tellurion/tellurion.js"]\n`,
    "_static/empty.txt": "",
    "index.rst": `Seasons\n=======\n\n.. raw:: html\n\n   ${NAMED}\n\nCompare \`December <#globe?time=2026-12-21>\`_.\n`,
  };
  await openBuilt(
    "sphinx",
    files,
    "_static/tellurion",
    ["sphinx-build", ".", "site"],
    "index.html",
  );
});

test("on a reveal.js slide", async () => {
  site.routes["*"] = (request, response) =>
    request.url.startsWith("/reveal") && sendFile("node_modules/reveal.js/dist", request, response);
  site.routes["/slides.html"] = pageWith(`<link rel="stylesheet" href="reveal.css">
    <div class="reveal"><div class="slides"><section>Title</section>
      <section><tellurion-view id="globe" speed="0" look="classic" frame="earth" camera="180,0,3" controls="none" style="height:500px"></tellurion-view>
        <a href="#globe?time=2026-12-21">December</a></section>
      <section>End</section></div></div>
    <script src="reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`);
  const page = await newPage({ width: 640, height: 480 });
  await page.goto(`${site.url}slides.html`);
  await page.waitForFunction(() => Reveal.isReady());
  await page.keyboard.press("ArrowRight");
  await ready(page);
  await animationFrames(page);
  const slide = () => page.evaluate(() => Reveal.getIndices().h);
  const box = await clickThirtyEast(page);
  assert.ok(box.height < 400, "the slide is scaled");
  assertNear((await params(page)).observer[1], 30, 1);
  await page.keyboard.press("ArrowRight");
  assert.ok(
    (await params(page)).camera[0] !== 180 && (await slide()) === 1,
    "the widget took the key",
  );
  await page.getByRole("link", { name: "December" }).click();
  assert.deepEqual(
    [(await params(page)).time, await slide()],
    [Date.parse("2026-12-21T12:00+03:00") / 1000, 1], // noon in Uganda, where the click was
  );
  await page.keyboard.press("ArrowRight");
  assert.equal(await slide(), 2);
});
