// Everything that the user has given or chosen. It lives only as long as the page.

import { built } from "./built.js";

/** @typedef {{text: string} | {grid: string[][], resize?: number} | {files: File[]}} Source */

/**
 * @typedef {object} Choices What the user has chosen for one input.
 * @property {object} options As Python last gave them. This script never looks inside.
 * @property {object[]} changes What the controls have sent since, which Python will apply.
 */

/**
 * @param {object} [options]
 * @returns {Choices}
 */
export const freshChoices = (options = {}) => ({ options, changes: [] });

export const state = {
  /** @type {Source} */
  source: { text: "" },
  choices: freshChoices(),
  /** Whether the source last changed by a single character. */
  byKeystroke: false,
  open: new Set(built.open),
  lang: "en",
};
