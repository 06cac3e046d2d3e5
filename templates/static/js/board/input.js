/** @import { View } from './view.js' */

/**
 * What the board does with the squares that a person points at. A light square is 0.
 * @typedef {object} Hand
 * @property {() => number} held the square of the piece in hand, or 0
 * @property {(square: number) => void} choose a tap, a click or Enter
 * @property {(square: number) => void} drop the end of a drag
 * @property {() => void} cancel
 */

const DRAG_THRESHOLD_PIXELS = 5;
const CLICK_ECHO_MILLISECONDS = 400;

/**
 * Turns presses, drags and keys into chosen squares.
 * @param {View} view
 * @param {Hand} hand
 */
export function listen(view, hand) {
  const { element } = view;
  let releasedAt = -Infinity;
  let pressTaken = false;

  // Acting on the press rather than the click saves a tenth of a second a move.
  element.addEventListener('pointerdown', (event) => {
    // On a board that is only looked at, a press may be the start of scrolling.
    pressTaken = element.classList.contains('playable');
    if (event.button !== 0 || !event.isPrimary || !pressTaken) return;
    const square = view.squareUnder(event);
    if (!square) return hand.choose(0);
    const alreadyHeld = hand.held() === square;
    if (!alreadyHeld) hand.choose(square);
    if (hand.held() === square) drag(view, hand, event, alreadyHeld);
  });
  element.addEventListener('pointerup', (event) => (releasedAt = pressTaken ? event.timeStamp : -Infinity));

  // Otherwise a quick drag counts as a fling, and the browser swallows the next tap to stop it.
  element.addEventListener('touchmove', (event) => hand.held() && event.cancelable && event.preventDefault(), { passive: false });

  // Keys and screen readers click without pressing.
  element.addEventListener('click', (event) => {
    if (event.timeStamp - releasedAt > CLICK_ECHO_MILLISECONDS) hand.choose(squareOf(event.target));
  });

  element.addEventListener('contextmenu', (event) => {
    if (!element.classList.contains('playable')) return;
    event.preventDefault();
    // A long touch also asks for the menu, and must not drop the piece.
    if (event.button === 2) hand.cancel();
  });

  element.addEventListener('focusin', (event) => {
    for (const button of view.buttons) button.tabIndex = button === event.target ? 0 : -1;
  });

  // A square takes the focus from the keyboard only; after a click the arrows still browse the moves.
  element.addEventListener('mousedown', (event) => event.preventDefault());

  element.addEventListener('keydown', (event) => {
    releasedAt = -Infinity;
    const square = squareOf(event.target);
    if (!square || !event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    view.button(neighbour(view, square, event.key)).focus();
  });

  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') hand.cancel();
  });
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  return target instanceof HTMLElement ? Number(target.dataset.square ?? 0) : 0;
}

/**
 * The square that an arrow key leads to, as if the light squares were not there.
 * @param {View} view
 * @param {number} square
 * @param {string} key
 */
function neighbour({ geometry, orientation }, square, key) {
  const perRow = geometry.side / 2;
  const step = ({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -perRow, ArrowDown: perRow }[key] ?? 0) * (orientation === 'black' ? -1 : 1);
  const next = square + step;
  const leavesRow = Math.abs(step) === 1 && Math.ceil(next / perRow) !== Math.ceil(square / perRow);
  return leavesRow || !geometry.squares.includes(next) ? square : next;
}

/**
 * Carries the piece in hand until the pointer is released.
 * @param {View} view
 * @param {Hand} hand
 * @param {PointerEvent} press
 * @param {boolean} alreadyHeld whether a release on the spot is a second tap on this piece
 */
function drag(view, hand, press, alreadyHeld) {
  const from = hand.held();
  const piece = view.pieceOn(from);
  if (!piece) return;
  const listeners = new AbortController();
  let moved = false;

  /** @param {number} square */
  const hover = (square) => {
    for (const button of view.buttons) button.classList.toggle('hovered', button === view.buttons[square - 1]);
  };

  const putDown = () => {
    listeners.abort();
    hover(0);
    piece.classList.remove('dragged');
    piece.style.removeProperty('transform');
    view.element.classList.remove('dragging');
  };

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (hand.held() !== from) return putDown();
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_THRESHOLD_PIXELS;
    if (!moved) return;
    const box = view.button(from).getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = event.clientY - box.top - box.height / 2;
    piece.classList.add('dragged');
    piece.style.transform = `translate(${x}px, ${y}px) scale(1.12)`;
    view.element.classList.add('dragging');
    hover(view.squareUnder(event));
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press.pointerId) return;
    putDown();
    if (hand.held() !== from) return;
    const square = view.squareUnder(event);
    if (moved && view.covers(event) && square !== from) hand.drop(square);
    else if (!moved && alreadyHeld) hand.choose(from);
  };

  const { signal } = listeners;
  window.addEventListener('pointermove', follow, { signal });
  window.addEventListener('pointerup', release, { signal });
  window.addEventListener('pointercancel', putDown, { signal });
}
