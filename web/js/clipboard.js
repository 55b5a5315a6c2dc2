// Copies as both text and HTML, so that a table stays a table in a word processor.

import { patch } from "./dom.js";
import { toast } from "./screen.js";

/** @param {Element} element */
function plainText(element) {
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (!(element instanceof HTMLTableElement)) return element.textContent;
  return [...element.rows]
    .map((row) => [...row.cells].map((cell) => cell.textContent).join("\t"))
    .join("\n");
}

/**
 * Copy what matches the selector, nearest to the button.
 * @param {string} selector
 * @param {Element} button
 */
export function copy(selector, button) {
  copyElements([...(button.closest("div")?.querySelectorAll(selector) ?? [])], button);
}

/**
 * Copy something that is not on show, such as a table without its controls.
 * @param {import("./dom.js").Tree} tree
 * @param {Element} button
 */
export function copyTree(tree, button) {
  const holder = document.createElement("div");
  holder.className = "scrolls";
  patch(holder, [tree]);
  button.closest("section")?.append(holder);
  // Where copying is blocked, it stays until the next view, for the user to copy.
  if (copyElements([...holder.children], button)) holder.remove();
}

/**
 * Returns whether the browser allowed it.
 * @param {Element[]} elements
 * @param {Element} button
 */
function copyElements(elements, button) {
  const [first] = elements;
  if (!first) return false;
  /** @type {Record<string, string>} */
  const formats = { "text/plain": elements.map(plainText).join("\n\n") };
  if (!(first instanceof HTMLTextAreaElement)) {
    formats["text/html"] = elements.map((element) => element.outerHTML).join("");
  }
  if (first instanceof HTMLTextAreaElement) first.select();
  else
    getSelection()?.setBaseAndExtent(
      first,
      0,
      elements.at(-1) ?? first,
      elements.at(-1)?.childNodes.length ?? 0,
    );

  // The copy command needs no permission, and works on plain http and in a sandboxed frame.
  let copied = false;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    for (const [type, content] of Object.entries(formats))
      event.clipboardData?.setData(type, content);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (copied) {
    getSelection()?.removeAllRanges();
    if (button instanceof HTMLElement) button.focus();
  }
  toast(copied ? "copied" : "blocked");
  return copied;
}
