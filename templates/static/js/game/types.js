// The parts of the topic board:ID that the page reads.

/** @import { Colour, Effect } from '../board/geometry.js' */

/**
 * @typedef {object} Clock
 * @property {number} initial_ms
 * @property {number} per_move_ms
 * @property {number} white_ms
 * @property {number} black_ms
 * @property {Colour | null} running
 * @property {number} starts_in_ms
 * @property {number | null} turn_up_ms
 */

/** @typedef {{id: string, kind: string, ready: boolean}} Seat */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {'pending' | 'active' | 'paused' | 'finished' | 'cancelled'} status
 * @property {Seat} white_player
 * @property {Seat} black_player
 * @property {string} start_fen
 * @property {string} fen
 * @property {Colour} turn
 * @property {number} ply
 * @property {string[]} moves
 * @property {string[]} legal_moves
 * @property {Effect[]} played
 * @property {Effect[]} legal
 * @property {Colour | null} draw_offer
 * @property {Colour} [stop_offer]
 * @property {Colour} [takeback_offer]
 * @property {Colour[]} [may_take_back]
 * @property {number} takebacks
 * @property {number} repetitions
 * @property {number} move_rule_count
 * @property {number} [ending_left]
 * @property {string | null} claimable_at
 * @property {Clock} [clock]
 * @property {number} version
 */

export {};
