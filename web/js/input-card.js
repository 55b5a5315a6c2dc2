// Shows the present step in the input card: its text or its files, and whether it can be undone.

import { byId, patch } from "./dom.js";
import { filesOf, state } from "./state.js";
import { placeTable } from "./table.js";

const data = byId("data", HTMLTextAreaElement);
const examples = byId("examples", HTMLSelectElement);

export function showInput() {
  const { source } = state.step;
  const files = filesOf(source);
  showText("text" in source ? source.text : "");
  placeTable(files.length > 0);
  byId("opened", HTMLElement).hidden = !files.length;
  patch(byId("file-names", HTMLElement), files.map(fileItem));
  byId("history", HTMLElement).hidden = !state.past.length && !state.undone.length;
  byId("undo", HTMLElement).setAttribute("aria-disabled", String(!state.past.length));
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(!state.undone.length));
  // The menu names its example only while it has the focus, so that arrow keys can walk it.
  if (document.activeElement !== examples || !state.step.example) examples.value = "";
}

/**
 * Say why a file was not opened. With null, stop saying so.
 * @param {string | null} reason
 */
export function showRefusal(reason) {
  byId("refusal", HTMLElement).hidden = reason === null;
  byId("refusal-reason", HTMLElement).textContent = reason;
}

/**
 * The caret goes to the end of what changed, as it does when an editor undoes something.
 * @param {string} text
 */
function showText(text) {
  const old = data.value;
  if (old === text) return;
  data.value = text;
  if (document.activeElement !== data) return;
  let same = 0;
  while (same < text.length && old.at(-1 - same) === text.at(-1 - same)) same++;
  data.setSelectionRange(text.length - same, text.length - same);
}

/**
 * @param {File} file
 * @param {number} at
 * @returns {import("./dom.js").Tree}
 */
function fileItem(file, at) {
  const name = file.name || byId("long-paste", HTMLElement).textContent;
  const label = `${byId("close-word", HTMLElement).textContent} ${name}`;
  const button = { type: "button", "data-close": at, "aria-label": label };
  return ["li", { class: "chip" }, [name, ["button", button, ["×"]]]];
}
