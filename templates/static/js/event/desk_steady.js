// Keeps the desk's buttons where they are while other arbiters' results arrive.

import { findAll } from '../dom.js';

/** How long a form that had to move ignores the pointer, as a new one does. */
const ARMING_MILLISECONDS = 700;
/** How long nobody must have touched the page before boards with a result leave the list of missing ones. */
const QUIET_MILLISECONDS = 6000;
const MOVE_PIXELS = 4;

/**
 * The height of each row that has waited for a result on this page, by its id.
 * @type {Map<string, number>}
 */
const heights = new Map();
/** @type {Map<HTMLElement, DOMRect>} */
let places = new Map();
let quiet = 0;

function notePlaces() {
  for (const row of findAll('.event-pairing:has(.desk-quick)')) heights.set(row.id, row.getBoundingClientRect().height);
  places = new Map(findAll('#event form').map((form) => [form, form.getBoundingClientRect()]));
}

function holdRows() {
  for (const row of findAll('#boards .event-pairing')) {
    const height = heights.get(row.id);
    row.classList.toggle('held', height !== undefined);
    row.style.minHeight = height === undefined || row.querySelector('.desk-quick') ? '' : `${height}px`;
  }
}

/** Scrolls so that the first form in view stays put, and disarms any that has moved all the same. */
function restorePlaces() {
  holdRows();
  const kept = [...places].filter(([form]) => form.isConnected);
  const anchor = kept.find(([, was]) => was.bottom > 0 && was.top < innerHeight);
  if (anchor) scrollBy({ top: anchor[0].getBoundingClientRect().top - anchor[1].top, behavior: 'instant' });
  const moved = kept.filter(([form, was]) => {
    const now = form.getBoundingClientRect();
    return Math.hypot(now.left - was.left, now.top - was.top) > MOVE_PIXELS;
  });
  for (const [form] of moved) form.animate({ pointerEvents: ['none', 'none'] }, ARMING_MILLISECONDS);
}

function releaseRows() {
  if (!document.querySelector('.missing-only .held:not(:has(.desk-quick))')) return;
  heights.clear();
  notePlaces();
  restorePlaces();
}

function awaitQuiet() {
  clearTimeout(quiet);
  quiet = setTimeout(releaseRows, QUIET_MILLISECONDS);
}

document.addEventListener('refreshing', notePlaces);
document.addEventListener('refreshed', () => {
  restorePlaces();
  awaitQuiet();
});
for (const touch of ['pointerdown', 'pointermove', 'keydown', 'scroll']) document.addEventListener(touch, awaitQuiet, { passive: true });
