// The free board. The server draws each position's page; this fetches it and changes what differs.

import { Board } from '../board/board.js';
import { effectOn } from '../board/geometry.js';
import { describeMove } from '../board/speech.js';
import { announce, find, findAll } from '../dom.js';
import { t } from '../messages.js';
import { morph } from '../morph.js';
import { SCRIPT_HEADERS } from '../editions.js';
import { toast } from '../toasts.js';
import { connectSetup } from './setup.js';
import { isPlainClick, onKeys, pointLinksAt, publishPosition, reveal, rewriteAddress } from './study.js';

const board = new Board(find('.board'));
let shownFen = find('#exploration').dataset.fen ?? '';
let queue = Promise.resolve();
const setup = connectSetup(board, showPosition);

function showPosition() {
  const { fen = '' } = find('#exploration').dataset;
  const lastMove = effectOn(find('#exploration'));
  const legalMoves = findAll('#legal-moves a').flatMap((link) => effectOn(link) ?? []);
  if (lastMove && fen !== shownFen) announce(describeMove(lastMove, fen));
  shownFen = fen;
  board.show({ fen, lastMove, legalMoves });
  publishPosition(board.variant, fen);
  setup.follow(fen);
  faceBoard();
  const [move] = findAll('.study-trail [aria-current]');
  if (move) reveal(find('.study-trail'), move);
}

/** Has the links and the set-up form keep the side that is at the bottom. */
function faceBoard() {
  pointLinksAt(shownFen, board.orientation);
  find('#setup [name="side"]').setAttribute('value', board.orientation);
}

/**
 * An address of the free board, turned as this one is.
 * @param {string} address
 * @param {Record<string, string>} changes to its query; an empty value takes one out
 */
function turned(address, changes = {}) {
  const target = new URL(address, location.href);
  for (const [name, value] of Object.entries({ ...changes, side: board.orientation === 'black' ? 'black' : '' })) {
    if (value) target.searchParams.set(name, value);
    else target.searchParams.delete(name);
  }
  return target;
}

/** @param {string} address */
async function load(address) {
  const target = turned(address);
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
  const fen = setup.fen();
  if (fen) return location.assign(turned(location.href, { fen, moves: move, ply: '', setup: '' }));
  follow(() => findAll('#legal-moves a').find((link) => link.dataset.move === move)?.getAttribute('href'));
}

board.onMove = play;
board.onFlip = faceBoard;
document.addEventListener('play', (event) => event instanceof CustomEvent && play(event.detail.move));

document.addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('[data-stay] a, a[data-stay]');
  if (!(link instanceof HTMLElement) || !isPlainClick(event)) return;
  event.preventDefault();
  const address = link.getAttribute('href');
  if (link.dataset.step) step(link.dataset.step);
  else follow(() => address);
});

find('#variants').addEventListener('click', (event) => {
  if (!(event.target instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
  event.preventDefault();
  const fen = setup.fen();
  location.assign(turned(event.target.href, fen ? { fen, moves: '', ply: '', setup: 'open' } : {}));
});

onKeys({
  ArrowLeft: () => step('previous'),
  ArrowRight: () => step('next'),
  Home: () => step('first'),
  End: () => step('last'),
  f: () => board.flip(),
});

showPosition();
