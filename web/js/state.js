// Everything that the user has given or chosen. It lives only as long as the page.

import { built } from "./built.js";

/** @typedef {{text: string} | {grid: string[][], resize?: number} | {files: File[]}} Source */

export const state = {
  /** @type {Source} */
  source: { text: "" },
  /** @type {Record<string, unknown>} */
  options: {},
  /** Whether the source last changed by a single character. */
  byKeystroke: false,
  open: new Set(built.open),
  lang: "en",
};

/**
 * Null restores an option's default. Roles and merges add to those already chosen.
 * @param {Record<string, unknown>} changes
 */
export function changeOptions(changes) {
  // A cell's position means nothing once the categories may have changed.
  if (!("cell" in changes)) delete state.options.cell;
  // Roles belong to the layout and the sheet that they were chosen for.
  if ("layout" in changes || "sheet" in changes || "header_row" in changes)
    delete state.options.roles;
  for (const [name, value] of Object.entries(changes)) {
    const adds = value?.constructor === Object;
    if (value === null) delete state.options[name];
    else state.options[name] = adds ? { ...Object(state.options[name]), ...Object(value) } : value;
  }
}
