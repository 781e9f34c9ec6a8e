// Tests that on a phone no control moves under a finger, and that the page can always be scrolled.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "../support/editor.js";
import { slow } from "../support/slow.js";
import {
  animationFrames,
  openEmbed,
  openPage,
  params,
  press,
  ready,
  swipe,
} from "../support/widget.js";

const STILL = 'time="2026-06-21T12:00Z" speed="0" look="classic"';
const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const centreOf = async (locator) => centre(await locator.boundingBox());
const scrolled = (page) => page.evaluate(() => scrollY);

// Drags one finger in six steps.
const drag = (page, [x, y], dx, dy) =>
  swipe(page, ...[0, 1, 2, 3, 4, 5, 6].map((i) => [[x + (dx * i) / 6, y + (dy * i) / 6]]));

async function openArticle(attributes, phone) {
  const page = await openPage(
    `<meta name="viewport" content="width=device-width"><body style="margin:0">
    <tellurion-view ${attributes} height="${phone.height}"></tellurion-view><p style="height:3000px">`,
    phone,
  );
  await ready(page);
  return page;
}

for (const [width, height] of [
  [360, 560],
  [740, 340],
]) {
  const phone = { width, height, hasTouch: true, isMobile: true };

  test(`${width}×${height}: a tap on the globe sets the observer and presses nothing`, async () => {
    const page = await openArticle(STILL, phone);
    const bar = await page.locator(".time-bar").boundingBox();
    const stage = await page.getByRole("application").boundingBox();
    const [x, y] = centre(stage);
    await page.touchscreen.tap(x, y + 0.3 * Math.min(stage.width, stage.height));
    await page.getByText("Sunrise", { exact: true }).waitFor();
    await animationFrames(page, 10);
    const { time, speed } = await params(page);
    assert.deepEqual([time, speed], [Date.UTC(2026, 5, 21, 12) / 1000, 0]);
    assert.deepEqual(await page.locator(".time-bar").boundingBox(), bar);
  });

  test(`${width}×${height}: the page scrolls after the globe was turned`, slow, async () => {
    const page = await openArticle(`${STILL} controls="none"`, phone);
    const middle = [width / 2, height / 2];
    await drag(page, middle, 90, 0);
    await page.touchscreen.tap(...middle);
    const [, pitch] = (await params(page)).camera;
    await drag(page, middle, 0, -90);
    assert.notEqual((await params(page)).camera[1], pitch, "after a tap, a swipe turns the globe");
    assert.equal(await scrolled(page), 0);
    await drag(page, middle, 0, -90);
    assert.ok((await scrolled(page)) > 40);
  });

  test(
    `${width}×${height}: a slider takes a sideways swipe or a tap, and no vertical swipe`,
    slow,
    async () => {
      const page = await openArticle(STILL, phone);
      const slider = page.getByLabel("Day of the year");
      const start = async () => {
        const box = await slider.boundingBox();
        return [box.x + 0.15 * box.width, box.y + box.height / 2];
      };
      const { time } = await params(page);
      await drag(page, await start(), 3, -90);
      assert.equal((await params(page)).time, time);
      assert.ok((await scrolled(page)) > 40);
      await page.waitForFunction(
        () =>
          new Promise((done) => {
            const before = scrollY;
            setTimeout(() => done(scrollY === before), 200);
          }),
      );
      await page.evaluate(() => scrollTo(0, 0));
      await page.touchscreen.tap(...(await start()));
      const tapped = (await params(page)).time;
      assert.ok(tapped < time);
      await drag(page, await start(), 40, 0);
      assert.ok((await params(page)).time > tapped);
    },
  );

  test(`${width}×${height}: a panel at its end passes the scroll on`, slow, async () => {
    const page = await openArticle(STILL, phone);
    await press(page, "Settings");
    await page
      .locator(".side")
      .evaluate((side) => side.scrollTo(0, side.scrollHeight - side.clientHeight - 20));
    await drag(page, await centreOf(page.locator(".side")), 0, -80);
    assert.equal(await scrolled(page), 0, "the panel takes the swipe that brings it to its end");
    await drag(page, await centreOf(page.locator(".side")), 0, -80);
    await page.waitForFunction(() => scrollY > 30);
  });

  test(
    `${width}×${height}: the picture keeps its size until the first Measure drag has ended`,
    slow,
    async () => {
      const page = await openEmbed(
        { scene: "mars", drag: "profile", show: "none", colour: "levels", camera: "0,80,0" },
        phone,
      );
      await page.getByRole("application").evaluate((stage) => {
        window.sizes = new Set();
        for (const type of ["pointerdown", "pointermove", "pointerup"])
          stage.addEventListener(type, () =>
            sizes.add(`${stage.clientWidth}×${stage.clientHeight}`),
          );
      });
      const [x, y] = await centreOf(page.getByRole("application"));
      await drag(page, [x - 30, y], 60, 0);
      await page.locator(".side .profile").waitFor();
      assert.equal(await page.evaluate(() => sizes.size), 1);
    },
  );

  test(`${width}×${height}: the editor's buttons stay where they are`, slow, async () => {
    const page = await openEditor({}, phone);
    const undo = page.getByRole("button", { name: "Undo" });
    const box = await undo.boundingBox();
    for (const name of ["Next key", "Delete key", "Next key", "Delete key", "Undo", "Undo"]) {
      await page.getByRole("button", { name }).tap();
      await animationFrames(page);
      assert.deepEqual(await undo.boundingBox(), box, name);
    }
  });
}
