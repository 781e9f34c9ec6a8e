// Tests that Firefox draws what the native program draws. The page posts its picture to the test's
// server.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { findProgram, serve } from "../support/browser.js";
import { difference, nativePicture, readPng, scratch } from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";

const VIEW = {
  labels: "off",
  time: "2026-06-21T17:00Z",
  speed: 0,
  show: "axis,tropics",
  controls: "none",
};
const attributes = Object.entries(VIEW).map(([name, value]) => `${name}="${value}"`);

const PAGE = `<!doctype html><script src="tellurion.js"></script>
  <tellurion-view ${attributes.join(" ")} style="width:480px;height:360px"></tellurion-view>
  <tellurion-view observer="52,13" look="classic" style="height:240px"></tellurion-view>
  <iframe sandbox="allow-scripts" src="single.html" width="200" height="150"></iframe>
  <script>
    const single = new Promise((resolve, reject) => {
      onload = () => frames[0].postMessage({ tellurion: 1, id: 1, method: "snapshot" }, "*");
      onmessage = ({ data }) => (data.result?.size > 2000 ? resolve() : reject(JSON.stringify(data)));
    });
    const views = [...document.querySelectorAll("tellurion-view")];
    Promise.all([single, ...views.map((view) => view.ready)])
      .then(() => views[0].snapshot())
      .then((body) => fetch("/report", { method: "POST", body }), (error) => fetch("/report", { method: "POST", body: String(error) }));
  </script>`;

test("Firefox draws two widgets and a sandboxed single file, and agrees with the native picture", {
  timeout: 120000,
}, async (t) => {
  const single = join(scratch, "single.html");
  execFileSync("node", [
    "bin/tellurion-site.js",
    "single",
    "earth",
    "--speed",
    "0",
    "--out",
    single,
  ]);
  const site = await serve({ "/page.html": PAGE, "/single.html": readFileSync(single, "utf8") });
  const report = new Promise((resolve) => {
    site.routes["/report"] = async (request, response) => {
      resolve(await buffer(request));
      response.end();
    };
  });
  // Firefox's own background requests are proxied to the test's server, which answers none of them.
  const port = Number(new URL(site.url).port);
  const preferences = {
    "webgl.force-enabled": true,
    "browser.aboutwelcome.enabled": false,
    "termsofuse.bypassNotification": true,
    "datareporting.policy.dataSubmissionEnabled": false,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
  );
  writeFileSync(join(scratch, "user.js"), lines.join(""));
  const command = [
    findProgram(process.env.FIREFOX ?? "firefox-esr"),
    "--profile",
    scratch,
    `${site.url}page.html`,
  ];
  const firefox = spawn("xvfb-run", ["-a", ...command], { detached: true, stdio: "ignore" });
  t.after(async () => {
    process.kill(-firefox.pid, "SIGKILL");
    site.close();
  });

  const bytes = await report;
  assert.equal(bytes.toString("latin1", 1, 4), "PNG", bytes.toString("utf8", 0, 400));
  const { mean, share } = difference(readPng(bytes), nativePicture(VIEW, "480x360"));
  assert.ok(mean < 1 && share < 0.003, `mean ${mean}, share ${share}`);
});
