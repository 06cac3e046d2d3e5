// What the record and the free board share.

import { findAll, isTyping } from '../dom.js';

/**
 * Whether a click should act in this page, rather than open another tab.
 * @param {MouseEvent} event
 */
export function isPlainClick(event) {
  return event.button === 0 && !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey;
}

/** @param {Record<string, () => void>} actions by key */
export function onKeys(actions) {
  document.addEventListener('keydown', (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const pressesControl = event.key === ' ' && event.target instanceof Element && event.target.matches('button, summary');
    if (!action || pressesControl || isTyping(event)) return;
    event.preventDefault();
    action();
  });
}

/**
 * Points the links that take a position at the one shown.
 * @param {string} fen
 * @param {string} side the colour at the bottom
 */
export function pointLinksAt(fen, side) {
  for (const link of findAll('a[data-position]')) {
    const address = new URL(link.getAttribute('href') ?? '', location.href);
    address.searchParams.set('fen', fen);
    for (const name of ['side', 'colour']) {
      if (address.searchParams.has(name)) address.searchParams.set(name, side);
    }
    link.setAttribute('href', address.pathname + address.search);
  }
}

/**
 * Tells the page's other scripts, such as the evaluation, what the board shows.
 * @param {string} variant
 * @param {string} fen
 */
export function publishPosition(variant, fen) {
  document.dispatchEvent(new CustomEvent('position', { detail: { variant, fen } }));
}

/**
 * Scrolls a list to one of its moves, and leaves the page where it is.
 * @param {HTMLElement} list
 * @param {HTMLElement} move
 */
export function reveal(list, move) {
  list.scrollTop = move.offsetTop - (list.clientHeight - move.offsetHeight) / 2;
}

/** @param {string} address */
export function rewriteAddress(address) {
  try {
    history.replaceState(null, '', address);
  } catch {
    // Safari refuses when a key held down changes the address too often.
  }
}
