/**
 * Decides whether the GLSL of the text in the editor may run without asking the reader.
 *
 * A text from elsewhere is not trusted even if it has no GLSL that would run, because a small edit
 * can bring a shader out of a comment. Its edits are not trusted either, until the reader agrees.
 * Undo and Redo can bring any of these texts back later, so they are all remembered.
 */

/**
 * Returns the FNV-1a hash of a text. It skips line ends, because the editor changes their form.
 * Two texts with the same hash can only cause a needless question.
 * @param {string} text
 */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (const character of text.replace(/[\r\n]/g, ""))
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return hash;
}

export class Consent {
  /** Whether the text in the editor is trusted. */
  isGiven = true;
  /** The hashes of the untrusted texts that the editor has held. @type {Set<number>} */
  #untrusted = new Set();
  /** The texts that the reader has agreed to. @type {Set<string>} */
  #agreed = new Set();

  /**
   * Notes that a file has replaced the text in the editor.
   * @param {string} text
   * @param {boolean} isTrusted
   */
  noteFile(text, isTrusted) {
    this.isGiven = isTrusted;
    if (!isTrusted) this.#untrusted.add(hashOf(text));
  }

  /** Notes the text after an edit, which may also be Undo or Redo. @param {string} text */
  noteEdit(text) {
    const staysTrusted = this.isGiven && !this.#untrusted.has(hashOf(text));
    this.noteFile(text, staysTrusted || this.#agreed.has(text));
  }

  /**
   * Notes that the reader agrees to the figure that is shown. The editor holds another text if
   * that one has a mistake, and the agreement does not apply to it.
   * @param {string} shown
   * @param {string} inEditor
   */
  agree(shown, inEditor) {
    this.#agreed.add(shown);
    this.noteEdit(inEditor);
  }
}
