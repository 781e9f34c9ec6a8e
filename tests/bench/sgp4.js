// Times loading and propagating a whole catalogue on one thread, against satellite.js.
import { existsSync, readFileSync } from "node:fs";
import * as peer from "satellite.js";
import { builtCore } from "../../tools/scenes.js";
import { CATALOGUE } from "../support/satellites.js";
import { median, withMemory } from "./peers.js";

// Runs the jobs in turns, and returns the median milliseconds of each.
function race(rounds, ...jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, job] of jobs.entries()) {
      const start = performance.now();
      job(round);
      times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

// The times are scattered over 2022-08-10, in no order.
const timeOf = (round) => Date.parse("2022-08-10") + ((round * 31415927) % 86400e3);

function parseWithPeer(text) {
  const lines = text.replace("\uFEFF", "").trim().split(/\r?\n/);
  return Array.from({ length: lines.length / 2 }, (_, i) =>
    peer.twoline2satrec(lines[2 * i], lines[2 * i + 1]),
  );
}

// Measures how much a fresh module's memory grows, which includes its copies of the file.
async function bytesPerObject(text) {
  const { result: core, memory } = await withMemory(builtCore);
  const before = memory.buffer.byteLength;
  const { count } = core.openCatalogue(text);
  return (memory.buffer.byteLength - before) / count;
}

export default async function () {
  if (!existsSync(CATALOGUE)) return console.log(`Skipped: ${CATALOGUE} is absent.`);
  const text = readFileSync(CATALOGUE, "utf8");
  const core = await builtCore();
  const ms = (value) => `${value.toFixed(2)} ms`;
  const report = (what, [ours, theirs], goal) =>
    console.log(
      `${what}: ${ms(ours)}; satellite.js ${ms(theirs)}; ${(theirs / ours).toFixed(1)} times as fast (at least ${goal})`,
    );
  report(
    "Loading",
    race(
      7,
      () => core.openCatalogue(text).close(),
      () => parseWithPeer(text),
    ),
    15,
  );

  const catalogue = core.openCatalogue(text);
  const records = parseWithPeer(text);
  const bulk = new peer.BulkPropagator({
    runtime: await peer.createSingleThreadRuntime(),
    calculators: [new peer.EciBaseCalculator()],
    satRecsCount: records.length,
    datesCount: 1,
  });
  bulk.setSatRecs(records);
  const runPeer = (round) => {
    bulk.setDates([new Date(timeOf(round))]);
    bulk.run();
  };
  // The peer overwrites its earlier result, as `propagate` does if it is given one.
  const earlier = catalogue.propagate(timeOf(0));
  for (const [how, into] of [
    ["into an earlier result", earlier],
    ["into new arrays", undefined],
  ]) {
    const times = race(101, (round) => catalogue.propagate(timeOf(round), into), runPeer);
    report(`Propagating ${catalogue.count} ${how}`, times, 8);
  }

  const fourfold = core.openCatalogue(text.repeat(4));
  const [one, four] = race(
    41,
    ...[catalogue, fourfold].map((c) => (round) => c.propagate(timeOf(round))),
  );
  console.log(`Four times as many objects take ${(four / one).toFixed(1)} times as long`);
  console.log(
    `Wasm memory at its peak: ${(await bytesPerObject(text)).toFixed(0)} bytes an object (at most 1500)`,
  );
}
