// The board of a puzzle, or of a mistake that is tried again. The page's form sends each move to be judged.

import { Board } from '../board/board.js';
import { describeMove, describePosition } from '../board/speech.js';
import { announce, find, findAll } from '../dom.js';

/** @import { Effect } from '../board/geometry.js' */
/** @typedef {{steps: {fen: string, lastMove?: Effect}[], legal: Effect[]}} Exercise */

/** How long a move stays before it is answered or taken back. */
const PAUSE_MILLISECONDS = 550;

const board = new Board(find('.board'));
let exercise = read();
let current = 0;
let timer = 0;
/** When the solver moved on the board, if that move is still being judged. */
let movedAt = 0;

/** @returns {Exercise} */
function read() {
  return JSON.parse(find('#exercise').dataset.exercise ?? '');
}

function moveForm() {
  return /** @type {HTMLFormElement | null} */ (document.getElementById('exercise-move'));
}

/** @param {number} step */
function show(step) {
  clearTimeout(timer);
  const last = exercise.steps.length - 1;
  current = Math.min(Math.max(step, 0), last);
  board.show({ ...exercise.steps[current], legalMoves: current === last && moveForm() ? exercise.legal : [] });
}

/**
 * Shows a step, and then each that follows it.
 * @param {number} step
 */
function playFrom(step) {
  const isNew = step > current;
  show(step);
  const { fen, lastMove } = exercise.steps[current];
  if (isNew && current === step && lastMove) announce(describeMove(lastMove, fen));
  if (current < exercise.steps.length - 1) timer = setTimeout(() => playFrom(current + 1), PAUSE_MILLISECONDS);
}

/** A keyboard must not be left on a button that has gone. */
function keepFocus() {
  const onward = document.getElementById('onward');
  const lost = document.activeElement === document.body || document.activeElement?.closest('.board');
  if (lost) onward?.focus({ preventScroll: true });
}

board.onMove = (/** @type {string} */ move) => {
  const form = moveForm();
  if (!form) return;
  movedAt = performance.now();
  /** @type {HTMLInputElement} */ (find('#move', form)).value = move;
  form.requestSubmit();
};

document.addEventListener('refreshed', () => {
  // Other news redraws the page too, and must not disturb someone who is stepping through the moves.
  if (!movedAt && JSON.stringify(read()) === JSON.stringify(exercise)) return;
  const known = exercise.steps.length;
  const wait = movedAt ? movedAt + PAUSE_MILLISECONDS - performance.now() : 0;
  exercise = read();
  clearTimeout(timer);
  // The board already shows a move that was made on it; a wrong one is now taken back.
  if (movedAt && exercise.steps.length > known) show(known);
  if (movedAt) moveForm()?.reset();
  movedAt = 0;
  timer = setTimeout(() => playFrom(current + 1), wait);
  keepFocus();
});

for (const button of findAll('[data-step]')) {
  const steps = () => ({ first: 0, previous: current - 1, next: current + 1 })[button.dataset.step ?? ''];
  button.addEventListener('click', () => show(steps() ?? Infinity));
}
find('#describe').addEventListener('click', () => announce(describePosition(exercise.steps[current].fen)));
// The back button may restore the page with a move on its board that was never accepted.
addEventListener('pageshow', () => show(Infinity));
show(Infinity);
keepFocus();
