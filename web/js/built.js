// What the build worked out and left in the page.

import { byId } from "./dom.js";

/**
 * @typedef {object} View What `page.py` answers.
 * @property {Record<string, import("./dom.js").Tree[]>} regions
 * @property {{message: string, unfinished: boolean} | null} error
 * @property {string} announcement
 * @property {object} options The options, with the changes applied.
 * @property {string[]} reveal The ids of panels to open.
 * @property {string} [text] The text that an edit of the grid comes to.
 */

/**
 * @typedef {object} Built
 * @property {Record<string, {texts: string[], opening: View, blank: View}>} languages
 * @property {Record<string, {text: string, options: Record<string, unknown>}>} examples
 * @property {Record<string, string> | null} assets Addresses, or null where they are inlined.
 * @property {string[]} open The sections that start open.
 * @property {number} largestInput In bytes.
 * @property {string} worker The worker's source.
 */

/** @type {Built} */
export const built = JSON.parse(byId("built", HTMLScriptElement).text);
