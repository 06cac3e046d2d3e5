// Where squares lie and how positions and moves are written. No rule of play lives in the browser.

/** @typedef {'italian' | 'english'} Variant */
/** @typedef {'white' | 'black'} Colour */
/** @typedef {`${Colour}-${'man' | 'king'}`} Piece */
/** @typedef {Map<number, Piece>} Pieces */

export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/**
 * The row and column of a square, from the top left with White at the bottom.
 * @param {Variant} variant
 * @param {number} square
 */
export function coordinates(variant, square) {
  const row = Math.floor((square - 1) / 4);
  const indented = (row % 2 === 1) === (variant === 'italian');
  return { row, column: ((square - 1) % 4) * 2 + (indented ? 1 : 0) };
}

/**
 * The square at a row and column, or 0 for a light square or a place off the board.
 * @param {Variant} variant
 * @param {number} row
 * @param {number} column
 */
export function squareAt(variant, row, column) {
  if (row < 0 || row > 7 || column < 0 || column > 7) return 0;
  const square = row * 4 + Math.floor(column / 2) + 1;
  return coordinates(variant, square).column === column ? square : 0;
}

/**
 * The squares that a path jumps over.
 * @param {Variant} variant
 * @param {number[]} path
 */
export function jumpedSquares(variant, path) {
  return path.slice(1).flatMap((square, index) => {
    const from = coordinates(variant, path[index]);
    const to = coordinates(variant, square);
    if (Math.abs(from.row - to.row) !== 2) return [];
    return [squareAt(variant, (from.row + to.row) / 2, (from.column + to.column) / 2)];
  });
}

/**
 * Whether a step or a series of jumps could ever lead from one square to the other.
 * @param {Variant} variant
 * @param {number} from
 * @param {number} to
 */
export function withinReach(variant, from, to) {
  const start = coordinates(variant, from);
  const end = coordinates(variant, to);
  const rows = Math.abs(start.row - end.row);
  const columns = Math.abs(start.column - end.column);
  return (rows === 1 && columns === 1) || (from !== to && rows % 2 === 0 && (rows + columns) % 4 === 0);
}

/** @param {string} move such as 22-18 or 22x13x6 */
export function pathOf(move) {
  return move.split(/[-x]/).map(Number);
}

/**
 * Reads a FEN as the server writes it.
 * @param {string} fen
 * @returns {{turn: Colour, pieces: Pieces}}
 */
export function parseFen(fen) {
  const [turn, ...sides] = fen.split(':');
  /** @type {Pieces} */
  const pieces = new Map();
  for (const side of sides) {
    const colour = side.startsWith('W') ? 'white' : 'black';
    for (const [, king, square] of side.matchAll(/(K?)(\d+)/g)) {
      pieces.set(Number(square), `${colour}-${king ? 'king' : 'man'}`);
    }
  }
  return { turn: turn === 'W' ? 'white' : 'black', pieces };
}

/**
 * @param {Colour} turn
 * @param {Pieces} pieces
 */
export function formatFen(turn, pieces) {
  /** @param {Colour} colour */
  const side = (colour) =>
    SQUARES.filter((square) => pieces.get(square)?.startsWith(colour))
      .map((square) => (pieces.get(square)?.endsWith('king') ? `K${square}` : square))
      .join(',');
  return `${turn === 'white' ? 'W' : 'B'}:W${side('white')}:B${side('black')}`;
}

/** @param {Colour} colour */
export function opposite(colour) {
  return colour === 'white' ? 'black' : 'white';
}
