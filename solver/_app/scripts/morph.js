/* exported morph */

/**
 * Give `old` the children of `fresh`, changing only what differs. So the focus, what is being
 * typed and a finger on a button all outlast it. An element with an id pairs only with that id.
 * @param {Node} old @param {Node} fresh
 */
function morph(old, fresh) {
  const ids = new Set([...fresh.childNodes].map(idOf).filter(Boolean));
  let at = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    const twin = twinOf(node, at, ids);
    if (!twin) {
      old.insertBefore(node, at);
      continue;
    }
    removeUpTo(at, twin);
    at = twin.nextSibling;
    if (twin instanceof Element && node instanceof Element) {
      copyAttributes(twin, node);
      if (!(twin instanceof HTMLTextAreaElement)) morph(twin, node);
    } else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  }
  removeUpTo(at, null);
}

/**
 * The next like it, from `at` on. Nothing is moved, so what lies before the twin is removed; only
 * an id is a good enough reason to remove an element that has one of the wanted `ids`.
 * @param {Node} node @param {ChildNode | null} at @param {Set<string>} ids
 */
function twinOf(node, at, ids) {
  for (; at; at = at.nextSibling) {
    if (at.nodeName === node.nodeName && idOf(at) === idOf(node)) return at;
    if (!(node instanceof Element) || (!node.id && ids.has(idOf(at)))) break;
  }
  return null;
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.id : "";
}

/** @param {ChildNode | null} node @param {Node | null} end */
function removeUpTo(node, end) {
  while (node && node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

/** What the user has unfolded stays so. @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    // These attributes are only defaults, once the user has touched the control.
    if (name === "checked" || name === "selected") Object.assign(old, { [name]: true });
  }
}
