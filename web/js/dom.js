// Draws the trees that Python sends. Text only ever becomes a text node.

/** @typedef {[string, Record<string, string | number | null>, Tree[]]} Branch */
/** @typedef {string | Branch} Tree */

/** @type {Record<string, string>} */
const NAMESPACES = {
  svg: "http://www.w3.org/2000/svg",
  math: "http://www.w3.org/1998/Math/MathML",
};

/** @type {EventTarget | null} */
let typedIn = null;

/** From now on, the next view may overwrite the field that has the focus. */
export function endTyping() {
  typedIn = null;
}

addEventListener(
  "input",
  ({ target }) => {
    typedIn = target;
  },
  { capture: true },
);
addEventListener("focusout", endTyping);

/** @param {EventTarget | null} target */
export function isBeingTyped(target) {
  return target === typedIn && target instanceof HTMLInputElement && target.type !== "checkbox";
}

/**
 * The element with this id, which the page is built to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return element;
}

/**
 * Show the one element whose `data-<group>` is `name`, and hide the rest of the group.
 * @param {string} group
 * @param {string | null} name
 */
export function showOnly(group, name) {
  for (const element of document.querySelectorAll(`[data-${group}]`)) {
    element.toggleAttribute("hidden", element.getAttribute(`data-${group}`) !== name);
  }
}

/**
 * Make the children match the trees. Nodes are kept where they can be, and with them the
 * focus, the scroll position and whatever is being typed.
 * @param {Element} parent
 * @param {Tree[]} trees
 */
export function patch(parent, trees) {
  trees.forEach((tree, at) => {
    const old = parent.childNodes[at];
    const node = old && fits(old, tree) ? old : create(parent, tree);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    update(node, tree, node !== old);
  });
  while (parent.childNodes.length > trees.length) parent.lastChild?.remove();
}

/**
 * @param {Node} node
 * @param {Tree} tree
 */
function fits(node, tree) {
  if (typeof tree === "string") return node instanceof Text;
  if (!(node instanceof Element) || node.localName !== tree[0]) return false;
  // A field that now belongs to another variable must not keep what was typed for the last.
  const sameOwner = node.getAttribute("data-key") === (tree[1]["data-key"] ?? null);
  return sameOwner && node.id === (tree[1].id ?? "");
}

/**
 * @param {Element} parent
 * @param {Tree} tree
 */
function create(parent, tree) {
  if (typeof tree === "string") return new Text(tree);
  return document.createElementNS(NAMESPACES[tree[0]] ?? parent.namespaceURI, tree[0]);
}

/**
 * @param {Node} node
 * @param {Tree} tree
 * @param {boolean} isNew
 */
function update(node, tree, isNew) {
  if (typeof tree === "string") {
    if (node.nodeValue !== tree) node.nodeValue = tree;
    return;
  }
  if (!(node instanceof Element)) return;
  const [, attributes, children] = tree;
  for (const name of new Set([...node.getAttributeNames(), ...Object.keys(attributes)])) {
    // Once a disclosure exists, only the user opens or closes it.
    if (name === "xmlns" || (name === "open" && !isNew)) continue;
    const value = attributes[name] ?? null;
    if (value === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  patch(node, children);
  if (node instanceof HTMLInputElement && node.matches("[type=checkbox][data-option]")) {
    node.checked = attributes.checked != null;
  }
  if (attributes.value == null) return;
  const isField = node instanceof HTMLInputElement || node instanceof HTMLSelectElement;
  const value = String(attributes.value);
  if (isField && !isBeingTyped(node) && node.value !== value) node.value = value;
}
