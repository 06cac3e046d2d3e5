/**
 * Builds an element. Strings among the children are text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function create(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * The element that the page's template is known to hold.
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * Whether a key press belongs to a field or to the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  const inField = event.target instanceof Element && event.target.matches('input, select, textarea');
  return inField || event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  const log = find('#announcements');
  log.append(create('p', {}, text));
  if (log.childElementCount > 5) log.firstElementChild?.remove();
}
