// Changes the data that is analysed. Whatever is put in place of the user's own data, that data
// is set aside, and can be brought back.

import { built } from "./built.js";
import { refresh } from "./calculator.js";
import { byId } from "./dom.js";
import { showText } from "./screen.js";
import { freshChoices, state } from "./state.js";
import { placeTable } from "./table.js";

/** @typedef {Pick<typeof state, "source" | "choices"> & {text: string}} Kept */

const data = byId("data", HTMLTextAreaElement);
const examples = byId("examples", HTMLSelectElement);
/** The latest comes last. @type {Kept[]} */
const setAside = [];
let isExample = data.value === data.defaultValue;

state.source = { text: data.value };

export const showsExample = () => isExample;

/**
 * @param {import("./state.js").Source} source
 * @param {import("./state.js").Choices} [choices] For new data, to which the old ones do not apply.
 * @param {"keystroke" | "example"} [way] How the data came.
 */
export function use(source, choices, way) {
  state.source = source;
  state.byKeystroke = way === "keystroke";
  state.choices = choices ?? state.choices;
  // A cell's position means nothing in other data.
  state.choices.changes.push({ cell: null });
  isExample = way === "example";
  showSource();
  refresh();
}

export function showSource() {
  const names = openFiles().map((file) => file.name);
  placeTable(names.length > 0);
  byId("opened", HTMLElement).hidden = !names.length;
  byId("file-names", HTMLElement).textContent = names.join(", ");
  byId("long-paste", HTMLElement).hidden = names[0] !== "";
  byId("set-aside", HTMLElement).hidden = names.length > 0 || !setAside.length;
  // The menu names its example only while it has the focus, so that arrow keys can walk it.
  if (document.activeElement !== examples) examples.value = "";
}

export const openFiles = () => ("files" in state.source ? state.source.files : []);

/** @returns {Kept[]} What is on show, if it is the user's own. */
function own() {
  const text = openFiles().length ? "" : data.value;
  return openFiles().length || (text.trim() && !isExample) ? [{ ...state, text }] : [];
}

export function setOwnAside() {
  setAside.push(...own());
}

/**
 * @param {File[]} files
 * @param {boolean} [adding] Whether they join the open files, whose choices then stay.
 */
export function useFiles(files, adding = false) {
  if (!files.length) return;
  if (!openFiles().length) setOwnAside();
  showText("");
  if (adding) use({ files: [...openFiles(), ...files] });
  else use({ files }, freshChoices());
}

/** @param {string} name */
export function useExample(name) {
  const example = built.examples[name];
  if (!example) return;
  setOwnAside();
  showText(example.text);
  use({ text: example.text }, freshChoices(example.options), "example");
}

/** Close the files, or the text that was put in, and return to what came before. */
export function bringBack() {
  const { source, choices, text } = setAside.pop() ?? {
    source: { text: "" },
    choices: freshChoices(),
    text: "",
  };
  if (!openFiles().length) setAside.unshift(...own());
  showText(text);
  data.focus();
  use(source, choices);
}
