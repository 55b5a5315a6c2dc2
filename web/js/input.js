// The ways in which data arrives: typing, pasting, the grid, files and examples.

import { cancel, refresh } from "./calculator.js";
import { byId } from "./dom.js";
import { showStatus, toast } from "./screen.js";
import {
  bringBack,
  openFiles,
  setOwnAside,
  showSource,
  showsExample,
  use,
  useExample,
  useFiles,
} from "./source.js";
import { freshChoices, state } from "./state.js";

// A text area freezes on much more than this, so a longer paste is held like a file.
const LONGEST_PASTE = 200_000;

const data = byId("data", HTMLTextAreaElement);
const grid = byId("grid", HTMLElement);

/** @param {number} [resize] */
export function useGrid(resize) {
  const rows = [...grid.querySelectorAll("tbody tr")];
  const cells = rows.map((row) => [...row.querySelectorAll("input")].map((cell) => cell.value));
  if (!cells.length) setOwnAside();
  use({ grid: cells, resize }, cells.length ? undefined : freshChoices(), "keystroke");
}

function listenToText() {
  let selected = 0;
  let before = "";
  // Options go when all the text is replaced, and return if that is undone.
  let replaced = { text: "", choices: freshChoices() };
  data.addEventListener("beforeinput", () => {
    selected = data.selectionEnd - data.selectionStart;
    before = data.value;
  });
  data.addEventListener("input", (event) => {
    const text = data.value;
    const undoing = event instanceof InputEvent && event.inputType === "historyUndo";
    const isNew = selected === before.length && !undoing;
    if (openFiles().length) setOwnAside();
    if (isNew && before) replaced = { text: before, choices: state.choices };
    const restored = undoing && text === replaced.text ? replaced.choices : undefined;
    const single = selected + Math.abs(text.length - before.length) === 1;
    use({ text }, isNew ? freshChoices() : restored, single ? "keystroke" : undefined);
  });
  data.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    // A spreadsheet copies a picture of the cells as well as their text.
    if (text.length > LONGEST_PASTE || (files.length && !/[\t\n]/.test(text.trim()))) {
      event.preventDefault();
      useFiles(text.length > LONGEST_PASTE ? [new File([text], "")] : files);
    } else if (showsExample()) {
      // No one means to add their data to the example.
      data.select();
    }
  });
}

function listenToFiles() {
  const picker = byId("file", HTMLInputElement);
  let adding = false;
  picker.addEventListener("click", () => {
    adding = false;
  });
  byId("add-files", HTMLElement).addEventListener("click", () => {
    picker.click();
    adding = true;
  });
  picker.addEventListener("change", () => {
    useFiles([...(picker.files ?? [])], adding);
    picker.value = "";
    adding = false;
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") useFiles([...event.dataTransfer.files]);
    });
  }
}

function onCancel() {
  const hasView = cancel();
  if (!hasView && !openFiles().length) return showStatus("cancelled");
  if (!hasView) bringBack();
  toast("cancelled");
}

export function listenToInput() {
  listenToText();
  listenToFiles();
  for (const id of ["close-files", "bring-back"])
    byId(id, HTMLElement).addEventListener("click", bringBack);
  byId("cancel", HTMLElement).addEventListener("click", onCancel);
  const examples = byId("examples", HTMLSelectElement);
  examples.addEventListener("change", () => useExample(examples.value));
  examples.addEventListener("blur", showSource);
  grid.addEventListener("input", () => useGrid());
  const gridSwitch = byId("grid-switch", HTMLElement);
  gridSwitch.addEventListener("click", () => {
    grid.hidden = state.open.delete("grid");
    if (!grid.hidden) state.open.add("grid");
    gridSwitch.setAttribute("aria-expanded", String(!grid.hidden));
    refresh();
  });
}
