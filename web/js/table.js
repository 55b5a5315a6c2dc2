// Where the table of data stands, what of it is in view, and the answer that is shown on it.

import { byId, showOnly } from "./dom.js";

const reading = byId("reading", HTMLElement);
/** Tables that have been scrolled into place once, and are now the user's to scroll. */
const placed = new WeakSet();

/**
 * Files have no text to show, so their table takes its place. Pasted text keeps the result beside it.
 * @param {boolean} forFiles
 */
export function placeTable(forFiles) {
  document.body.classList.toggle("with-files", forFiles);
  const home = byId("input", HTMLElement);
  if (forFiles === home.contains(reading)) return;
  if (forFiles) home.append(reading);
  else byId("output", HTMLElement).after(reading);
}

/** Bring the leading column of each new table into view, with some of what comes before it. */
export function scrollToLead() {
  for (const lead of reading.querySelectorAll("[data-lead]")) {
    const box = lead.closest(".scrolls");
    if (!(lead instanceof HTMLElement) || !box?.clientWidth || placed.has(box)) continue;
    placed.add(box);
    const { offsetLeft } = lead;
    if (offsetLeft > box.clientWidth * 0.7) box.scrollLeft = offsetLeft - box.clientWidth * 0.2;
  }
}

/** @param {EventTarget | null} target */
function preview(target) {
  const answer = target instanceof Element ? target.closest("[data-shows]") : null;
  showOnly("preview", answer?.getAttribute("data-shows") ?? null);
  if (answer) scrollToLead();
}

export function listenToAnswers() {
  for (const type of ["pointerover", "focusin"]) {
    addEventListener(type, ({ target }) => preview(target));
  }
  addEventListener("focusout", () => preview(null));
  addEventListener("keydown", ({ key }) => key === "Escape" && preview(null));
}
