import { create } from '../dom.js';
import { t } from '../messages.js';
import { playSound } from '../sound.js';
import { Entry } from './entry.js';
import { Geometry, opposite, parseFen, pathOf } from './geometry.js';
import { Hint } from './hint.js';
import { listen } from './input.js';
import { connectTools } from './tools.js';
import { View } from './view.js';

/** @import { Colour, Effect, Pieces } from './geometry.js' */

/**
 * @typedef {object} Shown
 * @property {string} fen
 * @property {Effect[]} [legalMoves] the moves on offer; none for a board to look at
 * @property {Effect} [lastMove] marked, and animated when it leads here from the position shown before
 * @property {Colour} [premover] the side that may prepare a move while the other is to play
 * @property {string} [whyIdle] said to whoever tries a board on which they cannot move
 */

/** The interactive board. It offers the moves that it is given and judges none. */
export class Board {
  /** Called with a whole legal move, which the board already shows. @type {(move: string) => void} */
  onMove = () => {};
  /** When set, receives every chosen square instead: for setting up a position. @type {((square: number) => void) | null} */
  onSquare = null;
  /** @type {(orientation: Colour) => void} */
  onFlip = () => {};

  /** @type {Shown} */
  #shown = { fen: '' };
  /** @type {Pieces} */
  #pieces = new Map();
  /** @type {Colour | undefined} */
  #mover;
  #entry = new Entry([]);
  /** @type {number[]} */
  #premove = [];
  #view;

  /** @param {HTMLElement} element a .board written by the "board" partial */
  constructor(element) {
    const { variant = '', orientation, fen = '', lastMove } = element.dataset;
    this.variant = variant;
    this.geometry = new Geometry(element);
    this.#view = new View(element, this.geometry, /** @type {Colour} */ (orientation));
    const hintLine = document.querySelector('.board-hint') ?? create('div');
    this.hint = new Hint(hintLine, () => this.cancel(), (paths) => this.#view.point(paths));
    listen(this.#view, {
      held: () => this.#entry.held,
      choose: (square) => this.#choose(square, false),
      drop: (square) => this.#choose(square, true),
      cancel: () => this.cancel(),
    });
    connectTools(element, () => this.flip());
    this.show({ fen, lastMove: lastMove ? { move: lastMove } : undefined });
  }

  get orientation() {
    return this.#view.orientation;
  }

  flip() {
    this.#view.orient(opposite(this.orientation));
    this.onFlip(this.orientation);
  }

  /**
   * Shows a position. Showing the same again leaves a half-entered move alone.
   * @param {Shown} shown
   */
  show(shown) {
    if (JSON.stringify(shown) === JSON.stringify(this.#shown)) return;
    const before = this.#pieces;
    const picked = this.#entry.midCapture ? 0 : this.#entry.held;
    const { turn, pieces } = parseFen(shown.fen);
    this.#shown = shown;
    this.#pieces = pieces;
    this.#entry = new Entry(shown.legalMoves ?? []);
    this.#mover = shown.legalMoves?.length ? turn : shown.premover;
    // A piece picked up while the opponent was thinking stays in hand.
    if (this.#owns(picked)) this.#entry.path = [picked];
    if (!this.#mover) this.#premove = [];
    this.#view.element.dataset.fen = shown.fen;
    this.hint.say('');
    this.#draw();
    if (shown.lastMove) this.#animate(shown.lastMove, before);
    if (this.#onTurn) this.#playPremove();
  }

  /** Takes back a half-entered move and forgets the premove. */
  cancel() {
    this.#entry.path = [];
    this.#premove = [];
    this.hint.say('');
    this.#draw();
  }

  get #onTurn() {
    return this.#entry.routes.length > 0;
  }

  /** @param {number} square */
  #owns(square) {
    return this.#mover !== undefined && this.#pieces.get(square)?.startsWith(this.#mover) === true;
  }

  /**
   * @param {number} square 0 for a light one
   * @param {boolean} dropped whether the piece was dragged there, and so needs no slide
   */
  #choose(square, dropped) {
    if (this.onSquare) return square ? this.onSquare(square) : undefined;
    if (!this.#mover) return this.hint.say(this.#shown.whyIdle ?? '');
    const entry = this.#entry;
    const entered = entry.path.length;
    const routes = entry.routesEndingOn(square);
    if (entry.advance(square)) return this.#advanced(entry.path.slice(entered - 1), dropped);
    if (routes.length > 1) {
      return this.hint.say(t('board.two_routes'), { moves: routes.map(({ move }) => move), takeBack: entry.midCapture });
    }
    if (entry.midCapture) {
      if (square && !this.#pieces.has(square) && square !== entry.held) return this.#refuse([...entry.path, square]);
      return this.#advise(t('board.finish_capture'));
    }
    if (this.#owns(square) && square !== entry.held && !dropped) return this.#pickUp(square);
    if (entry.held) return this.#putDown(square);

    this.cancel();
    if (this.#pieces.has(square)) this.#advise(t(`board.not_yours.${this.#mover}`));
    else this.#advise(t(this.#onTurn ? 'board.choose_piece' : 'board.not_your_turn'));
  }

  /** @param {number} square */
  #pickUp(square) {
    this.cancel();
    this.#entry.path = [square];
    this.#draw();
    if (!this.#onTurn) this.hint.say(t('board.not_your_turn'));
    else if (!this.#entry.canMove(square)) this.#refuse([square]);
  }

  /**
   * Puts the piece in hand where no move on offer takes it.
   * @param {number} square
   */
  #putDown(square) {
    // The piece stays in hand, since a finger may just have missed.
    if (!square) return this.#advise(t('board.light_square'));
    const from = this.#entry.held;
    this.cancel();
    if (from === square) return;
    if (this.#onTurn) return this.#refuse([from, square]);
    if (!this.geometry.reaches(from, square)) return this.hint.say(t('board.not_your_turn'));
    this.#premove = [from, square];
    this.hint.say(t('board.premove'), { takeBack: true });
    this.#draw();
  }

  get #advice() {
    const { choices, midCapture } = this.#entry;
    return { moves: choices.map(({ move }) => move), takeBack: midCapture };
  }

  /** @param {string} text */
  #advise(text) {
    this.hint.say(text, this.#advice);
  }

  /** @param {number[]} path the squares tried, or that of a piece which cannot move */
  #refuse(path, preface = '') {
    this.#view.insist();
    this.hint.explain({ variant: this.variant, fen: this.#shown.fen, move: path.join('-') }, { ...this.#advice, preface });
  }

  /**
   * @param {number[]} hops the part of the path just entered
   * @param {boolean} dropped
   */
  #advanced(hops, dropped) {
    const { path, completed, jumped } = this.#entry;
    playSound(jumped.length > 0 ? 'capture' : 'move');
    const before = this.#pieces;
    if (completed) this.#anticipate(completed, path);
    this.hint.say(completed ? '' : t('board.continue_capture'), { takeBack: !completed });
    this.#draw();
    if (!dropped) this.#view.slide(hops);
    if (!completed) return;
    this.#view.fadeCaptured(jumped.slice(1 - hops.length), before, !dropped);
    this.onMove(completed.legal);
  }

  /**
   * Shows a move as made until the next position arrives.
   * @param {Effect} move
   * @param {number[]} path
   */
  #anticipate(move, path) {
    this.#pieces = carried(this.#pieces, path);
    for (const square of move.captured ?? []) this.#pieces.delete(square);
    this.#entry = new Entry([]);
    this.#shown = { fen: '', lastMove: move };
  }

  #playPremove() {
    const premove = this.#premove;
    const route = this.#entry.match(premove);
    this.#premove = [];
    if (!route) {
      this.#draw();
      if (premove.length > 0) this.#refuse(premove, t('board.premove_dropped'));
      return;
    }
    this.#entry.path = [...route.path];
    this.#advanced(route.path, false);
  }

  /**
   * @param {Effect} effect
   * @param {Pieces} before
   */
  #animate({ move, captured: jumped = [] }, before) {
    const path = pathOf(move);
    const [from, to] = [path[0], path[path.length - 1]];
    const followsOn = before.has(from) && (from === to || !before.has(to)) && this.#pieces.has(to);
    if (!followsOn || !jumped.every((square) => before.has(square))) return;
    this.#view.slide(path);
    this.#view.fadeCaptured(jumped, before, true);
    playSound(jumped.length > 0 ? 'capture' : 'move');
  }

  #draw() {
    const entry = this.#entry;
    const last = pathOf(this.#shown.lastMove?.move ?? '');
    const { jumped } = entry;
    this.#view.element.classList.toggle('playable', this.#mover !== undefined);
    this.#view.draw(carried(this.#pieces, entry.path), (square) => {
      const free = !entry.midCapture && entry.canMove(square);
      const marks = {
        last: last.includes(square),
        movable: free,
        compulsory: free && entry.capturing,
        selected: entry.held === square,
        visited: entry.path.includes(square),
        jumped: jumped.includes(square),
        target: entry.isNextHop(square),
        destination: !entry.isNextHop(square) && entry.routesEndingOn(square).length === 1,
        premove: this.#premove.includes(square),
      };
      return Object.entries(marks).flatMap(([mark, applies]) => (applies ? [mark] : []));
    });
  }
}

/**
 * The pieces with the one at the start of a path standing at its end.
 * @param {Pieces} pieces
 * @param {number[]} path
 */
function carried(pieces, path) {
  const result = new Map(pieces);
  const piece = pieces.get(path[0]);
  result.delete(path[0]);
  return piece ? result.set(path[path.length - 1], piece) : result;
}
