/**
 * Makes an element like a newer copy of itself, changing only what differs, so that focus, scrolling,
 * open menus and half-typed text survive. The inside of a [data-keep] element is left to its own script.
 * @param {Element} current
 * @param {Element} fresh
 */
export function morph(current, fresh) {
  if (current.hasAttribute('data-keep')) return;
  copyAttributes(current, fresh);
  let place = current.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const match = findMatch(place, wanted);
    if (!match) {
      current.insertBefore(wanted, place);
      continue;
    }
    removeBetween(place, match);
    place = match.nextSibling;
    if (match instanceof Element && wanted instanceof Element) morph(match, wanted);
    else if (match.nodeValue !== wanted.nodeValue) match.nodeValue = wanted.nodeValue;
  }
  removeBetween(place, null);
}

/**
 * @param {Element} current
 * @param {Element} fresh
 */
function copyAttributes(current, fresh) {
  for (const name of new Set([...current.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === 'open' || value === current.getAttribute(name)) continue;
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
  }
}

/**
 * What makes two nodes the same thing. A form is known by where it posts, so that a button is never
 * turned into another under the pointer.
 * @param {Node} node
 */
function identity(node) {
  return node instanceof Element ? (node.getAttribute('id') ?? node.getAttribute('action') ?? '') : '';
}

/**
 * The node to reuse: the next one if it is of the same kind, or a later one with the same identity.
 * @param {ChildNode | null} place
 * @param {Node} wanted
 */
function findMatch(place, wanted) {
  for (let node = place; node; node = node.nextSibling) {
    if (node.nodeName === wanted.nodeName && identity(node) === identity(wanted)) return node;
    if (identity(wanted) === '') break;
  }
  return null;
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} end the first node to keep
 */
function removeBetween(first, end) {
  for (let node = first; node && node !== end; ) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}
