// Copies as both text and HTML, so that a table stays a table in a word processor.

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
  const elements = [...(button.closest("div")?.querySelectorAll(selector) ?? [])];
  const [first] = elements;
  if (!first) return;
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
}
