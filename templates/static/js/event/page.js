// Comforts of a tournament's public pages.

import { findAll } from '../dom.js';
import { catchUp } from '../regions.js';
import './own_lines.js';

/** Moves do not change a tournament's version, so a page of boards asks again by itself. */
const BOARDS_MILLISECONDS = 2000;

/** Scrolls a bracket that is wider than a phone to the round in play. */
function showWhatIsCurrent() {
  for (const bracket of findAll('.bracket-scroll')) {
    const round = bracket.querySelector('li.active, li.paused')?.closest('.bracket-round');
    if (round instanceof HTMLElement) bracket.scrollLeft = round.offsetLeft + round.offsetWidth - bracket.clientWidth;
  }
}

/**
 * Marks the way through the bracket of the player under the pointer.
 * @param {PointerEvent} event
 */
function trace({ target }) {
  const line = target instanceof Element ? target.closest('.bracket-box > span:not(.open)') : null;
  if (line?.classList.contains('traced')) return;
  for (const marked of findAll('.traced')) marked.classList.remove('traced');
  if (!line) return;
  for (const other of findAll('.bracket-box > span')) {
    if (entrantOf(other) === entrantOf(line)) other.classList.add('traced');
  }
}

/**
 * A seed and a name, since two entrants may share a name.
 * @param {Element} line
 */
function entrantOf(line) {
  return `${line.children[0]?.textContent} ${line.children[1]?.textContent}`;
}

showWhatIsCurrent();
document.addEventListener('pointerover', trace);
setInterval(() => {
  if (!document.hidden && document.querySelector('[data-moving]')) catchUp();
}, BOARDS_MILLISECONDS);
