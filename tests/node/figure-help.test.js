// Tests the figure editor's highlighting, completion and help, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CompletionContext } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { builtCore } from "../../tools/scenes.js";
import { Helper } from "../../web/scenes/figure/source/help.js";
import { figureSyntax } from "../../web/scenes/figure/source/syntax.js";

const builtins = new Map((await builtCore()).figureBuiltins().map((one) => [one.name, one]));
const helper = new Helper(builtins);
const { parser } = StreamLanguage.define(figureSyntax(builtins));

// Lists what is offered at the end of a text.
function offered(doc, isAskedFor = true) {
  const context = new CompletionContext(EditorState.create({ doc }), doc.length, isAskedFor);
  return helper.complete(context)?.options.map(({ label }) => label) ?? [];
}

function styles(text) {
  const found = [];
  parser.parse(text).iterate({
    enter: ({ name, from, to }) => void found.push(`${name} ${text.slice(from, to)}`),
  });
  return found.slice(1);
}

test("completion offers what can stand at the caret, and nothing that cannot", () => {
  const cases = [
    ["", ["marker", "for"], ["sin", "red", "slider"]],
    ["a = ", ["slider", "sin", "pi"], ["marker", "a", "for"]],
    ["θ = 1\nf(x, y) = ", ["θ", "x", "y"], ["f"]],
    ["f(u) = u\nb = 2 * ", ["f"], ["u", "slider"]],
    ["for k from 1 to 3 {\n  inner = k\n  marker(", ["k", "inner"], []],
    ["for k from 1 to 3 {\n  inner = k\n}\nmarker(", ["vec2"], ["k", "inner"]],
    ["pair(p) = {\n  marker(p)\n}\n", ["pair", "marker"], ["p"]],
    ["marker(vec2(0, 0), size: 3,\n  ", ["colour:", "label:"], ["size:", "wrap:", "line"]],
    ['r = 1\ncaption("r = {{', ["r", "sin"], []],
    ['a = altitude("', ["sun", "mars"], ["sin"]],
  ];
  for (const [text, present, absent] of cases) {
    const labels = offered(text);
    assert.deepEqual(
      present.filter((label) => !labels.includes(label)),
      [],
      text,
    );
    assert.deepEqual(
      absent.filter((label) => labels.includes(label)),
      [],
      text,
    );
  }
  for (const text of [
    "// si",
    "/* a\nsi",
    'title("si',
    'shader(fragment: """\nsi',
    "a = v.x",
    "a = 2e",
    "a = pi",
  ])
    assert.deepEqual(offered(text, false), [], text);
});

test("the help is on the word at the caret, or on the call round it", () => {
  const usage = (text) => helper.helpAt(text.replace("|", ""), text.indexOf("|"))?.usage;
  assert.equal(usage("a = cro|ss(b, c)"), "cross(a, b)");
  assert.equal(usage("arrow(p, (q + |r))"), "arrow(from, to, …)");
  assert.match(usage('cube(cu|ll: "back")'), /"none" \| "back" \| "front"/);
  assert.equal(usage("scale = 2\nb = sca|le"), undefined);
});

test("texts, their values, named arguments and GLSL are told apart", () => {
  assert.deepEqual(styles('text(p, "// {{pi 2}}", colour: c ? red : to) // "'), [
    ...["keyword text", 'string "// {{', "number pi", "number 2", 'string }}"'],
    ...["propertyName colour", "number red", 'comment // "'],
  ]);
  assert.deepEqual(styles('for i from 1 to n {\nshader(vertex: """\nfloat red;\n""")'), [
    ...["keyword for", "keyword from", "number 1", "keyword to", "keyword shader"],
    ...["propertyName vertex", 'string """', "typeName float", 'string """'],
  ]);
});

test("nothing fails on a text that is cut off anywhere", () => {
  const text = '}) f(α) = {\n/* c */ text([1e-3], "\\"{{α 1}}😀\\", a: """\n#x /*\n""") = : }\n';
  for (let end = 0; end <= text.length; end++) {
    styles(text.slice(0, end));
    offered(text.slice(0, end));
    helper.helpAt(text, end);
  }
});
