// Tests every lesson in Chromium. LESSON=camera,moon limits the first test to those lessons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answerKey } from "../../web/lessons/questions/answer.js";
import { entriesIn, isWholeCourse, readPage, titleOf } from "../support/course.js";
import { elementOf, statedAnswer } from "../support/course-answers.js";
import { openSite as open } from "../support/course-site.js";
import { assertAccessible } from "../support/lesson-page.js";
import { colourAt, countPixels } from "../support/pictures.js";
import { slow as slowOptions } from "../support/slow.js";
import { animationFrames, assertNear, ready, snapshot, state } from "../support/widget.js";

const slow = { skip: slowOptions.skip || !isWholeCourse };

async function visit(page, id) {
  await page.locator(`#${id}`).evaluate((figure) => {
    figure.scrollIntoView();
    return figure.ready;
  });
  return page.locator(`section:has(#${id})`);
}

const stateOf = (page, id) => page.locator(`#${id}`).evaluate((figure) => figure.state());
const framesOf = (page, id) => page.locator(`#${id}`).evaluate((figure) => figure.stats().frames);

async function answer(section, text) {
  await section.getByRole("textbox").fill(text);
  await section.getByRole("button", { name: "Check" }).click();
}

async function assertDraws(page, index, id) {
  const picture = await snapshot(page, index);
  const corner = colourAt(picture, [1, 1]);
  const differs = (rgb) => rgb.some((level, i) => Math.abs(level - corner[i]) > 8);
  assert.ok(countPixels(picture, differs) > 20, `${id} is blank`);
}

async function assertHasValues(page, id) {
  const values = page.locator(`course-value[figure="${id}"]:visible`);
  const positions = page.locator(`course-slider[figure~="${id}"] .position`);
  for (const text of await values.or(positions).allTextContents()) assert.match(text, /\d/, id);
}

async function followLinks(page, id) {
  for (const link of await page.locator(`a[href^="#${id}?"]:visible`).all()) await link.click();
  await page.locator(`#${id}`).evaluate((figure) => figure.set({ speed: 0 }));
}

// Answers a question that has the same numbers for every student.
async function solve(page, lesson, question) {
  const index = lesson.questions.indexOf(question);
  const box = page.locator("course-question").nth(index);
  if (question.kind === "demonstration") {
    await box.getByRole("button", { name: /^(Show the answer|Lösung zeigen)/ }).click();
  } else {
    const stated = statedAnswer(elementOf(lesson, question));
    const { bareText } = answerKey(question, question.variants[0]);
    await box.getByRole("textbox").fill(/^[-−]?\d/.test(stated) ? stated : bareText);
    await box.getByRole("textbox").press("Enter");
    await box.and(page.locator('[data-outcome="right"]')).waitFor();
  }
  await box.locator("blockquote.solution").waitFor();
}

for (const entry of ["en", "de"].flatMap(entriesIn)) {
  // One lesson is enough for `test` to run axe-core on the lessons' template.
  const options = entry.page === "course/bounce.html" ? {} : slowOptions;
  test(`${titleOf(entry)} draws its figures, and accepts its own answers`, options, async () => {
    const lesson = readPage(entry);
    const { page, assertNoErrors } = await open(entry.page);
    for (const [index, { id }] of lesson.figures.entries()) {
      await visit(page, id);
      await assertDraws(page, index, id);
      await assertHasValues(page, id);
      await followLinks(page, id);
      await assertHasValues(page, id);
    }
    for (const question of lesson.questions) {
      const isFixed = question.kind === "number" && question.variants.length === 1;
      if (isFixed || question.kind === "demonstration") await solve(page, lesson, question);
    }
    await assertAccessible(page);
    await assertNoErrors();
  });
}

test(
  "the prose drives a figure, marks an answer, and opens the figure as it stands",
  slow,
  async () => {
    const { page, assertNoErrors } = await open("course/earth.html");
    const section = await visit(page, "order");
    await section.getByRole("link", { name: "R T S" }).click();
    await section.getByRole("slider").fill("180");
    await section.getByText("x = −3.0").waitFor();

    await answer(section, "-3");
    await section.getByText("Not -3.").waitFor();
    assert.ok(await section.locator("blockquote").isHidden());
    // The slider follows the figure in its next frame.
    const slider = await section.getByRole("slider").elementHandle();
    await page.waitForFunction((input) => input.value === "90", slider);
    await answer(section, "far");
    await section.getByText("Type one number").waitFor();

    await section.getByRole("button", { name: "Reset" }).click();
    await section.getByText("x = 3.0").waitFor();
    await section.getByRole("link", { name: "T S R" }).click();
    await section.locator('a[href*="course%2FTSR.json"]').waitFor();
    const { nodes } = await stateOf(page, "order");
    await section.getByRole("link", { name: "Open" }).click();
    await page.waitForURL(/index\.html/);
    await ready(page);
    assert.deepEqual((await state(page)).nodes, nodes);
    await assertNoErrors();
  },
);

test("out of sight, a figure does not start, and a running one does not draw", slow, async () => {
  const { page } = await open("course/bounce.html");
  const section = await visit(page, "clock");
  await section.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => view.stats().frames > 10);
  assert.equal(await stateOf(page, "apart"), null);

  await visit(page, "energy");
  await animationFrames(page, 10);
  const [frames, { time }] = [await framesOf(page, "clock"), await stateOf(page, "clock")];
  await animationFrames(page, 30);
  assert.equal(await framesOf(page, "clock"), frames);
  assert.ok((await stateOf(page, "clock")).time > time);
});

test(
  "the clock and the count of frames last through a pause, until the ball starts again",
  slow,
  async () => {
    const { page } = await open("course/bounce.html");
    const section = await visit(page, "clock");
    const follow = (name) => section.getByRole("link", { name }).click();
    const shown = async (of) => +(await section.locator(`[of=${of}]`).first().textContent());
    await follow("Start the ball");
    await page.waitForFunction(() => view.state().time > 2 && view.stats().frames > 20);
    await follow("a pause");
    await animationFrames(page, 10);
    assertNear(await shown("elapsed"), (await stateOf(page, "clock")).time, 0.06);
    assert.ok((await shown("frames")) > 10);
    await page.evaluate(() => view.set({ time: 0 }));
    assert.deepEqual([await shown("elapsed"), (await shown("frames")) < 3], [0, true]);
  },
);

test("after a replay starts again, the caption is that of the picture", slow, async () => {
  const { page } = await open("course/bounce.html");
  const section = await visit(page, "energy");
  await page.locator("#energy").evaluate(async (figure) => {
    await figure.set({ time: 3.9, speed: 2 });
    await new Promise((resolve) => setTimeout(resolve, 300));
    await figure.set({ speed: 0 });
  });
  await animationFrames(page, 10);
  const { time } = await stateOf(page, "energy");
  assert.ok(time < 3.9, "it has started again");
  const caption = await section.locator("figcaption").innerText();
  assert.match(caption, new RegExp(`after ${Math.floor(time / 0.1)} steps`));
  await page.locator("#energy").evaluate((figure) => figure.set({ "ball-1": [0, 0.2] }));
  await section.getByText("It began with 10.00").waitFor();
});

test("a figure that starts only for print has its numbers in its caption", slow, async () => {
  const { page } = await open("course/orrery.html");
  await visit(page, "graph");
  assert.equal(await stateOf(page, "phases"), null);
  await page.pdf();
  assert.match(await page.locator("figure:has(#phases) figcaption").innerText(), /\d/);
});
