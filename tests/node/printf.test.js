// Compares the small snprintf of the wasm modules with Python's % operator, which follows C.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import factory from "../../build/web/printf-test.mjs";
import { filesIn } from "../../tools/files.js";
import { readText, Wasm } from "../../web/runtime/bindings/wasm.js";
import { seeded } from "../support/random.js";

const module = new WebAssembly.Module(readFileSync("build/web/printf-test.wasm"));
const wasm = await Wasm.start(factory, module);

// `write` puts the arguments into a DataView of the va_list. Returns the text and the result.
function format(template, write, capacity = 500) {
  const list = new DataView(new ArrayBuffer(16));
  write(list);
  return wasm.lend(wasm.store(new Uint8Array(list.buffer)), (args) =>
    wasm.lend(wasm.store(new Uint8Array(500).fill(63, 0, 499)), (out) => {
      const length = wasm.withText(template, (t) => wasm.c._vsnprintf(out, capacity, t, args));
      return [readText(wasm.memory, out), length];
    }),
  );
}

function python(expression, cases) {
  const script = `import json, sys; print(json.dumps([${expression} for f, x in json.load(sys.stdin)]))`;
  const input = JSON.stringify(cases);
  return JSON.parse(execFileSync("/usr/bin/python3", ["-c", script], { input, maxBuffer: 1e8 }));
}

test("doubles are written as C writes them, ties and extremes included", () => {
  const random = seeded(7).fraction;
  const numbers = [0, 0.5, 1.5, 2.5, 0.125, 0.375, 1.005, 99999.5, 999999.5, 1e-4, 9.9999995e-5];
  numbers.push(1e21, 1e22, 123456789012345680000, Number.MAX_VALUE, Number.MIN_VALUE);
  for (let i = 0; i < 300; i++)
    numbers.push(random() * 10 ** Math.floor(40 * random() - 20), Math.floor(1e4 * random()) / 64);
  const texts = [...numbers.flatMap((x) => [`${x}`, `-${x}`]), "Infinity", "-Infinity", "NaN"];
  const templates = "%g %.0g %.4g %.15g %.17g %f %.0f %.1f %.2f %.12f %.0e %.2e %e".split(" ");
  const cases = templates.flatMap((template) => texts.map((text) => [template, text]));
  const expected = python("f % float(x)", cases);
  for (const [i, [template, text]] of cases.entries()) {
    const [written] = format(template, (list) => list.setFloat64(0, Number(text), true));
    assert.equal(written, expected[i], `${template} of ${text}`);
  }
});

test("integers are written with their sign, width and base", () => {
  const signed = ["%d", "%ld", "%td", "%02d", "%04d", "%5d", "a%dz%%"].flatMap((template) =>
    [0, 7, -7, 123456, 2 ** 31 - 1, -(2 ** 31)].map((x) => [template, `${x}`]),
  );
  const unsigned = ["%u", "%zu", "%04x"].flatMap((template) =>
    [0, 255, 2 ** 32 - 1].map((x) => [template, `${x}`]),
  );
  const wide = [
    ["%lld", "-9223372036854775808"],
    ["%llu", "18446744073709551615"],
    ["%016llx", "81985529216486895"],
  ];
  const cases = [...signed, ...unsigned, ...wide, ["%c", "65"]];
  const expected = python(
    "f.replace('ll', '').replace('%z', '%').replace('%t', '%') % int(x)",
    cases,
  );
  for (const [i, [template, text]] of cases.entries()) {
    const [written] = format(template, (list) => list.setBigInt64(0, BigInt(text), true));
    assert.equal(written, expected[i], `${template} of ${text}`);
  }
});

test("a text is cut to its precision and to the buffer, and the whole length is returned", () => {
  wasm.withText("abcdef", (text) => {
    const alone = (list) => list.setUint32(0, text, true);
    const counted = (list) => list.setBigUint64(0, (BigInt(text) << 32n) + 2n, true);
    assert.deepEqual(format("<%s>", alone), ["<abcdef>", 8]);
    assert.deepEqual(format("<%.4s>", alone), ["<abcd>", 6]);
    assert.deepEqual(format("<%.0s>", alone), ["<>", 2]);
    assert.deepEqual(format("<%.*s>", counted), ["<ab>", 4]);
    assert.deepEqual(format("<%s>", alone, 4), ["<ab", 8]);
    assert.deepEqual(format("<%s>", alone, 0), ["?".repeat(499), 8]);
  });
});

test("strstr finds what indexOf finds", () => {
  for (const text of ["", "a", "aab", "abab-->", "--->"])
    for (const word of ["", "a", "ab", "-->", "abc"]) {
      const found = wasm.withText(text, (start) => {
        const at = wasm.withText(word, (wanted) => wasm.c._strstr(start, wanted));
        return at ? at - start : -1;
      });
      assert.equal(found, text.indexOf(word), `"${word}" in "${text}"`);
    }
});

test("the C code of a page uses no other conversions than these", () => {
  const known = /^%(%|0?\d*(ll|l|t|z)?[dux]|c|(\.(\d+|\*))?[sefg])$/;
  const anyConversion = /%[-+#0]*(\d+|\*)?(\.(\d+|\*))?(hh|h|ll|l|j|z|t|L)?[diouxXfFeEgGaAcspn%]/g;
  const used = filesIn("src")
    .filter((path) => /\.[ch]$/.test(path) && !path.startsWith("src/host/native"))
    .flatMap((path) => readFileSync(path, "utf8").match(/"([^"\\\n]|\\.)*"/g) ?? [])
    .flatMap((literal) => literal.match(anyConversion) ?? []);
  assert.ok(used.includes("%td") && used.includes("%.*s"));
  assert.deepEqual(
    used.filter((conversion) => !known.test(conversion)),
    [],
  );
});
