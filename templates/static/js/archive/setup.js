// Setting up a position by clicking squares. It only writes a FEN, which the server then judges.

import { formatFen, parseFen } from '../board/geometry.js';
import { find, findAll } from '../dom.js';
import { publishPosition } from './study.js';

/** @import { Board } from '../board/board.js' */
/** @import { Colour, Piece } from '../board/geometry.js' */

/**
 * @param {string} _range
 * @param {string} king
 * @param {string} first
 * @param {string} last
 */
function spellRange(_range, king, first, last) {
  return Array.from({ length: Number(last) - Number(first) + 1 }, (_, i) => `${king}${Number(first) + i}`).join();
}

/**
 * @param {Board} board
 * @param {() => void} leave shows the position being studied again
 */
export function connectSetup(board, leave) {
  const panel = /** @type {HTMLDetailsElement} */ (find('#setup'));
  const field = /** @type {HTMLInputElement} */ (find('#fen'));

  function typed() {
    const { turn, pieces } = parseFen(field.value.toUpperCase().replace(/\s/g, '').replace(/(K?)(\d\d?)-(\d\d?)/g, spellRange));
    return { turn, pieces: new Map([...pieces].filter(([square]) => board.geometry.squares.includes(square))) };
  }

  function draw() {
    const { turn, pieces } = typed();
    for (const button of findAll('[data-turn]')) button.setAttribute('aria-pressed', String(button.dataset.turn === turn));
    const fen = formatFen(turn, pieces);
    board.onSquare = place;
    board.show({ fen });
    publishPosition(board.variant, fen);
  }

  /** @param {(position: ReturnType<typeof parseFen>) => void} change */
  function edit(change) {
    const position = typed();
    change(position);
    field.value = formatFen(position.turn, position.pieces);
    draw();
  }

  /** Choosing a square that has the piece already takes it away. @param {number} square */
  function place(square) {
    const piece = /** @type {Piece} */ (find('[name="piece"]:checked').getAttribute('value'));
    edit(({ pieces }) => (pieces.get(square) === piece ? pieces.delete(square) : pieces.set(square, piece)));
  }

  panel.addEventListener('toggle', () => {
    if (panel.open) return draw();
    board.onSquare = null;
    leave();
  });
  field.addEventListener('input', draw);
  find('#setup-clear').addEventListener('click', () => edit(({ pieces }) => pieces.clear()));
  for (const button of findAll('[data-turn]')) {
    button.addEventListener('click', () => edit((position) => (position.turn = /** @type {Colour} */ (button.dataset.turn))));
  }

  let followed = find('#exploration').dataset.fen;
  return {
    /** The position being set up, if one is. */
    fen: () => (panel.open ? field.value : null),

    /** Starts again from the position being studied, if that has changed. @param {string} fen */
    follow(fen) {
      if (fen !== followed || !panel.open) field.value = fen;
      followed = fen;
      if (panel.open) draw();
    },
  };
}
