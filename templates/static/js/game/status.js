// The words around the board: whose turn it is, the draw counters, who is connected.

import { onlyCaptures } from '../board/entry.js';
import { describeMove } from '../board/speech.js';
import { announce, find, findAll } from '../dom.js';
import { subscribe } from '../live.js';
import { t } from '../messages.js';
import { refresh } from '../regions.js';
import { playSound } from '../sound.js';
import { serverNow } from '../times.js';
import { isSeated } from './seat.js';

/** @import { Colour } from '../board/geometry.js' */
/** @import { Game } from './types.js' */

/** The move rule's count is shown from its tenth move. */
const COUNT_SHOWN_FROM_PLIES = 20;
/** Going from one page to the next is no absence. */
const AWAY_AFTER_MILLISECONDS = 4000;
const DEADLINE_MARGIN_MILLISECONDS = 300;

const title = document.title;
let deadlineTimer = 0;

/**
 * @param {Game} game
 * @param {Colour | undefined} own
 */
export function showStatus(game, own) {
  const mine = game.status === 'active' && game.turn === own && isSeated(own);
  document.title = mine ? `${t('game.your_turn')} · ${title}` : title;
  for (const line of findAll('.game-turn')) {
    line.textContent = mine ? t('game.your_turn') : t(`game.to_move.${game.turn}`);
    line.classList.toggle('mine', mine);
  }
  for (const line of findAll('.game-counters')) line.textContent = counters(game);
  for (const form of findAll('.game-typing')) form.hidden = isOver(game);
}

/** @param {Game} game */
export function isOver(game) {
  return game.status === 'finished' || game.status === 'cancelled';
}

/** @param {Game} game */
function counters(game) {
  const lines = [];
  const { repetitions = '', moveLimit = '' } = find('.game').dataset;
  if (game.repetitions > 1) {
    lines.push(t('game.repetitions', { Count: game.repetitions, Limit: repetitions }));
  }
  // An ending's own count always runs out before the move rule's.
  if (game.ending_left !== undefined) {
    lines.push(t('game.ending_left', { Left: Math.ceil(game.ending_left / 2) }));
  } else if (game.move_rule_count >= COUNT_SHOWN_FROM_PLIES) {
    lines.push(t('game.quiet_moves', { Count: Math.floor(game.move_rule_count / 2), Limit: moveLimit }));
  }
  return lines.join(' ');
}

/**
 * Tells what has changed, and has the server redraw the panel if more than a move happened.
 * @param {Game} before
 * @param {Game} game
 * @param {string[]} positions
 * @param {Colour | undefined} own
 */
export function tellChanges(before, game, positions, own) {
  for (let ply = before.ply; ply < game.ply; ply++) {
    announce(describeMove(game.played[ply], positions[ply + 1]));
  }
  if (game.ply > before.ply && game.turn === own && onlyCaptures(game.legal)) {
    announce(t('game.must_capture', { Moves: game.legal_moves.join(', ').replaceAll('x', ' ') }));
  }
  if (isOver(game) && !isOver(before)) playSound('end');
  else if (own && game.draw_offer && game.draw_offer !== own && !before.draw_offer) playSound('notice');
  else if (own && game.takeback_offer && game.takeback_offer !== own && !before.takeback_offer) playSound('notice');

  const onlyMoves = game.version - before.version === game.ply - before.ply && phase(game) === phase(before);
  if (!onlyMoves || document.querySelector('#claimable')) refresh();
  awaitDeadline(game, own);
}

/** @param {Game} game */
function phase({ status, draw_offer, stop_offer, takeback_offer, white_player, black_player }) {
  return [status, draw_offer, stop_offer, takeback_offer, white_player.ready, black_player.ready].join();
}

/**
 * Redraws the panel when time alone changes it: the clock starts, or the game can be claimed.
 * @param {Game} game
 * @param {Colour | undefined} own
 */
export function awaitDeadline(game, own) {
  clearTimeout(deadlineTimer);
  const claimable = own && game.turn !== own ? Date.parse(game.claimable_at ?? '') - serverNow() : 0;
  const wait = game.clock ? game.clock.starts_in_ms : claimable;
  if (wait > 0) deadlineTimer = setTimeout(refresh, wait + DEADLINE_MARGIN_MILLISECONDS);
}

/**
 * @param {Game} game
 * @param {Colour | undefined} own
 */
export function watchPresence(game, own) {
  for (const colour of /** @type {const} */ (['white', 'black'])) {
    let timer = 0;
    for (const mark of findAll(`#away-${colour}`)) {
      const showAway = () => {
        mark.hidden = false;
        // An opponent who vanishes may have been suspended, which the panel then says.
        if (own) refresh();
      };
      subscribe(`presence:${game[`${colour}_player`].id}`, ({ online }) => {
        clearTimeout(timer);
        mark.hidden = true;
        if (!online) timer = setTimeout(showAway, AWAY_AFTER_MILLISECONDS);
        else if (document.getElementById(`suspended-${colour}`)) refresh();
      });
    }
  }
  document.addEventListener('connection', (event) => {
    find('#offline').hidden = event instanceof CustomEvent && event.detail;
  });
}
