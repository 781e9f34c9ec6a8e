// Reads and writes the text of the code editor that a panel shows.

export const code = (page) => page.locator(".code-editor").getByRole("textbox");

// CodeMirror puts only the visible lines into the page, so this asks its view for the whole text.
export const codeText = (page) =>
  code(page).evaluate((element) => element.cmTile.root.view.state.doc.toString());

// Selects everything, and pastes a text over it.
export async function fillCode(page, text) {
  await code(page).press("Control+a");
  await code(page).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}
