// Runs the fuzzer: node tests/fuzz/run.js [--seconds N] [--jobs N] [TARGET…]. Without --seconds,
// each target makes a fixed number of runs from a fixed seed. See docs/limits.md.
import { spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { TARGETS } from "./seeds.js";

const BUILD = process.env.FUZZ_BUILD ?? "build/fuzz";
const BRIEF_RUNS = 2000;
const EDGES =
  "0 -1 255 256 65535 65536 2147483647 4294967296 1e-9 1e-30 1e-310 1e5 1e12 1e15 3e38 1e308 nan inf null [] {} plots moments sound";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string" }, jobs: { type: "string", default: "1" } },
  allowPositionals: true,
});

const filesLike = (pattern) => {
  const folder = join("src", dirname(pattern));
  const like = new RegExp(`^${basename(pattern).replace(".", "\\.").replace("*", ".*")}$`);
  const names = readdirSync(folder).filter((name) => like.test(name));
  if (names.length === 0)
    throw new Error(`No file matches src/${pattern}. Mend tests/fuzz/seeds.js.`);
  return names.map((name) => join(folder, name));
};

// Builds a libFuzzer dictionary from the short string literals in a reader's source files.
function dictionary(sources) {
  const words = sources
    .split(" ")
    .flatMap(filesLike)
    .flatMap((path) => readFileSync(path, "utf8").match(/(?<=")[\w^#&;<>?=.+-]{2,34}(?=")/g) ?? []);
  return [...new Set([...words, ...EDGES.split(" ")])].map((word) => `"${word}"\n`).join("");
}

// Returns the corpus folders; libFuzzer adds inputs to the first. A long run continues from the
// last long run's corpus, and a brief run starts afresh.
function prepare(name, folder) {
  const [corpus, seeds] = [values.seconds ? "corpus" : "brief", "seeds"].map((part) =>
    join(folder, part),
  );
  for (const stale of ["brief", "seeds"])
    rmSync(join(folder, stale), { recursive: true, force: true });
  for (const each of [corpus, seeds]) mkdirSync(each, { recursive: true });
  for (const [i, seed] of TARGETS[name].seeds.entries()) writeFileSync(join(seeds, `${i}`), seed);
  writeFileSync(join(folder, "words"), dictionary(TARGETS[name].sources));
  return [corpus, seeds, `tests/fuzz/found/${name}`].filter(existsSync);
}

async function fuzz(name) {
  const folder = join(BUILD, "runs", name);
  const words = [
    ...prepare(name, folder),
    ...(values.seconds ? [] : ["-seed=1", `-runs=${BRIEF_RUNS}`]),
    ...[`-dict=${folder}/words`, `-artifact_prefix=${folder}/`, "-max_len=4096", "-timeout=120"],
    ...["-malloc_limit_mb=1100", "-reload=0", "-print_funcs=0", "-print_final_stats=1"],
  ];
  const child = spawn(`${BUILD}/tests/fuzz/fuzz`, words, {
    env: {
      UBSAN_OPTIONS: "print_stacktrace=1",
      ...process.env,
      FUZZ_TARGET: name,
      FUZZ_SECONDS: values.seconds ?? "0",
    },
    stdio: ["ignore", "ignore", openSync(`${folder}/log`, "w")],
  });
  const status = await new Promise((resolve) => child.on("close", resolve));
  const log = readFileSync(`${folder}/log`, "utf8");
  const runs = /executed_units: (\d+)/.exec(log)?.[1];
  const edges = log.match(/(?<=cov: )\d+/g)?.at(-1);
  const isOk = status === 0 && runs > 0;
  const time = isOk && values.seconds ? ` in ${values.seconds} s of CPU` : "";
  console.log(`${isOk ? "ok" : "FAILED"} ${name}: ${runs} runs${time} reached ${edges} edges`);
  if (isOk) return;
  console.log(log.replace(/^(#\d+\t|INFO: |stat::)[^\n]*\n|^Shadow bytes.*?ABORTING\n/gms, ""));
  process.exitCode = 1;
}

const waiting = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const unknown = waiting.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) {
  console.error(`"${unknown}" is not a target. Use one of: ${Object.keys(TARGETS).join(", ")}.`);
  process.exit(2);
}
await Promise.all(
  Array.from({ length: Number(values.jobs) }, async () => {
    while (waiting.length > 0) await fuzz(waiting.shift());
  }),
);
