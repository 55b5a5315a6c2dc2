// The grid of counts. Python resizes it, fills it from a paste, and writes the text from it.

import { refresh } from "./calculator.js";
import { byId, endTyping } from "./dom.js";
import { use } from "./source.js";
import { state } from "./state.js";

const grid = byId("grid", HTMLElement);

const fields = () =>
  [...grid.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("input")]);

/**
 * @param {Omit<import("./state.js").Grid, "cells">} edit
 * @param {string} [run]
 */
export function useGrid(edit, run) {
  const cells = fields().map((row) => row.map((field) => field.value));
  const text = byId("data", HTMLTextAreaElement).value;
  use({ text, grid: { cells, ...edit } }, { isNew: !cells.length, run });
}

export function listenToGrid() {
  grid.addEventListener("input", ({ target }) => {
    if (target instanceof Element) useGrid({}, target.id);
  });
  grid.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const { target } = event;
    if (!(target instanceof HTMLInputElement) || !/[\t\n\r]/.test(text.trim())) return;
    event.preventDefault();
    endTyping();
    const row = fields().findIndex((cells) => cells.includes(target));
    useGrid({ paste: { row, column: fields()[row]?.indexOf(target) ?? 0, text } });
  });
  const gridSwitch = byId("grid-switch", HTMLElement);
  gridSwitch.addEventListener("click", () => {
    grid.hidden = state.open.delete("grid");
    if (!grid.hidden) state.open.add("grid");
    gridSwitch.setAttribute("aria-expanded", String(!grid.hidden));
    refresh();
  });
}
