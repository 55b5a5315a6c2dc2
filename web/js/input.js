// The ways in which data arrives: typing, pasting, the grid, files and examples.

import { built } from "./built.js";
import { cancel, refresh } from "./calculator.js";
import { byId } from "./dom.js";
import { state } from "./state.js";

// A text area freezes on much more than this, so a longer paste is held like a file.
const LONGEST_PASTE = 200_000;

const data = byId("data", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);
const grid = byId("grid", HTMLElement);
let showsOpeningExample = data.value === data.defaultValue;

/**
 * @param {import("./state.js").Source} source
 * @param {Record<string, unknown>} [options] Given for new data, to which the old ones do not apply.
 */
function use(source, options) {
  state.source = source;
  state.options = options ? structuredClone(options) : state.options;
  delete state.options.cell;
  showsOpeningExample = false;
  showSource();
  refresh();
}

function showSource() {
  const files = "files" in state.source ? state.source.files : null;
  byId("opened", HTMLElement).hidden = !files;
  byId("file-names", HTMLElement).textContent = files?.map((file) => file.name).join(", ") ?? "";
  byId("long-paste", HTMLElement).hidden = files?.[0]?.name !== "";
}

/** What was typed before the files came. It returns when they are closed. */
let setAside = "";

/** @param {File[]} files */
function useFiles(files) {
  if (!files.length) return;
  if (!("files" in state.source)) setAside = showsOpeningExample ? "" : data.value;
  data.value = "";
  use({ files }, {});
}

/** @param {string} name */
export function useExample(name) {
  const example = built.examples[name];
  if (!example) return;
  data.value = example.text;
  use({ text: data.value }, example.options);
}

/** @param {number} [resize] */
export function useGrid(resize) {
  const rows = [...grid.querySelectorAll("tbody tr")];
  const cells = rows.map((row) => [...row.querySelectorAll("input")].map((cell) => cell.value));
  use({ grid: cells, resize }, cells.length ? undefined : {});
}

function listenToText() {
  let replacesAll = false;
  data.addEventListener("beforeinput", () => {
    replacesAll = data.selectionEnd - data.selectionStart === data.value.length;
  });
  data.addEventListener("input", () => use({ text: data.value }, replacesAll ? {} : undefined));
  data.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    // A spreadsheet copies a picture of the cells as well as their text.
    if (text.length > LONGEST_PASTE || (files.length && !/[\t\n]/.test(text.trim()))) {
      event.preventDefault();
      useFiles(text.length > LONGEST_PASTE ? [new File([text], "")] : files);
    } else if (showsOpeningExample) {
      // No one means to add their data to the example.
      data.select();
    }
  });
}

function listenToFiles() {
  picker.addEventListener("change", () => {
    useFiles([...(picker.files ?? [])]);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") useFiles([...event.dataTransfer.files]);
    });
  }
  byId("close-files", HTMLElement).addEventListener("click", () => {
    data.value = setAside;
    data.focus();
    use({ text: data.value }, {});
  });
  byId("cancel", HTMLElement).addEventListener("click", () => {
    if ("files" in state.source) data.value = setAside;
    state.source = { text: data.value };
    state.options = {};
    showSource();
    cancel();
    data.focus();
  });
}

/** Returns whether the text area still holds the opening example. */
export function listenToInput() {
  state.source = { text: data.value };
  listenToText();
  listenToFiles();
  grid.addEventListener("input", () => useGrid());
  const examples = byId("examples", HTMLSelectElement);
  examples.addEventListener("change", () => useExample(examples.value));
  // The menu names its example only while it has the focus, so that arrow keys can walk it.
  examples.addEventListener("blur", () => {
    examples.value = "";
  });
  const gridSwitch = byId("grid-switch", HTMLElement);
  gridSwitch.addEventListener("click", () => {
    grid.hidden = state.open.delete("grid");
    if (!grid.hidden) state.open.add("grid");
    gridSwitch.setAttribute("aria-expanded", String(!grid.hidden));
    refresh();
  });
  return showsOpeningExample;
}
