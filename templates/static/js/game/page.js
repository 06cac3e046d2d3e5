// The game page: joins the board, the clocks and the list of moves to the game's live topic.

import { Board } from '../board/board.js';
import { describePosition } from '../board/speech.js';
import { find, findAll } from '../dom.js';
import { request, subscribe } from '../live.js';
import { firstTime } from '../seen.js';
import { playSound } from '../sound.js';
import { pageArrival } from '../times.js';
import { Clocks } from './clocks.js';
import { positionsOf } from './history.js';
import { MoveList } from './move_list.js';
import { awaitDeadline, isOver, showStatus, tellChanges, watchPresence } from './status.js';

/** @import { Colour } from '../board/geometry.js' */
/** @import { Game } from './types.js' */

const root = find('.game');
const own = /** @type {Colour | undefined} */ (root.dataset.colour || undefined);
const board = new Board(find('.board'));
const clocks = new Clocks(own);
const moveList = new MoveList(find('.move-list'), drawBoard);

/** @type {Game} */
let game = JSON.parse(find('#game-state').textContent ?? '');
let readAt = pageArrival;
let positions = positionsOf(game.variant, game.start_fen, game.moves);
/** The ply of a move that is on its way to the server, and that the board already shows. */
let sentPly = -1;

const isSending = () => sentPly === game.ply && game.status === 'active';

function drawBoard() {
  const ply = moveList.browsing;
  root.classList.toggle('browsing', ply !== null && !isOver(game));
  if (ply !== null) return board.show({ fen: positions[ply], lastMove: game.moves[ply - 1] });
  if (isSending()) return;
  const playing = game.status === 'active' ? own : undefined;
  board.show({
    fen: game.fen,
    lastMove: game.moves.at(-1),
    legalMoves: game.turn === playing ? game.legal_moves : [],
    premover: playing,
  });
}

function draw() {
  if (!isSending()) clocks.set(game.clock, readAt);
  showStatus(game, own);
  moveList.show(game.moves);
  drawBoard();
}

/** @param {Game} snapshot */
function receive(snapshot) {
  const before = game;
  game = snapshot;
  readAt = performance.now();
  positions = positionsOf(game.variant, game.start_fen, game.moves);
  // A player's clock must not run while they look at an old position.
  if (game.ply > before.ply && game.turn === own) moveList.browsing = null;
  draw();
  tellChanges(before, game, positions, own);
}

/**
 * @param {string} move
 * @returns {Promise<boolean>} whether the server took it
 */
async function send(move) {
  const { id, ply } = game;
  sentPly = ply;
  if (game.turn === own) clocks.hold();
  const refusal = await request({ type: 'move', game: id, ply, move });
  if (!refusal) return true;
  sentPly = -1;
  draw();
  const reason = refusal.detail.replace(`${refusal.field}: `, '');
  if (!isOver(game)) board.hint.say(reason.charAt(0).toUpperCase() + reason.slice(1));
  return false;
}

function describe() {
  board.hint.say(`${describePosition(game.fen)} ${clocks.describe()}`);
}

for (const form of findAll('.game-typing')) {
  const field = /** @type {HTMLInputElement} */ (find('#move'));
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = '';
    if (text === '?') return describe();
    board.cancel();
    if ((await send(text)) || field.value) return;
    field.value = text;
    field.select();
  });
}

board.onMove = send;
board.onFlip = (/** @type {Colour} */ orientation) => (root.dataset.orientation = orientation);
find('#describe').addEventListener('click', describe);
document.addEventListener('refreshed', () => showStatus(game, own));

draw();
awaitDeadline(game, own);
subscribe(`game:${game.id}`, receive);
if (!isOver(game)) watchPresence(game);
if (own && !isOver(game)) {
  firstTime(`opened ${game.id}`);
  if (firstTime(`heard ${game.id}`)) playSound('start');
}
