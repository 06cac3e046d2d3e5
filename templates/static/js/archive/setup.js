// Setting up a position by clicking squares. It only writes a FEN, which the server then judges.

import { formatFen, parseFen } from '../board/geometry.js';
import { find, findAll } from '../dom.js';

/** @import { Board } from '../board/board.js' */
/** @import { Colour, Piece } from '../board/geometry.js' */

/**
 * @param {Board} board
 * @param {() => void} leave shows the position being studied again
 */
export function connectSetup(board, leave) {
  const panel = /** @type {HTMLDetailsElement} */ (find('#setup'));
  const field = /** @type {HTMLInputElement} */ (find('#fen'));

  function draw() {
    const { turn, pieces } = parseFen(field.value.toUpperCase());
    for (const button of findAll('[data-turn]')) button.setAttribute('aria-pressed', String(button.dataset.turn === turn));
    board.show({ fen: formatFen(turn, pieces) });
  }

  /** @param {(position: ReturnType<typeof parseFen>) => void} change */
  function edit(change) {
    const position = parseFen(field.value.toUpperCase());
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
    board.onSquare = panel.open ? place : null;
    if (panel.open) draw();
    else leave();
  });
  field.addEventListener('input', draw);
  find('#setup-clear').addEventListener('click', () => edit(({ pieces }) => pieces.clear()));
  for (const button of findAll('[data-turn]')) {
    button.addEventListener('click', () => edit((position) => (position.turn = /** @type {Colour} */ (button.dataset.turn))));
  }

  let followed = find('#exploration').dataset.fen;
  return {
    /** Starts again from the position being studied, if that has changed. @param {string} fen */
    follow(fen) {
      if (fen !== followed || !panel.open) field.value = fen;
      followed = fen;
      if (panel.open) draw();
    },
  };
}
