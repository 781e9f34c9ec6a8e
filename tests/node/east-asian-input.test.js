// Tests that fields take dates, numbers and places as they are typed in Chinese and Korean.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { dayAndMonth } from "../../web/ui/format.js";
import { fieldMessage, numberText, timeText } from "../../web/ui/localised-input.js";
import { placeText } from "../../web/ui/localised-vectors.js";

const core = await builtCore();
const textsOf = (tag) => JSON.parse(readFileSync(`web/locales/${tag}.json`, "utf8"));

function language(tag) {
  const own = textsOf(tag);
  const words = Object.entries(textsOf("en")).map(([id, text]) => [
    id.startsWith("core.") ? text : id,
    own[id],
  ]);
  return { tag, words: Object.fromEntries(words) };
}
const [zh, ko] = ["zh", "ko"].map(language);
const paramOf = (name, text) => core.state("earth", { [name]: text, speed: 0 }).params[name];

test("dates and times", () => {
  for (const [reader, typed, expected] of [
    [zh, "2026年6月21日", "2026-06-21T00:00Z"],
    [zh, "2026年11月", "2026-11-01T00:00Z"],
    [zh, "2026年6月21日下午3点半", "2026-06-21T15:30Z"],
    [zh, "2026 年 6 月 21 号 上午9点5分", "2026-06-21T09:05Z"],
    [zh, "2026年6月21日 晚上8点", "2026-06-21T20:00Z"],
    [zh, "2026年6月21日 下午15点", "2026-06-21T15:00Z"],
    [zh, "2026年6月21日 凌晨0点15分", "2026-06-21T00:15Z"],
    [zh, "2026年6月21日 下午12:10", "2026-06-21T12:10Z"],
    [zh, "2026年6月21日 15时30分7秒", "2026-06-21T15:30:07Z"],
    [zh, "2026年6月21日 15:30 UTC+8", "2026-06-21T07:30Z"],
    [zh, "２０２６／６／２１　１５：３０", "2026-06-21T15:30Z"],
    [zh, "2026-06-21T12:00:00.5Z", "2026-06-21T12:00:00.5Z"],
    [ko, "2026년 6월 21일 오후 3시 30분", "2026-06-21T15:30Z"],
    [ko, "2026년 12월 1일 오전 12시 반", "2026-12-01T00:30Z"],
    [ko, "2026. 6. 21.", "2026-06-21T00:00Z"],
    [ko, "2026. 6. 21. 오후 3:30:15", "2026-06-21T15:30:15Z"],
    [ko, "21 June 2026", "2026-06-21T00:00Z"],
  ])
    assert.equal(paramOf("time", timeText(typed, reader)), Date.parse(expected) / 1000, typed);
  assert.deepEqual([timeText("现在", zh), timeText("지금", ko)], ["now", "now"]);
  // The time bar puts the shown date before a text that starts like this.
  assert.match(timeText("오후 3시", ko), /^3:00/);
  for (const typed of ["6月21日", "2026年6月21日 晚上12点"])
    assert.throws(() => paramOf("time", timeText(typed, zh)), /not a time/, typed);
});

test("numbers and places", () => {
  assert.equal(paramOf("inclination", numberText("－５１。６", "zh")), -51.6);
  assert.equal(paramOf("cube-altitude", numberText("35，786.5", "zh")), 35786.5);
  for (const [reader, typed, expected] of [
    [zh, "北纬39.9度，东经116.4度", [39.9, 116.4]],
    [zh, "西经70.5° 南纬33.25°", [-33.25, -70.5]],
    [zh, "北纬30度30分 东经120度15分", [30.5, 120.25]],
    [zh, "39.9，116.4", [39.9, 116.4]],
    [zh, "39.9N 116.4E", [39.9, 116.4]],
    [ko, "북위 37.5도 동경 127도", [37.5, 127]],
    [ko, "남위 33.5, 서경 70", [-33.5, -70]],
  ])
    assert.deepEqual(paramOf("observer", placeText(typed, reader)), expected, typed);
});

test("a day is written month first, and a field's message is translated", () => {
  const day = Date.parse("2026-06-21") / 1000;
  const written = [zh, ko].map(({ words }) => dayAndMonth(day, (id) => words[id]));
  assert.deepEqual(written, ["6月21日", "6월 21일"]);
  assert.throws(
    () => paramOf("time", timeText("2027年4月31日", zh)),
    ({ message }) =>
      /^时间: "2027-4-31" 不存在。 ?4月在 2027 年只有 30 天。$/.test(
        fieldMessage(message, "时间", zh),
      ),
  );
});
