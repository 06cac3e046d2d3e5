// A player's move from when it is made until a snapshot shows it. It outlives a reload, and the tabs share it.

import { request } from '../live.js';
import { refresh } from '../regions.js';

/** @import { Problem } from '../live.js' */
/** @import { Game } from './types.js' */

/** @typedef {{ply: number, takebacks?: number, fen: string, move: string}} Pending */

export class Outbox {
  /** Called when the move is refused, or another tab has changed it. */
  onChange = () => {};
  /** @type {(move: string, refusal: Problem) => void} */
  onRefusal = () => {};

  /** @type {Pending | null} */
  #pending = null;
  /** The game as this connection has shown it. Nothing is sent without, for the game may have changed. @type {Game | null} */
  #confirmed = null;
  #sent = false;
  #key;

  /** @param {string} seat names the game and the player's side in it */
  constructor(seat) {
    this.#key = `damiera.move.${seat}`;
    this.#read();
    addEventListener('storage', ({ key }) => {
      if (key !== this.#key) return;
      this.#read();
      this.#sent = false;
      this.#send();
      this.onChange();
    });
    document.addEventListener('connection', (event) => {
      if (event instanceof CustomEvent && event.detail) return;
      this.#confirmed = null;
      this.#sent = false;
    });
  }

  /**
   * The move that waits to be played in a game as it stands, if any.
   * @param {Game} game
   */
  moveIn(game) {
    const pending = this.#pending;
    return game.status === 'active' && pending?.fen === game.fen && lead(pending, game) === 0 ? pending.move : undefined;
  }

  /**
   * @param {Game} game
   * @param {string} move
   */
  post({ ply, takebacks, fen }, move) {
    this.#write({ ply, takebacks, fen, move });
    this.#send();
  }

  /**
   * Takes each snapshot: sends the move if the game still stands where it was made, and else lets it go.
   * @param {Game} game
   * @returns {boolean} whether a move was let go that the game does not hold
   */
  follow(game) {
    const first = !this.#confirmed;
    this.#confirmed = game;
    const pending = this.#pending;
    // A move that is ahead of the first snapshot was made in a history that is gone; of a later one, in a quicker tab.
    if (!pending || this.moveIn(game) || (!first && lead(pending, game) > 0)) {
      this.#send();
      return false;
    }
    this.#write(null);
    return endsOf(game.moves[pending.ply] ?? '') !== endsOf(pending.move);
  }

  /** Sending a move twice is safe: the server knows it by its ply and the count of takebacks. */
  async #send() {
    const [game, pending] = [this.#confirmed, this.#pending];
    if (!game || !pending || this.#sent || !this.moveIn(game)) return;
    this.#sent = true;
    const refusal = await request({ type: 'move', game: game.id, ply: pending.ply, takebacks: game.takebacks, move: pending.move });
    if (!refusal || pending !== this.#pending) return;
    // Without a session the move waits for its player to log in again, as the panel will ask them to.
    if (refusal.status === 401) return refresh();
    this.#write(null);
    this.onChange();
    this.onRefusal(pending.move, refusal);
  }

  #read() {
    try {
      this.#pending = JSON.parse(localStorage.getItem(this.#key) ?? 'null');
    } catch {
      // Where storage is blocked a move lasts as long as the page.
    }
  }

  /** @param {Pending | null} pending */
  #write(pending) {
    const before = JSON.stringify(this.#pending);
    this.#pending = pending;
    this.#sent = false;
    try {
      if (pending) localStorage.setItem(this.#key, JSON.stringify(pending));
      // A tab that is ahead of this one may have put the next move there.
      else if (localStorage.getItem(this.#key) === before) localStorage.removeItem(this.#key);
    } catch {
      // As above.
    }
  }
}

/**
 * Positive if a move was made later in the game's history than it now stands, and negative if earlier.
 * @param {Pending} pending
 * @param {Game} game
 */
function lead({ ply, takebacks = 0 }, game) {
  return takebacks - game.takebacks || ply - game.ply;
}

/**
 * A move's first and last squares, which is all that a typed one need give.
 * @param {string} move
 */
function endsOf(move) {
  const squares = move.match(/\d+/g)?.map(Number) ?? [];
  return `${squares[0]} ${squares.at(-1)}`;
}
