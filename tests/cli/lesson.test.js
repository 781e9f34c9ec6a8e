// Tests the calls, the messages and the outputs of `tellurion-site lesson`.
import assert from "node:assert/strict";
import { linkSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { writeOutput } from "../../tools/site/lesson-output.js";
import { lessonWith, packedIn, project, tell, view } from "../support/lesson-command.js";
import { makePng } from "../support/pictures.js";
import { slow } from "../support/slow.js";

const png = (red) => makePng(4, 4, () => [red, 0, 0, 255]);
const CIRCLE = tell(
  "id=c",
  'flat()\nr = slider(1, max: 3)\ncircle(vec2(0), r)\nreadout("d", 2 * r)',
);
const QUESTION = `<course-question id="q" vary="r: 1 to 3 step 0.5" set="r={{r}}" of="d">

The diameter for {{r}}?

</course-question>
`;

function assertBuilds(folder, line) {
  const { status, stderr } = folder.run(line);
  assert.equal(status, 0, stderr);
  return stderr;
}

function assertRefused(folder, line, message, expected = 1) {
  const before = folder.contents();
  const { status, stderr } = folder.run(line);
  assert.equal(status, expected, `${line}: ${stderr}`);
  assert.match(stderr, message);
  assert.deepEqual(folder.contents(), before, line);
}

test("a page holds its text first, and then only what its figures need, each once", () => {
  const folder = project({
    "a.md": lessonWith(
      CIRCLE,
      CIRCLE.replace("id=c", "id=d"),
      view('id="b" scene="bounce"'),
      view('id="p" scene="pivot"'),
      "$x^2$ ![Dot](dot.png) The last words.",
    ),
    "dot.png": png(9),
  });
  assert.match(assertBuilds(folder, "a.md --out out/a.html"), /^Wrote out\/a\.html, 0\.\d\d MB/);
  const html = folder.read("out/a.html");
  assert.deepEqual(
    packedIn(html).filter((name) => !name.endsWith("-poster.jpg")),
    [
      "tellurion.js",
      "figure_full.js",
      "figure_full.wasm",
      "dropped-files.js",
      "help/figure.json",
      "inspector.js",
      "pivot.js",
      "pivot.wasm",
      "file-loader.js",
      "readouts.js",
      "settings.js",
      "help/bounce.json",
      "encoding.js",
      "help/pivot.json",
    ],
  );
  assert.ok(html.indexOf("The last words.") < 60_000);
  assert.ok(html.includes(`src="data:image/png;base64,${png(9).toString("base64")}"`));
  assert.match(html, /url\(data:font\/woff2;base64,/);
  assert.match(html, /<footer>.*Credits.*Olaf Frohn/s);
  assert.doesNotMatch(html, /<header|<link rel="stylesheet"|<script src=/);
  assert.deepEqual(readdirSync(folder.path("out")), ["a.html"]);
});

test("a mistake names its file and line, and one bad lesson leaves a whole site as it was", () => {
  const folder = project({ "src/1-a.md": lessonWith("Fine."), "src/2-b.md": lessonWith("Fine.") });
  assertBuilds(folder, "src --out site");
  folder.write("src/1-a.md", lessonWith("Changed."));
  folder.write("src/2-b.md", lessonWith(view('id="e" scene="erth"'), "![](gone.png)"));
  assertRefused(
    folder,
    "src --out site",
    /^src\/2-b\.md:8: .*erth.*\nsrc\/2-b\.md:11: .*gone\.png/,
  );
});

test("a failure halfway through writing undoes what was already replaced", async () => {
  const folder = project();
  const write = (files) =>
    writeOutput(
      { out: folder.path("site"), isFolder: true, files: new Map(files), source: null },
      new Set(),
    );
  await write([["a.html", "old"]]);
  const before = folder.contents();
  // The name x cannot be both a file and a folder, which shows only once a.html has been replaced.
  const clashing = Object.entries({ "a.html": "new", x: "file", "x/y": "file" });
  await assert.rejects(write(clashing), /cannot write/);
  assert.deepEqual(folder.contents(), before);
  assert.deepEqual(readdirSync(folder.path("site")).sort(), [".tellurion-lessons.json", "a.html"]);
});

test("what links, questions and controls can switch on is packed too", slow, () => {
  // A figure that locks something has no button Open, which would add the settings.
  const earth = (more = "") => view(`id="e" scene="earth" time="0" lock="time" ${more}`);
  const cases = [
    [[earth()], "earth.wasm assets/zones.bin", "earth_full.wasm assets/towns.txt locales/de.json"],
    [[view('id="e" scene="earth"')], "assets/towns.txt inspector.js", "earth_full.wasm share.js"],
    [[earth(), "[Oslo](#e?observer=Oslo)"], "assets/towns.txt places.wasm", "earth_full.wasm"],
    [[earth(), "[GPS](#e?orbit=gps)"], "earth_full.wasm", "earth.wasm satellites.js"],
    [[earth(), "[All](#e?src=sample)"], "assets/satellites-sample.txt", "earth.wasm"],
    [[earth('lang="de"')], "locales/de.json locales/en.json", "locales/zh.json"],
    [[earth(), "[Look](#e?controls=inspector)"], "inspector.js", "code-editor.js share.js"],
    [[earth('controls="shaders"')], "code-editor.js shaders.js", "share.js"],
    [[earth('controls="share"')], "share.js embed.css assets/CREDITS.txt earth_full.wasm", ""],
    [
      [
        earth(),
        '<course-question id="q" vary="t: Oslo | Rome" set="observer={{t}}" of="day_length_h">\n\nHow long in {{t}}?\n\n</course-question>',
      ],
      "assets/towns.txt",
      "",
    ],
    [
      [tell("id=f", "on = toggle(false)\nif on {\nmoon()\n}")],
      "assets/moon.jpg",
      "assets/earth-day.webp assets/figure-sine.tell",
    ],
    [[tell("id=f controls=source", "cube()")], "source.js assets/earth-day.webp", "share.js"],
    [[view('id="m" scene="model"')], "assets/figure.glb", ""],
    [
      [view('id="f" scene="film" src="leap.json" lock="time"')],
      "assets/figure.glb user/leap.json",
      "assets/office.glb assets/film.json",
    ],
  ];
  const folder = project(
    Object.fromEntries(cases.map(([parts], i) => [`src/n${i}.md`, lessonWith(...parts)])),
  );
  assertBuilds(folder, `src --out site --files ${process.cwd()}/course/graphics/files`);
  for (const [i, [, wanted, unwanted]] of cases.entries()) {
    const names = packedIn(folder.read(`site/n${i}.html`));
    assert.equal(new Set(names).size, names.length);
    for (const name of wanted.split(" ")) assert.ok(names.includes(name), `${i} lacks ${name}`);
    for (const name of unwanted.split(" ")) assert.ok(!names.includes(name), `${i} has ${name}`);
  }
});

test("a bad call has status 2, and a missing file status 1", slow, () => {
  const folder = project({ "a.md": lessonWith("A."), "b.md": lessonWith("B."), "empty/x": "" });
  for (const [line, message, status = 2] of [
    ["", /FILE\.md is missing/],
    ["a.md", /needs --out/],
    ["a.md --out", /--out needs a value/],
    ["a.md --out a.html --fromat scorm", /--fromat is not a flag/],
    ["a.md --out a.html --format pdf", /"pdf" is not html, scorm or moodle/],
    ["a.md --out a.html --format scorm", /does not fit.*FILE\.zip/],
    ["a.md --out a.md", /does not fit/],
    ["a.md b.md --out a.html", /give --out a folder/],
    ["a.md --out a.html --variants 3", /--variants goes with --format moodle/],
    ["a.md --out a.xml --variants 0", /from 1 to/],
    ["a.md --out a.xml --base-url ../t", /https:\/\/example/],
    ["a.md --out a.html --base-url javascript:x", /not the address of a folder/],
    ["a.md --out a.zip --base-url https://example.org", /takes no --base-url/],
    ["c.md --out a.html", /c\.md: there is no such file/, 1],
    ["c.md --watch", /c\.md: there is no such file/, 1],
    ["empty --out site", /has no \.md file/, 1],
    ["a.md --out empty/x/a.html", /cannot write/, 1],
  ]) {
    assertRefused(folder, line, message, status);
  }
});

test("a site has an index in its language, neighbours, and links that lead somewhere", slow, () => {
  const german = (title, text) =>
    `---\nlang: de\n---\n# ${title}\n\nKurz.\n\n## Größe\n\n${text}\n`;
  const folder = project({
    "k/2-eins.md": german("A & B <3", "[weiter](10-zwei.md#größe)"),
    "k/10-zwei.md": german("Zwei", "[zurück](eins.md)"),
    "k/README.md": "Not a lesson.",
  });
  assertBuilds(folder, "k --out site");
  const { ".tellurion-lessons.json": _, ...pages } = folder.contents("site");
  assert.deepEqual(Object.keys(pages), ["eins.html", "index.html", "zwei.html"]);
  assert.match(pages["index.html"], /lang="de".*Lektionen.*"eins.html".*A &amp; B.*"zwei.html"/s);
  assert.doesNotMatch(pages["index.html"], /<script/);
  assert.match(pages["eins.html"], /Lektion 1 von 2.*rel="next" href="zwei.html"><span>Weiter/s);
  assert.match(pages["zwei.html"], /<a href="eins.html" [^>]*>zur.*rel="prev" href="eins.html"/s);
  assert.match(
    decodeURI(/href="(zwei.html#[^"]*)"/.exec(folder.read("site/eins.html"))[1]),
    /#größe$/,
  );

  folder.write("k/index.md", "# Mein Kurs\n\nWillkommen.\n");
  rmSync(folder.path("k/2-eins.md"));
  assertRefused(folder, "k --out site", /^k\/10-zwei\.md:10: "eins\.md" is not among the lessons/);
  folder.write("k/10-zwei.md", german("Zwei", "[?](10-zwei.md#grösse)"));
  assertRefused(folder, "k --out site", /:10: .*no section or figure "grösse".*#größe/);
  folder.write("k/10-zwei.md", german("Zwei", "Allein."));
  folder.write("site/notes.txt", "Mine.");
  assertBuilds(folder, "k --out site");
  assert.match(folder.read("site/index.html"), /<h1>Mein Kurs<.*Willkommen.*"zwei.html"/s);
  assert.deepEqual(readdirSync(folder.path("site")).sort(), [
    ".tellurion-lessons.json",
    "index.html",
    "notes.txt",
    "zwei.html",
  ]);
});

test("lessons and files of one name stay apart", slow, () => {
  const folder = project({
    "a/intro.md": lessonWith("![](p.png) [B](../b/2-intro.md)"),
    "a/p.png": png(1),
    "b/1-intro.md": lessonWith("First ![](p.png) ![](../shared/p.png)"),
    "b/2-intro.md": lessonWith("Second"),
    "b/p.png": png(2),
    "shared/p.png": png(3),
  });
  assertBuilds(folder, "a b --out site --base-url ../tellurion");
  const site = folder.contents("site");
  for (const [i, name] of ["a", "b", "shared"].entries())
    assert.equal(site[`${name}/p.png`], png(i + 1).toString("latin1"));
  assert.match(
    site["a/intro.html"],
    /"\.\.\/\.\.\/tellurion\/lesson\.js".*"\.\.\/b\/2-intro\.html" data/s,
  );
  assert.match(site["b/1-intro.html"], /First/);
  assert.match(site["b/2-intro.html"], /Second/);

  assertBuilds(folder, "a/intro.md --out flat/a.html --base-url /t");
  folder.write("b/1-intro.md", lessonWith("![](p.png)"));
  assertRefused(
    folder,
    "b/1-intro.md --out flat/b.html --base-url /t",
    /belongs to another lesson/,
  );
  folder.write("b/1-intro.md", lessonWith("![](../shared/p.png)"));
  assertRefused(folder, "b/1-intro.md --out x/y/b.html --base-url /t", /above the lesson's folder/);
  folder.write("a/p.png", png(4));
  assertBuilds(folder, "a/intro.md --out flat/a.html --base-url /t");
  assert.equal(folder.contents("flat")["p.png"], png(4).toString("latin1"));
});

test("the lecturer's own files are never replaced or deleted", slow, () => {
  const folder = project({
    "a.md": lessonWith("![](p.png) [Data](data.xml)"),
    "p.png": png(1),
    "data.xml": "<data/>",
    "web/index.html": "My home page.",
    "pictures/p.png": png(2),
  });
  assertRefused(folder, "a.md --out web", /web\/index\.html was not written by this command/);
  assertRefused(folder, "a.md --out pictures --base-url /t", /p\.png was not written/);
  symlinkSync("a.md", folder.path("soft.html"));
  linkSync(folder.path("a.md"), folder.path("hard.html"));
  for (const out of ["soft.html", "hard.html"])
    assertRefused(folder, `a.md --out ${out}`, /is a file that a lesson uses/);

  assertBuilds(folder, "a.md --out . --base-url /t");
  folder.write("a.md", lessonWith("No picture now."));
  assertBuilds(folder, "a.md --out . --base-url /t");
  assert.equal(folder.contents()["p.png"], png(1).toString("latin1"));
  folder.write("a.html", `${folder.read("a.html")}<p>Added by hand.`);
  assertRefused(folder, "a.md --out . --base-url /t", /a\.html .*has been edited since/);
});

test("the ending of --out gives the format, and every build gives the same bytes", slow, () => {
  const files = {
    "1-a.md": lessonWith(CIRCLE, QUESTION, "[B](2-b.md)"),
    "2-b.md": lessonWith("B"),
  };
  const [first, second] = ["UTC", "Asia/Tokyo"].map((TZ) => {
    const folder = project(files);
    for (const out of ["site", "p.zip", "q.xml --variants 3 --seed 7"])
      assert.equal(folder.run(`1-a.md 2-b.md --out out/${out}`, { TZ }).status, 0, out);
    return folder.contents("out");
  });
  assert.ok(JSON.stringify(first) === JSON.stringify(second));
  assert.equal(first["q.xml"].split('<question type="numerical">').length - 1, 3);
  const zip = unzipSync(Buffer.from(first["p.zip"], "latin1"));
  assert.deepEqual(Object.keys(zip), ["imsmanifest.xml", "a.html", "b.html"]);
});
