// The tabs below the result. Python draws only the one that is chosen.

import { refresh } from "./calculator.js";
import { byId } from "./dom.js";
import { state } from "./state.js";

/**
 * @param {string} name
 * @param {Element} control The tab itself, or a button that leads to it from further up.
 */
export async function showTab(name, control) {
  state.tab = name;
  await refresh();
  if (control.matches("[role=tab]")) return;
  document.getElementById(`tab-${name}`)?.focus({ preventScroll: true });
  byId("sections", HTMLElement).scrollIntoView();
}

export function listenToTabs() {
  byId("sections", HTMLElement).addEventListener("keydown", (event) => {
    const tabs = [...document.querySelectorAll("[role=tab]")];
    const at = event.target instanceof Element ? tabs.indexOf(event.target) : -1;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const next = at < 0 || to === undefined ? null : tabs.at(to % tabs.length);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
    next.click();
  });
}
