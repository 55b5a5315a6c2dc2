// Undo and redo, by button, key or menu. The fields' own histories are not used for the data,
// since they know nothing of the settings, and would splice old edits into new text.

import { refresh } from "./calculator.js";
import { byId, endTyping, isBeingTyped } from "./dom.js";
import { state, travel } from "./state.js";

/** @param {boolean} back */
function go(back) {
  const { past, undone } = state;
  if (!(back ? travel(past, undone) : travel(undone, past))) return;
  endTyping();
  refresh();
}

/**
 * Typing that has not been sent yet is not in the history, so it is the field's to undo.
 * @param {EventTarget | null} target
 */
const isUnsent = (target) =>
  isBeingTyped(target) && target instanceof Element && !target.closest("#grid, #plan");

export function listenToUndo() {
  byId("undo", HTMLElement).addEventListener("click", () => go(true));
  byId("redo", HTMLElement).addEventListener("click", () => go(false));
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || isUnsent(event.target)) return;
    event.preventDefault();
    go(key === "z" && !event.shiftKey);
  });
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || isUnsent(event.target)) return;
    event.preventDefault();
    go(event.inputType === "historyUndo");
  });
}
