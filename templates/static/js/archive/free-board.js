// The free board. The server draws each position's page; this fetches it and changes what differs.

import { Board } from '../board/board.js';
import { describeMove } from '../board/speech.js';
import { announce, find, findAll } from '../dom.js';
import { t } from '../messages.js';
import { morph } from '../morph.js';
import { SCRIPT_HEADERS } from '../regions.js';
import { toast } from '../toasts.js';
import { connectSetup } from './setup.js';
import { isPlainClick, onKeys, pointLinksAt, reveal, rewriteAddress } from './study.js';

const board = new Board(find('.board'));
let shownFen = find('#exploration').dataset.fen ?? '';
let queue = Promise.resolve();
const setup = connectSetup(board, showPosition);

function showPosition() {
  const { fen = '', lastMove } = find('#exploration').dataset;
  const legalMoves = findAll('#legal-moves a').map((link) => link.dataset.move ?? '');
  if (lastMove && fen !== shownFen) announce(describeMove(board.variant, lastMove, beforeLastMove(), fen));
  shownFen = fen;
  board.show({ fen, lastMove, legalMoves });
  setup.follow(fen);
  pointLinksAt(fen, board.orientation);
  const [move] = findAll('.study-trail [aria-current]');
  if (move) reveal(find('.study-trail'), move);
  document.dispatchEvent(new CustomEvent('position', { detail: { variant: board.variant, fen } }));
}

function beforeLastMove() {
  const { parent } = find('.study-trail [aria-current]').dataset;
  return findAll(`.study-trail [data-id="${parent}"]`)[0]?.dataset.fen ?? shownFen;
}

/** @param {string} address */
async function load(address) {
  const target = new URL(address, location.href);
  target.searchParams.delete('side');
  if (board.orientation === 'black') target.searchParams.set('side', 'black');
  const response = await fetch(target, { headers: SCRIPT_HEADERS });
  if (!response.ok) return toast((await response.json()).error);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  for (const region of findAll('[data-redrawn]')) morph(region, find(`#${region.id}`, page));
  /** @type {HTMLInputElement} */ (find('#position-fen')).value = find('#exploration').dataset.fen ?? '';
  rewriteAddress(target.href.replaceAll('%3A', ':').replaceAll('%2C', ','));
}

/**
 * Follows a link once earlier ones have been, so that quick key presses each count.
 * @param {() => string | null | undefined} address
 */
function follow(address) {
  queue = queue
    .then(() => {
      const next = address();
      return next ? load(next) : undefined;
    })
    .catch(() => toast(t('site.unreachable')))
    .then(showPosition);
}

/** @param {string} name */
function step(name) {
  follow(() => find(`#step-${name}`).getAttribute('href'));
}

/** @param {string} move */
function play(move) {
  follow(() => findAll('#legal-moves a').find((link) => link.dataset.move === move)?.getAttribute('href'));
}

board.onMove = play;
board.onFlip = () => pointLinksAt(shownFen, board.orientation);
document.addEventListener('play', (event) => event instanceof CustomEvent && play(event.detail.move));

document.addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('[data-stay] a, a[data-stay]');
  if (!(link instanceof HTMLElement) || !isPlainClick(event)) return;
  event.preventDefault();
  const address = link.getAttribute('href');
  if (link.dataset.step) step(link.dataset.step);
  else follow(() => address);
});

onKeys({
  ArrowLeft: () => step('previous'),
  ArrowRight: () => step('next'),
  Home: () => step('first'),
  End: () => step('last'),
  f: () => board.flip(),
});

showPosition();
