import { create } from '../dom.js';
import { t } from '../messages.js';
import { drawArrows } from './arrows.js';

/** @import { Colour, Geometry, Piece, Pieces, Place } from './geometry.js' */

const HOP_MILLISECONDS = 150;
const FADE_MILLISECONDS = 160;
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** The marks that a screen reader hears after the name of a square. */
const SPOKEN_MARKS = ['selected', 'compulsory', 'movable', 'target', 'destination'];

/** Draws squares, pieces and marks, and knows where on the screen they are. */
export class View {
  /** @type {number[][]} */
  #pointedAt = [];

  /**
   * @param {HTMLElement} element
   * @param {Geometry} geometry
   * @param {Colour} orientation the side at the bottom
   */
  constructor(element, geometry, orientation) {
    this.element = element;
    this.geometry = geometry;
    this.orientation = orientation;
    this.buttons = geometry.squares.map((square) =>
      create('button', { type: 'button', class: 'square', tabindex: '-1', 'data-square': String(square) }),
    );
    element.style.setProperty('--side', String(geometry.side));
    // The keyboard comes in on the near side, a row short of the middle.
    const half = geometry.side / 2;
    const entrance = (half + 1) * half + 2;
    this.button(orientation === 'white' ? entrance : geometry.squares.length + 1 - entrance).tabIndex = 0;
    this.orient(orientation);
  }

  /** @param {number} square */
  button(square) {
    return this.buttons[square - 1];
  }

  /** @param {number} square */
  pieceOn(square) {
    return /** @type {HTMLElement | null} */ (this.button(square).querySelector('.piece:not(.leaving)'));
  }

  /** @param {Colour} orientation */
  orient(orientation) {
    this.orientation = orientation;
    this.element.dataset.orientation = orientation;
    for (const square of this.geometry.squares) {
      const { row, column } = this.place(square);
      this.button(square).style.setProperty('--row', String(row));
      this.button(square).style.setProperty('--column', String(column));
    }
    // Reading order follows what is on the screen.
    this.element.replaceChildren(...(orientation === 'white' ? this.buttons : [...this.buttons].reverse()));
    this.point(this.#pointedAt);
  }

  /**
   * Draws an arrow along each path, in place of those before.
   * @param {number[][]} paths
   */
  point(paths) {
    this.#pointedAt = paths;
    this.element.querySelector('.board-arrows')?.remove();
    const routes = paths.map((path) => path.map((square) => this.place(square)));
    if (routes.length > 0) this.element.append(drawArrows(routes, this.geometry.side));
  }

  /**
   * Whether a point of the window is on the board.
   * @param {{clientX: number, clientY: number}} point
   */
  covers({ clientX, clientY }) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
  }

  /**
   * The row and column at which a square is drawn.
   * @param {number} square
   */
  place(square) {
    return this.#turned(this.geometry.placeOf(square));
  }

  /**
   * Takes a place from White's view to the screen's, or back.
   * @param {Place} place
   */
  #turned({ row, column }) {
    const last = this.geometry.side - 1;
    return this.orientation === 'white' ? { row, column } : { row: last - row, column: last - column };
  }

  /**
   * The dark square under a point of the window, or 0.
   * @param {{clientX: number, clientY: number}} point
   */
  squareUnder({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * this.geometry.side);
    const column = Math.floor(((clientX - box.left) / box.width) * this.geometry.side);
    return this.geometry.squareAt(this.#turned({ row, column }));
  }

  /**
   * @param {Pieces} pieces
   * @param {(square: number) => string[]} marksOf
   */
  draw(pieces, marksOf) {
    for (const square of this.geometry.squares) {
      const piece = pieces.get(square);
      const marks = marksOf(square);
      const button = this.button(square);
      button.className = ['square', ...marks].join(' ');
      const spoken = SPOKEN_MARKS.find((mark) => marks.includes(mark));
      const label = [square, t(`board.piece.${piece ?? 'none'}`), spoken && t(`board.mark.${spoken}`)];
      button.setAttribute('aria-label', label.filter(Boolean).join(', '));
      this.#drawPiece(square, piece, marks.includes('jumped'));
    }
  }

  /**
   * Keeps an element that is already there, so that a drag or a slide survives a redraw.
   * @param {number} square
   * @param {Piece | undefined} piece
   * @param {boolean} jumped
   */
  #drawPiece(square, piece, jumped) {
    const drawn = this.pieceOn(square);
    if (!piece) {
      drawn?.remove();
      return;
    }
    const element = drawn ?? this.button(square).appendChild(create('span', { class: 'piece' }));
    if (element.dataset.piece !== piece) element.className = `piece ${piece}`;
    element.dataset.piece = piece;
    element.classList.toggle('jumped', jumped);
  }

  /**
   * Slides the piece already drawn at the end of a path along it.
   * @param {number[]} path
   */
  slide(path) {
    const end = path[path.length - 1];
    if (stillness.matches || path.length < 2) return;
    const origin = this.place(end);
    const frames = path.map((square) => {
      const { row, column } = this.place(square);
      const transform = `translate(${(column - origin.column) * 100}%, ${(row - origin.row) * 100}%)`;
      return { transform, zIndex: 4, easing: 'ease-in-out' };
    });
    this.pieceOn(end)?.animate(frames, HOP_MILLISECONDS * (path.length - 1));
  }

  /**
   * Lets the pieces that a move took fade, each once it has been jumped.
   * @param {number[]} captured
   * @param {Pieces} before
   * @param {boolean} inTurn false when the moving piece has already arrived
   */
  fadeCaptured(captured, before, inTurn) {
    if (stillness.matches) return;
    captured.forEach((square, hop) => {
      const ghost = create('span', { class: `piece leaving ${before.get(square)}` });
      this.button(square).append(ghost);
      const delay = inTurn ? HOP_MILLISECONDS * (hop + 0.7) : 0;
      const fade = ghost.animate({ opacity: [1, 0] }, { delay, duration: FADE_MILLISECONDS });
      fade.onfinish = fade.oncancel = () => ghost.remove();
    });
  }

  /** Draws the eye to the pieces that must capture. */
  insist() {
    this.element.classList.add('insisting');
    setTimeout(() => this.element.classList.remove('insisting'), 700);
  }
}
