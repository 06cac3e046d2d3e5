// Replays a game in place. Every step is a link that the server wrote, with its position.

import { Board } from '../board/board.js';
import { effectOn } from '../board/geometry.js';
import { describeMove } from '../board/speech.js';
import { announce, find, findAll } from '../dom.js';
import { isPlainClick, onKeys, pointLinksAt, reveal, rewriteAddress } from './study.js';

const AUTOPLAY_MILLISECONDS = 1100;

const board = new Board(find('.board'));
const list = find('#moves');
const steps = findAll('[data-id]', list);
const byId = new Map(steps.map((step) => [step.dataset.id, step]));
const autoplayButton = find('#autoplay');
let current = find('[aria-current]', list);
let autoplayTimer = 0;
let turned = false;

/**
 * The steps that can follow one: that of its own line first, then the variations.
 * @param {string | undefined} id
 */
function childrenOf(id) {
  return steps.filter((step) => id !== undefined && step.dataset.parent === id);
}

/** @param {number} shift */
function alternative(shift) {
  const choices = childrenOf(current.dataset.parent);
  const chosen = choices[choices.indexOf(current) + shift];
  if (chosen || shift > 0) return chosen;
  // From inside a variation, up leads to the move that it replaces.
  const variation = current.closest('.study-variation');
  return variation ? childrenOf(find('[data-id]', variation).dataset.parent)[0] : undefined;
}

/** @type {Record<string, () => HTMLElement | undefined>} */
const targets = {
  first: () => byId.get('0'),
  previous: () => byId.get(current.dataset.parent),
  next: () => childrenOf(current.dataset.id)[0],
  last: () => byId.get(list.dataset.last),
};

/** @param {HTMLElement | undefined} step */
function show(step) {
  if (!step) return;
  const { fen = '' } = step.dataset;
  const move = effectOn(step);
  current.removeAttribute('aria-current');
  step.setAttribute('aria-current', 'step');
  current = step;
  board.show({ fen, lastMove: move });
  for (const clock of findAll('[data-clock]')) clock.textContent = step.dataset[clock.dataset.clock ?? ''] ?? '';
  /** @type {HTMLInputElement} */ (find('#position-fen')).value = fen;
  reveal(list, step);
  updateLinks();
  if (move) announce(describeMove(move, fen));
}

function updateLinks() {
  pointLinksAt(current.dataset.fen ?? '', board.orientation);
  const query = new URLSearchParams(current.getAttribute('href') ?? '');
  if (turned) query.set('side', board.orientation);
  rewriteAddress(`?${query}`);
}

/** @param {boolean} playing */
function setAutoplay(playing) {
  clearInterval(autoplayTimer);
  autoplayButton.setAttribute('aria-pressed', String(playing));
  autoplayTimer = playing ? setInterval(playOn, AUTOPLAY_MILLISECONDS) : 0;
}

function playOn() {
  show(targets.next());
  if (!targets.next()) setAutoplay(false);
}

function toggleAutoplay() {
  if (autoplayTimer) return setAutoplay(false);
  setAutoplay(true);
  if (targets.next()) playOn();
  else show(targets.first());
}

/** @param {HTMLElement | undefined} step */
function choose(step) {
  setAutoplay(false);
  show(step);
}

document.addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a[data-id], a[data-step]');
  if (!(link instanceof HTMLElement) || !isPlainClick(event)) return;
  event.preventDefault();
  choose(link.dataset.step ? targets[link.dataset.step]() : link);
});

autoplayButton.addEventListener('click', toggleAutoplay);

board.onFlip = () => {
  turned = true;
  find('.study-seats').dataset.bottom = board.orientation;
  updateLinks();
};

onKeys({
  ArrowLeft: () => choose(targets.previous()),
  ArrowRight: () => choose(targets.next()),
  ArrowUp: () => choose(alternative(-1)),
  ArrowDown: () => choose(alternative(1)),
  Home: () => choose(targets.first()),
  End: () => choose(targets.last()),
  ' ': toggleAutoplay,
  f: () => board.flip(),
});

reveal(list, current);
