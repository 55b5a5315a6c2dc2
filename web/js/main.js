// Starts the page.

import { built } from "./built.js";
import { refresh, showOpening, startRuntime } from "./calculator.js";
import { listenToControls } from "./controls.js";
import { byId } from "./dom.js";
import { setUpEmbedding, writeSnippet } from "./embed.js";
import { listenToInput } from "./input.js";
import { preferredLanguage, useLanguage } from "./language.js";
import { showsExample } from "./source.js";
import { state } from "./state.js";
import { listenToAnswers } from "./table.js";

startRuntime();
setUpEmbedding();
listenToControls();
listenToInput();
listenToAnswers();
const openingSource = showsExample() ? state.source : null;
byId("offline", HTMLElement).hidden = !built.assets;

/** @param {string} code */
function speak(code) {
  useLanguage(code);
  writeSnippet();
  const { options, changes } = state.choices;
  const untouched = !changes.length && !Object.keys(options).length;
  if (state.source === openingSource && untouched) showOpening();
  refresh();
}

const languages = byId("language", HTMLSelectElement);
languages.addEventListener("change", () => speak(languages.value));
speak(preferredLanguage());
