// Tests satellites in the widget: the panel, catalogue files, the picture, and sharing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  brightness,
  colourAt,
  difference,
  nativePicture,
  project,
  scratch,
} from "../support/pictures.js";
import { DECAYING, SAMPLE, table } from "../support/satellites.js";
import { slow } from "../support/slow.js";
import {
  assertNear,
  failure,
  newPage,
  openEmbed,
  openPage,
  params,
  press,
  ready,
  set,
  site,
  snapshot,
  state,
} from "../support/widget.js";

const WIDE = { width: 1000, height: 640 };
const STILL = { speed: 0, look: "classic" };
const ISS = { ...STILL, src: "sample", satellite: 25544 };
const SAMPLE_UNIX = Date.parse("2022-02-22T18:00Z") / 1000;

const until = (page, name, value) =>
  page.waitForFunction(([n, v]) => String(view.state().params[n]) === String(v), [name, value]);
const card = (page, label) => page.locator(`.card dt:text-is("${label}") + dd`).innerText();

// Sends files or text to the picture, as a drop or a paste would.
const give = (page, kind, name, text) =>
  page.evaluate(
    ([kind, name, text]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const event =
        kind === "drop"
          ? new DragEvent("drop", { dataTransfer: data, bubbles: true })
          : new ClipboardEvent("paste", { clipboardData: data, bubbles: true });
      view.shadowRoot.querySelector(".viewport").dispatchEvent(event);
    },
    [kind, name, text],
  );

test(
  "the satellites' code loads on first use, and the widget carries on as it was",
  slow,
  async () => {
    const page = await newPage(WIDE);
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.goto(
      `${site.url}embed.html?look=classic&time=2026-03-01&speed=-600&camera=10,20,5&cube-texture=assets/logo.png`,
    );
    await ready(page);
    await press(page, "Pause");
    await page.locator(".viewport").press("ArrowLeft");
    const before = await state(page);
    assert.deepEqual(
      asked.filter((url) => /full|satellites/.test(url)),
      [],
    );

    assert.equal(await set(page, { orbit: "8000,0.1,30,0,0,0" }), true);
    const after = await state(page);
    assert.deepEqual(after.params, {
      ...before.params,
      orbit: [8000, 0.1, 30, 0, 0, 0],
      "orbit-epoch": Math.floor(before.time),
    });
    assertNear(after.readouts.satellite_perigee_km, 7200 - 6378.137, 1e-6);
    await snapshot(page);
    await press(page, "Reset the camera");
    await press(page, "Play");
    assert.deepEqual(
      [(await params(page)).camera, (await params(page)).speed],
      [[10, 20, 5], -600],
    );
    assert.equal(
      await page.evaluate(() => events.filter(({ name }) => name !== "change").length),
      1,
    );
    assert.ok(asked.every((url) => url.startsWith(site.url) || url.startsWith("blob:")));
  },
);

test("the lab's presets, sliders and fields write the orbit", slow, async () => {
  const page = await openEmbed({ ...STILL, time: "2026-03-01" }, WIDE);
  await press(page, "Satellites");
  await press(page, "Molniya");
  await until(page, "orbit-j2", true);
  await page.getByRole("slider", { name: "Inclination", exact: true }).fill("30");
  await page.getByRole("textbox", { name: "Eccentricity" }).fill("0,5");
  await page.keyboard.press("Enter");
  assert.deepEqual((await params(page)).orbit.slice(0, 3), [26556, 0.5, 30]);
  assert.equal(await card(page, "Mean apogee"), `${Math.round(26556 * 1.5 - 6378.137)} km`);
  await page.getByRole("slider", { name: "Eccentricity" }).fill("0.9");
  await page.getByText("This orbit runs through the Earth.").waitFor();
  await page.getByRole("checkbox", { name: "J2 drift" }).uncheck();
  assert.equal((await state(page)).readouts.orbit_node_drift_deg_d, 0);
});

test(
  "choosing the sample moves the clock; search, select, follow and the card work",
  slow,
  async () => {
    const page = await openEmbed(STILL, WIDE);
    await press(page, "Satellites");
    await press(page, "Sample of 2022");
    await until(page, "time", SAMPLE_UNIX);
    await page.getByRole("textbox", { name: "Search" }).pressSequentially("iss (");
    await press(page, "ISS (ZARYA) 25544");
    assert.equal((await state(page)).readouts.catalogue_shown_count, 1);
    assert.equal(await card(page, "Inclination"), "51.64°");
    assert.equal(await card(page, "Sunlight"), "Sunlit");
    assert.equal(await page.locator(".caution").count(), 0);

    const { camera } = await params(page);
    await page.getByRole("checkbox", { name: "Follow" }).check();
    const picture = await snapshot(page);
    const [red, green, blue] = colourAt(picture, [picture.width / 2, picture.height / 2]);
    assert.ok(red > 240 && green > 200 && blue < 100, "its gold dot is in the middle");
    await page.getByRole("checkbox", { name: "Follow" }).uncheck();
    assert.deepEqual((await params(page)).camera, camera);

    await set(page, { time: "2022-04-01" });
    await page.getByText("These elements are 37 days old").waitFor();
    await press(page, "Go to 2022-02-22");
    assertNear((await state(page)).time, SAMPLE_UNIX, 6 * 3600);
  },
);

test(
  "the passes are the command's, and the sky plot has the satellite where it stands",
  slow,
  async () => {
    const page = await openEmbed({ ...ISS, observer: "48,11" }, WIDE);
    const rows = table([
      "passes",
      SAMPLE,
      "--satellite",
      25544,
      "--observer",
      "48,11",
      "--time",
      SAMPLE_UNIX,
      "--until",
      SAMPLE_UNIX + 86400,
    ]);
    const clock = (unix) => new Date(1000 * unix + 30000).toISOString().slice(11, 16);
    const [rise, top, end, elevation] = rows[1].map(Number);
    await press(page, new RegExp(`${clock(rise)}–${clock(end)}.* ${Math.round(elevation)}°`));
    await press(page, "Go to this pass");
    assertNear((await state(page)).time, rise, 1);
    await set(page, { time: top });
    const dot = page.locator(".sky circle");
    const [x, y] = [+(await dot.getAttribute("cx")), +(await dot.getAttribute("cy"))];
    assertNear(Math.hypot(x, y), 100 * (1 - elevation / 90), 0.2);
    assert.ok(y > 0, "from 48° north, this pass is to the south");
  },
);

test(
  "a catalogue comes by drop, paste, picker and load; a bad one changes nothing",
  slow,
  async () => {
    const page = await openEmbed({ ...STILL, time: "2022-08-10" }, WIDE);
    await give(page, "drop", "a.tle", `<b>NAME</b>\r\n${DECAYING}`);
    await press(page, "<b>NAME</b> 4861");
    assert.equal(await page.locator(".card summary").innerText(), "<b>NAME</b> · 4861");

    await give(page, "drop", "b.tle", "<!DOCTYPE html><title>403</title>");
    assert.match(await page.getByRole("alert").innerText(), /src: "b.tle": this is an HTML page/);
    assert.deepEqual([(await params(page)).src, (await params(page)).satellite], ["a.tle", "4861"]);

    await give(page, "paste", null, `${DECAYING}${DECAYING.replace("9993", "9990")}`);
    await page.getByText("Warnings about the file: 1").click();
    await page.getByText(/line 3: .*checksum/).waitFor();

    await page.locator(".satellites input[type=file]").setInputFiles(SAMPLE);
    await until(page, "src", "satellites-sample.txt");
    await page.getByRole("textbox", { name: "Paste TLE or OMM" }).fill(DECAYING);
    await page.keyboard.press("Tab");
    await until(page, "src", "pasted.txt");

    await page.evaluate(async () =>
      view.load(["assets/satellites-sample.txt", await (await fetch("assets/logo.png")).blob()]),
    );
    const loaded = await state(page);
    assert.deepEqual(
      [loaded.readouts.catalogue_count, loaded.params["cube-texture"]],
      [3343, "picture"],
    );
    assert.equal(loaded.time, Date.parse("2022-08-10") / 1000);
  },
);

test("403 is explained, and a wrong satellite leaves the catalogue on show", async () => {
  site.routes["/gp.php"] = (_, response) => response.writeHead(403).end("<html>");
  const page = await openPage(
    `<tellurion-view speed="0" look="classic" src="gp.php?GROUP=active">`,
  );
  assert.match(await failure(page), /answered 403\. CelesTrak .* put the copy beside your page/);
  assert.equal((await params(page)).src, null);

  await openPage(`<tellurion-view speed="0" look="classic" satellite="zarya" src="sample">`, {
    page,
  });
  assert.match(await failure(page), /"zarya" is not among .* Did you mean 25544/);
  assert.equal((await state(page)).readouts.catalogue_count, 3343);
  site.routes["/z.tle"] = (_, response) => response.end(DECAYING);
  assert.equal(await set(page, { src: "z.tle", satellite: 25544 }), false);
  assert.equal((await params(page)).src, "sample");
  await page.evaluate(() => {
    view.setAttribute("satellite", "4861");
    view.setAttribute("src", "z.tle");
  });
  await until(page, "satellite", 4861);
});

test("a dot shows where its satellite is, and a click on it selects that", slow, async () => {
  const page = await openEmbed({
    ...ISS,
    search: "zarya",
    camera: "0,0,5",
    controls: "none",
    "cube-guide": "off",
  });
  const [x, y, z] = (await state(page)).nodes.satellite.world.slice(12);
  await set(page, { satellite: null });
  const picture = await snapshot(page);
  const at = project(picture, 5, [x, y, z]);
  assert.ok(colourAt(picture, at).every((level, i) => level > [120, 200, 220][i]));
  await set(page, { "orbit-class": "geo" });
  assert.ok(colourAt(await snapshot(page), at)[2] < 150);
  await set(page, { "orbit-class": "all" });
  await page.mouse.click(at[0] + 2, at[1]);
  assert.equal((await params(page)).satellite, "25544");
});

test(
  "the flat map has day, night and the satellite in their places, as natively",
  slow,
  async () => {
    const settings = {
      ...STILL,
      time: "2026-03-20T06:00Z",
      orbit: "geostationary",
      map: "large",
      controls: "none",
    };
    const page = await openEmbed(settings, { width: 720, height: 360 });
    const picture = await snapshot(page);
    const place = (lat, lon) => [2 * (lon + 180), 2 * (90 - lat)];
    assert.ok(brightness(picture, place(22, 52)) > 180, "Arabia in the morning");
    assert.ok(brightness(picture, place(21, -11)) < 110, "Mauritania before dawn");
    const [red, , blue] = colourAt(picture, place(0, 0));
    assert.ok(red > 240 && blue < 100);
    assert.ok(difference(picture, nativePicture(settings, "720x360")).share < 0.002);
  },
);

test("links and single files carry the orbit, the catalogue and the selection", slow, async () => {
  const page = await openEmbed({ ...ISS, orbit: "gps", search: "a&b" }, WIDE);
  await set(page, { time: "now" });
  await press(page, "Share");
  const linked = await newPage();
  await linked.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await ready(linked);
  const { time: _, ...expected } = await params(page);
  assert.deepEqual({ ...(await params(linked)), time: 0 }, { ...expected, time: 0 });
  assert.ok((await state(linked)).time > SAMPLE_UNIX + 86400);

  await give(page, "drop", "mine.tle", DECAYING);
  await page.getByText("A link cannot carry the file “mine.tle”").waitFor();
  await set(page, { satellite: 4861, time: "2022-08-10" });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save as a single file"),
  ]);
  const path = join(scratch, "satellites.html");
  await download.saveAs(path);
  assert.ok(readFileSync(path).length <= 1.6e6);
  const offline = await newPage({ ...WIDE, offline: true });
  await offline.goto(pathToFileURL(path).href);
  await ready(offline);
  assert.deepEqual(await state(offline), await state(page));
  assert.equal(await card(offline, "Inclination"), "99.70°");
});

test("a moved or re-added widget keeps its dropped catalogue, and frees it", slow, async () => {
  const page = await openPage(
    `<tellurion-view speed="0" look="classic" controls="none" style="height:200px">`,
  );
  const sizes = await page.evaluate(async () => {
    const widget = view;
    await widget.load(await (await fetch("assets/satellites-sample.txt")).blob());
    const bytes = [];
    for (let i = 0; i < 12; i++) {
      widget.remove();
      await new Promise((resume) => setTimeout(resume));
      document.body.append(widget);
      await widget.snapshot();
      bytes.push(widget.stats().memoryBytes);
    }
    return bytes;
  });
  assert.equal((await state(page)).readouts.catalogue_count, 3343);
  assert.equal(sizes.at(-1), sizes[3]);
});
