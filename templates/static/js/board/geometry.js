// Where squares lie and how positions and moves are written. No rule of play lives in the browser.

/** @typedef {'white' | 'black'} Colour */
/** @typedef {`${Colour}-${'man' | 'king'}`} Piece */
/** @typedef {Map<number, Piece>} Pieces */
/** @typedef {{row: number, column: number}} Place */

/**
 * What a move does, as the server tells it.
 * @typedef {object} Effect
 * @property {string} move with its full path
 * @property {number[]} [captured] a square for each leg of the path
 * @property {boolean} [crowned]
 * @property {{move: string, captured: number[]}[]} [routes] other ways to make the same move
 */

/** A variant's board, as the server describes it. */
export class Geometry {
  #places;
  #reach;

  /** @param {HTMLElement} element a .board written by the "board" partial */
  constructor({ dataset }) {
    /** @type {{side: number, places: [number, number][], reach: number[][]}} */
    const { side, places, reach } = JSON.parse(dataset.geometry ?? '');
    /** The number of rows, and of columns. */
    this.side = side;
    this.#places = places;
    this.#reach = reach;
    this.squares = this.#places.map((_, index) => index + 1);
  }

  /**
   * From the top left, with White at the bottom.
   * @param {number} square
   * @returns {Place}
   */
  placeOf(square) {
    const [row, column] = this.#places[square - 1];
    return { row, column };
  }

  /**
   * The square at a place, or 0 for a light square or a place off the board.
   * @param {Place} place
   */
  squareAt({ row, column }) {
    return 1 + this.#places.findIndex((place) => place[0] === row && place[1] === column);
  }

  /**
   * Whether the server lists one square among those that a move from another might ever end on.
   * @param {number} from
   * @param {number} to
   */
  reaches(from, to) {
    return this.#reach[from - 1]?.includes(to) === true;
  }
}

/**
 * Reads what the "effect" partial wrote on an element, unless it stands for no move.
 * @param {HTMLElement} element
 * @returns {Effect | undefined}
 */
export function effectOn({ dataset: { move, captured, crowned, routes } }) {
  if (!move) return undefined;
  const others = routes?.split(',').filter(Boolean).map((route) => route.split(' '));
  return {
    move,
    captured: captured?.trim().split(' ').map(Number),
    crowned: crowned !== undefined,
    routes: others?.map(([path, ...jumped]) => ({ move: path, captured: jumped.map(Number) })),
  };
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
    squaresOf(pieces, colour)
      .map((square) => (pieces.get(square)?.endsWith('king') ? `K${square}` : square))
      .join(',');
  return `${turn === 'white' ? 'W' : 'B'}:W${side('white')}:B${side('black')}`;
}

/**
 * Where the pieces of a colour or of a kind stand, in order.
 * @param {Pieces} pieces
 * @param {Colour | Piece} wanted
 */
export function squaresOf(pieces, wanted) {
  return [...pieces.keys()].filter((square) => pieces.get(square)?.startsWith(wanted)).sort((a, b) => a - b);
}

/** @param {Colour} colour */
export function opposite(colour) {
  return colour === 'white' ? 'black' : 'white';
}
