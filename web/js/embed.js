// The iframe snippet, and this page's behaviour inside such a frame.

import { byId } from "./dom.js";

const SANDBOX = "allow-scripts allow-same-origin allow-downloads allow-modals allow-popups";
const FIT_HEIGHT = `(frame => addEventListener("message", event => {
  if (event.source === frame.contentWindow && event.data?.kappaHeight > 0)
    frame.style.height = Number(event.data.kappaHeight) + "px";
}))(document.currentScript.previousElementSibling);`;

// It starts with a host's name, which the path or the name of a file does not.
const BARE_ADDRESS = /^([\p{L}\d-]+\.)+(?!html?\b)[\p{L}\d]+(:\d+)?(\/|$)/iu;

const address = byId("embed-address", HTMLInputElement);
const isHosted = location.protocol.startsWith("http");

function publicAddress() {
  if (isHosted) return new URL(location.pathname, location.origin);
  const typed = address.value.trim();
  const withScheme = BARE_ADDRESS.test(typed) ? `https://${typed}` : typed;
  const isWeb = /^https?:\/\/[^/]/i.test(withScheme) && URL.canParse(withScheme);
  return isWeb ? new URL(withScheme) : null;
}

export function writeSnippet() {
  const fits = byId("embed-fit", HTMLInputElement).checked;
  const lang = byId("embed-language", HTMLSelectElement).value;
  const query = new URLSearchParams({
    embed: "1",
    ...(lang && { lang }),
    ...(fits && { fit: "1" }),
  });
  const page = publicAddress();
  byId("not-public", HTMLElement).hidden = page !== null || !address.value.trim();
  byId("full-page", HTMLAnchorElement).search = `lang=${document.documentElement.lang}`;
  const source = `${page ? page.origin + page.pathname : "https://YOUR-ADDRESS/"}?${query}`;
  // Written as text: a real iframe element is not needed, and its style would break the policy.
  const frame = [
    `<iframe src="${source}" title="${document.title}"`,
    `  sandbox="${SANDBOX}" allow="clipboard-write"`,
    `  style="width: 100%; height: 720px; border: 0"></iframe>`,
  ].join("\n");
  const script = fits ? `\n<script>\n${FIT_HEIGHT}\n</${"script"}>` : "";
  byId("embed-code", HTMLTextAreaElement).value = frame + script;
}

/** Returns whether this is the compact view. */
export function setUpEmbedding() {
  byId("address-field", HTMLElement).hidden = isHosted;
  byId("share", HTMLElement).addEventListener("input", writeSnippet);
  const query = new URLSearchParams(location.search);
  if (query.get("fit") === "1" && parent !== window) {
    // The host page learns the height, and nothing else.
    new ResizeObserver(() => {
      parent.postMessage(
        { kappaHeight: Math.ceil(document.body.getBoundingClientRect().height) },
        "*",
      );
    }).observe(document.body);
  }
  return document.documentElement.classList.toggle("embedded", query.get("embed") === "1");
}
