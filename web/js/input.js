// The ways in which data arrives: typing, pasting, the grid, files and examples.

import { built } from "./built.js";
import { cancel, refresh } from "./calculator.js";
import { byId, showOnly } from "./dom.js";
import { toast } from "./screen.js";
import { state } from "./state.js";

// A text area freezes on much more than this, so a longer paste is held like a file.
const LONGEST_PASTE = 200_000;

const data = byId("data", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);
const grid = byId("grid", HTMLElement);
const examples = byId("examples", HTMLSelectElement);
let showsExample = data.value === data.defaultValue;
/** The user's own input, while files or an example stand in its place. @type {Kept | null} */
let setAside = null;

/** @typedef {Pick<typeof state, "source" | "options"> & {text: string}} Kept */

/**
 * @param {import("./state.js").Source} source
 * @param {Record<string, unknown>} [options] Given for new data, to which the old ones do not apply.
 * @param {"keystroke" | "example"} [way] How the data came.
 */
function use(source, options, way) {
  state.source = source;
  state.byKeystroke = way === "keystroke";
  state.options = options ? structuredClone(options) : state.options;
  delete state.options.cell;
  showsExample = way === "example";
  if (!showsExample && !("files" in source)) setAside = null;
  showSource();
  refresh();
}

function showSource() {
  const names = "files" in state.source ? state.source.files.map((file) => file.name) : null;
  const kind = names ? (names[0] ? "files" : "paste") : showsExample && setAside ? "example" : null;
  byId("opened", HTMLElement).hidden = kind === null;
  document.querySelector("[data-opened=files]")?.replaceChildren(names?.join(", ") ?? "");
  showOnly("opened", kind);
  // The menu names its example only while it has the focus, so that arrow keys can walk it.
  if (document.activeElement !== examples) examples.value = "";
}

/** @param {File[]} files */
function useFiles(files) {
  if (!files.length) return;
  if (!("files" in state.source) && !showsExample) setAside = { ...state, text: data.value };
  data.value = "";
  use({ files }, {});
}

/** @param {string} name */
export function useExample(name) {
  const example = built.examples[name];
  if (!example) return;
  const hasOwnData = !showsExample && (data.value.trim() || "files" in state.source);
  if (hasOwnData) setAside = { ...state, text: data.value };
  data.value = example.text;
  data.scrollTo(0, 0);
  use({ text: data.value }, example.options, "example");
}

function restoreSetAside() {
  const { source, options, text } = setAside ?? { source: { text: "" }, options: {}, text: "" };
  setAside = null;
  data.value = text;
  data.focus();
  use(source, options);
}

/** @param {number} [resize] */
export function useGrid(resize) {
  const rows = [...grid.querySelectorAll("tbody tr")];
  const cells = rows.map((row) => [...row.querySelectorAll("input")].map((cell) => cell.value));
  use({ grid: cells, resize }, cells.length ? undefined : {}, "keystroke");
}

function listenToText() {
  let selected = 0;
  let length = 0;
  data.addEventListener("beforeinput", () => {
    selected = data.selectionEnd - data.selectionStart;
    length = data.value.length;
  });
  data.addEventListener("input", () => {
    const single = selected + Math.abs(data.value.length - length) === 1;
    use(
      { text: data.value },
      selected === length ? {} : undefined,
      single ? "keystroke" : undefined,
    );
  });
  data.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    // A spreadsheet copies a picture of the cells as well as their text.
    if (text.length > LONGEST_PASTE || (files.length && !/[\t\n]/.test(text.trim()))) {
      event.preventDefault();
      useFiles(text.length > LONGEST_PASTE ? [new File([text], "")] : files);
    } else if (showsExample) {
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
  byId("close-opened", HTMLElement).addEventListener("click", restoreSetAside);
  byId("cancel", HTMLElement).addEventListener("click", () => {
    cancel();
    if (!("files" in state.source)) return;
    restoreSetAside();
    toast("cancelled");
  });
}

/** Returns whether the text area still holds the opening example. */
export function listenToInput() {
  state.source = { text: data.value };
  listenToText();
  listenToFiles();
  grid.addEventListener("input", () => useGrid());
  examples.addEventListener("change", () => useExample(examples.value));
  examples.addEventListener("blur", showSource);
  const gridSwitch = byId("grid-switch", HTMLElement);
  gridSwitch.addEventListener("click", () => {
    grid.hidden = state.open.delete("grid");
    if (!grid.hidden) state.open.add("grid");
    gridSwitch.setAttribute("aria-expanded", String(!grid.hidden));
    refresh();
  });
  return showsExample;
}
