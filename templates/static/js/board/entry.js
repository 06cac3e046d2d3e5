import { pathOf } from './geometry.js';

/** @import { Effect } from './geometry.js' */

/** A move being entered square by square. It only ever follows one of the server's legal moves. */
export class Entry {
  /** @param {Effect[]} legalMoves */
  constructor(legalMoves) {
    /** Every way to make every move. `legal` is the move as the server lists it. */
    this.routes = legalMoves.flatMap(({ routes = [], ...effect }) =>
      [effect, ...routes].map((route) => ({ ...effect, ...route, legal: effect.move, path: pathOf(route.move) })),
    );
    this.capturing = onlyCaptures(legalMoves);
    /** The piece picked up, then each square it has landed on. @type {number[]} */
    this.path = [];
  }

  /** The square on which the piece in hand stands, or 0. */
  get held() {
    return this.path.at(-1) ?? 0;
  }

  get midCapture() {
    return this.path.length > 1;
  }

  /** The routes that begin with the squares entered so far. */
  get candidates() {
    return this.routes.filter(({ path }) => this.path.every((square, index) => path[index] === square));
  }

  /** The squares of the pieces jumped so far. */
  get jumped() {
    return (this.midCapture && this.candidates[0]?.captured?.slice(0, this.path.length - 1)) || [];
  }

  /** @param {number} square */
  canMove(square) {
    return this.routes.some(({ path }) => path[0] === square);
  }

  /** @param {number} square */
  isNextHop(square) {
    return this.held !== 0 && this.candidates.some(({ path }) => path[this.path.length] === square);
  }

  /** A route for each move that is still open: those of the piece in hand if it has any, and else all. */
  get choices() {
    const { candidates } = this;
    return oneForEachMove(candidates.length > 0 ? candidates : this.routes);
  }

  /**
   * One for each move. A second tap on the piece in hand puts it down, even if it could capture in a circle.
   * @param {number} square
   */
  routesEndingOn(square) {
    if (this.held === 0 || square === this.held) return [];
    return oneForEachMove(this.candidates.filter(({ path }) => path.at(-1) === square));
  }

  /**
   * Takes the piece in hand to a square: its next landing, or the end of the only move that fits.
   * @param {number} square
   * @returns {boolean} whether a legal move goes that way
   */
  advance(square) {
    if (this.isNextHop(square)) {
      this.path.push(square);
      return true;
    }
    const routes = this.routesEndingOn(square);
    if (routes.length === 1) this.path = [...routes[0].path];
    return routes.length === 1;
  }

  /** The whole move, once its last square is entered. */
  get completed() {
    return this.candidates.find(({ path }) => path.length === this.path.length);
  }

  /**
   * The one legal move that a premove stands for, by its last square or else its first landing.
   * @param {number[]} premove
   */
  match([from, to]) {
    const own = this.routes.filter(({ path }) => path[0] === from);
    const fitting = oneForEachMove(own.filter(({ path }) => path.at(-1) === to || path[1] === to));
    return fitting.length === 1 ? fitting[0] : undefined;
  }
}

/**
 * @template {{legal: string}} Route
 * @param {Route[]} routes those of one move together
 */
function oneForEachMove(routes) {
  return routes.filter(({ legal }, index) => legal !== routes[index - 1]?.legal);
}

/** @param {Effect[]} legalMoves */
export function onlyCaptures(legalMoves) {
  return legalMoves.length > 0 && legalMoves.every(({ captured }) => captured);
}
