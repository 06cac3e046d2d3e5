// The game page: joins the board, the clocks and the list of moves to the game's live topic.

import { Board } from '../board/board.js';
import { describePosition } from '../board/speech.js';
import { find, findAll } from '../dom.js';
import { subscribe } from '../live.js';
import { t } from '../messages.js';
import { firstTime } from '../seen.js';
import { playSound } from '../sound.js';
import { pageArrival } from '../times.js';
import { Clocks } from './clocks.js';
import { positionsOf } from './history.js';
import { MoveList } from './move_list.js';
import { Outbox } from './outbox.js';
import { isSeated, watchSeat } from './seat.js';
import { awaitDeadline, isOver, showStatus, tellChanges, watchPresence } from './status.js';
import { showTakeback } from './takeback.js';

/** @import { Colour } from '../board/geometry.js' */
/** @import { Problem } from '../live.js' */
/** @import { Game } from './types.js' */

const root = find('.game');
const own = /** @type {Colour | undefined} */ (root.dataset.colour || undefined);
const board = new Board(find('.board'));
const clocks = new Clocks(own);
const moveList = new MoveList(find('.move-list'), drawBoard);
const [moveField] = /** @type {(HTMLInputElement | undefined)[]} */ (findAll('#move'));

/** @type {Game} */
let game = JSON.parse(find('#game-state').textContent ?? '');
let readAt = pageArrival;
let positions = positionsOf(game.start_fen, game.played);
const outbox = new Outbox(`${game.id}.${own}`);

/** Why the viewer cannot move, if they cannot. */
function whyIdle() {
  if (isOver(game)) return t('game.idle.over');
  if (!own) return t('game.idle.watching');
  if (!isSeated(own)) return t('game.idle.signed_out');
  if (game.status !== 'active') return t('game.idle.paused');
  return moveList.browsing === null ? undefined : t('game.idle.browsing');
}

function drawBoard() {
  const ply = moveList.browsing;
  const idle = whyIdle();
  const waiting = outbox.moveIn(game);
  const sent = game.legal.find(({ move }) => move === waiting);
  root.classList.toggle('browsing', ply !== null && !isOver(game));
  root.classList.toggle('sending', waiting !== undefined);
  const shown = { whyIdle: idle, premover: idle ? undefined : own };
  if (ply !== null) {
    board.show({ ...shown, fen: positions[ply], lastMove: game.played[ply - 1] });
  } else if (sent) {
    board.show({ ...shown, fen: positionsOf(game.fen, [sent])[1], lastMove: sent, legalMoves: [] });
  } else {
    const legalMoves = !idle && !waiting && game.turn === own ? game.legal : [];
    board.show({ ...shown, fen: game.fen, lastMove: game.played.at(-1), legalMoves });
  }
}

function draw() {
  clocks.set(game.clock, readAt);
  showStatus(game, own);
  showTakeback(game, own);
  moveList.show(game.moves);
  drawBoard();
}

/** @param {Game} snapshot */
function receive(snapshot) {
  const before = game;
  game = snapshot;
  readAt = performance.now();
  positions = positionsOf(game.start_fen, game.played);
  // A player's clock must not run while they look at an old position.
  if (game.ply > before.ply && game.turn === own) moveList.browsing = null;
  const moveLost = outbox.follow(game);
  const takenBack = game.takebacks > before.takebacks;
  // A premove was meant for a position that is gone.
  if (takenBack) board.cancel();
  draw();
  if (takenBack) board.hint.say(t('game.taken_back'));
  else if (moveLost) board.hint.say(t('game.move_lost'));
  tellChanges(before, game, positions, own);
}

/** @param {string} move */
function send(move) {
  outbox.post(game, move);
  drawBoard();
}

/**
 * @param {string} move
 * @param {Problem} refusal
 */
function showRefusal(move, { detail, field, suggestions }) {
  const reason = detail.replace(`${field}: `, '');
  if (!isOver(game)) board.hint.say(reason.charAt(0).toUpperCase() + reason.slice(1), { moves: suggestions });
  if (!moveField?.matches(':focus') || moveField.value) return;
  moveField.value = move;
  moveField.select();
}

function describe() {
  board.hint.say(`${describePosition(game.fen)} ${clocks.describe()}`);
}

moveField?.form?.addEventListener('submit', (event) => {
  event.preventDefault();
  const text = moveField.value.trim();
  if (text === '?') {
    moveField.value = '';
    return describe();
  }
  moveList.follow();
  const obstacle = whyIdle() ?? (outbox.moveIn(game) && t('game.move_on_its_way'));
  if (obstacle) return board.hint.say(obstacle);
  moveField.value = '';
  moveField.focus();
  board.cancel();
  send(text);
});

outbox.onChange = drawBoard;
outbox.onRefusal = showRefusal;
board.onMove = send;
board.onFlip = (/** @type {Colour} */ orientation) => (root.dataset.orientation = orientation);
find('#describe').addEventListener('click', describe);
document.addEventListener('refreshed', draw);

draw();
awaitDeadline(game, own);
subscribe(`board:${game.id}`, receive);
if (!isOver(game)) watchPresence(game, own);
if (own && !isOver(game)) {
  watchSeat(own);
  firstTime(`opened ${game.id}`);
  if (firstTime(`heard ${game.id}`)) playSound('start');
}
