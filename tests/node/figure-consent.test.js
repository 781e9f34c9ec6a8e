// Tests which texts in a figure's editor may run their GLSL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Consent } from "../../web/scenes/figure/consent.js";

function trustedAfter(consent, ...edits) {
  return edits.map((text) => {
    consent.noteEdit(text);
    return consent.isGiven;
  });
}

test("edits of a text from elsewhere are not trusted until the reader agrees", () => {
  const consent = new Consent();
  consent.noteFile("// a", false);
  assert.deepEqual(trustedAfter(consent, "/ a", "a"), [false, false]);
  consent.agree("a", "a");
  assert.deepEqual(trustedAfter(consent, "ab", "a", "/ a", "a"), [true, true, false, true]);
});

test("Undo does not make an earlier text trusted, whatever its line ends", () => {
  for (const isOwn of [true, false]) {
    const consent = new Consent();
    consent.noteFile("a\r\n", false);
    consent.noteFile("b", isOwn);
    if (!isOwn) consent.agree("b", "b");
    assert.deepEqual(trustedAfter(consent, "bc", "b", "a\n", "ax"), [true, true, false, false]);
  }
});

test("agreeing to the figure that is shown does not cover another text in the editor", () => {
  const consent = new Consent();
  consent.noteFile("a with a mistake", false);
  consent.noteFile("b", false);
  consent.noteEdit("a with a mistake");
  consent.agree("b", "a with a mistake");
  assert.deepEqual(trustedAfter(consent, "a"), [false]);
});
