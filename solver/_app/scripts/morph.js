/* exported morph */

/**
 * Give `old` the children of `fresh`, changing only what differs. So the focus, what is being
 * typed and a finger on a button all outlast it. An element with an id pairs only with that id.
 * @param {Node} old @param {Node} fresh
 */
function morph(old, fresh) {
  /** @param {Node} node */
  const kind = (node) => `${node.nodeName} ${node instanceof Element ? node.id : ""}`;
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((each) => kind(each) === kind(node));
    if (at < 0) return node;
    const [twin] = spare.splice(at, 1);
    if (twin instanceof Element && node instanceof Element) {
      copyAttributes(twin, node);
      if (!(twin instanceof HTMLTextAreaElement)) morph(twin, node);
    } else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
    return twin;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, at) => {
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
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
