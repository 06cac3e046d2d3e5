// Wherever a player is on the site, tells them what awaits them and takes them to a game that begins.

import { find } from './dom.js';
import { leaveFor } from './drafts.js';
import { subscribe } from './live.js';
import { t } from './messages.js';
import { SCRIPT_HEADERS } from './editions.js';
import { firstTime, hasHappened } from './seen.js';
import { playSound } from './sound.js';
import { toast } from './toasts.js';

/**
 * @typedef {{name: string, kind: string, ready: boolean}} Seat
 *
 * @typedef {object} AgendaGame
 * @property {string} id
 * @property {string} match_id
 * @property {string} status
 * @property {number} ply
 * @property {'white' | 'black'} colour
 * @property {Seat} white_player
 * @property {Seat} black_player
 * @property {string | null} tournament_id
 * @property {{running: string | null}} [clock]
 * @property {boolean} your_turn
 * @property {boolean} realtime
 *
 * @typedef {object} Agenda
 * @property {{id: string, challenger_player: {name: string}}[]} incoming
 * @property {AgendaGame[]} games
 * @property {{id: string, code: string, args?: Record<string, string>, link: string}[]} notices
 *
 * @typedef {{id: string, text: string, href: string, label: string, onClose?: () => void}} Alert
 */

/** A tab in the background lets the one being looked at go to the board first. */
const BACKGROUND_WAIT_MILLISECONDS = 800;
/** Time to see how one game ended before the next round begins. */
const RESULT_PAUSE_MILLISECONDS = 4000;
const OPENING_PLIES = 3;
const MOST_ALERTS = 3;
/** The notices whose own page says as much. */
const SAID_BY_PAGE = new Set([
  'draw_offered', 'stop_offered', 'lost_on_time', 'won_on_time', 'nobody_turned_up', 'match_forfeited', 'match_deserted',
  'challenge_declined', 'takeback_offered', 'takeback_accepted',
]);

/** @type {Agenda} */
let agenda = { incoming: [], games: [], notices: [] };
/** @type {Map<string, HTMLElement>} */
const showing = new Map();
let leaving = false;

subscribe('me', (data) => {
  agenda = data;
  passNoticesAboutThisPage();
  showCount();
  noteWaits();
  goToNewGame();
  showAlerts();
});
document.addEventListener('refreshed', showAlerts);

/** Whoever is on the page that a notice points to has no need to open it or to close it. */
function passNoticesAboutThisPage() {
  for (const { id, code, args, link } of agenda.notices) {
    if (link !== location.pathname || document.hidden || !firstTime(`closed ${id}`)) continue;
    if (!SAID_BY_PAGE.has(code)) toast(t(`notice.${code}`, args));
    dismiss(id);
  }
}

function showCount() {
  const turns = gamesElsewhere().filter((game) => game.your_turn && !game.realtime);
  const count = agenda.incoming.length + agenda.notices.length + turns.length;
  const badge = find('#agenda-count');
  badge.hidden = count === 0;
  badge.textContent = String(count);
  badge.title = badge.ariaLabel = t('alert.count', { Count: count });
}

/** The game page of a match opens its next game itself, after a pause. */
function gamesElsewhere() {
  const here = document.querySelector('.game')?.getAttribute('data-match');
  return agenda.games.filter((game) => game.match_id !== here && game.status === 'active');
}

/** Whether this page is a game of the player's with the clock running, which nothing should disturb. */
function isAtBoard() {
  return agenda.games.some((game) => game.realtime && !awaitsOpponent(game) && location.pathname === `/games/${game.id}`);
}

/** @param {AgendaGame} game */
function opponentIn(game) {
  return game.colour === 'white' ? game.black_player : game.white_player;
}

/**
 * The wait for the other player of an invitation can take hours.
 * @param {AgendaGame} game
 */
function awaitsOpponent(game) {
  return !game.tournament_id && !opponentIn(game).ready && game.clock?.running === null;
}

/**
 * What calls the player to a game: its beginning, or the arrival of the opponent for whom they left it waiting.
 * @param {AgendaGame} game
 */
function callTo(game) {
  return hasHappened(`awaited ${game.id}`) && !awaitsOpponent(game) ? `joined ${game.id}` : `opened ${game.id}`;
}

function noteWaits() {
  for (const game of agenda.games.filter(({ realtime }) => realtime)) {
    if (awaitsOpponent(game)) firstTime(`awaited ${game.id}`);
    else if (location.pathname === `/games/${game.id}`) firstTime(callTo(game));
  }
}

/**
 * A game well under way is being played on another device.
 * @param {AgendaGame} game
 */
function isBeginning(game) {
  return !game[`${game.colour}_player`].ready || game.ply <= OPENING_PLIES;
}

function goToNewGame() {
  const game = gamesElsewhere().find((game) => game.realtime && isBeginning(game) && !hasHappened(callTo(game)));
  if (!game || isAtBoard() || leaving) return;
  leaving = true;
  const go = () => {
    leaving = firstTime(callTo(game));
    if (leaving) leaveFor(`/games/${game.id}`);
    else showAlerts();
  };
  const justPlayed = document.querySelector('.game-typing[hidden]') !== null;
  setTimeout(go, (justPlayed ? RESULT_PAUSE_MILLISECONDS : 0) + (document.hidden ? BACKGROUND_WAIT_MILLISECONDS : 0));
}

/** @returns {Alert[]} */
function alerts() {
  const games = gamesElsewhere().filter((game) => game.realtime || !hasHappened(`opened ${game.id}`));
  return [
    ...games.map((game) => ({
      id: game.id,
      text: t(game.realtime && awaitsOpponent(game) ? 'alert.awaiting' : 'alert.playing', { Name: opponentIn(game).name }),
      href: `/games/${game.id}`,
      label: t('alert.to_board'),
    })),
    ...agenda.incoming.map(({ id, challenger_player }) => ({
      id,
      text: t('alert.challenge', { Name: challenger_player.name }),
      href: `/challenges/${id}`,
      label: t('alert.open'),
    })),
    ...agenda.notices.map(({ id, code, args, link }) => ({
      id,
      text: t(`notice.${code}`, args),
      href: link || '/challenges',
      label: t('alert.open'),
      onClose: () => dismiss(id),
    })),
  ];
}

/** Keeps a toast for each thing that the page does not show already. */
function showAlerts() {
  if (leaving) return;
  const urgent = (/** @type {string} */ id) => agenda.games.some((game) => game.id === id && game.realtime);
  const open = alerts().filter(({ id }) => !hasHappened(`closed ${id}`) && (urgent(id) || !isAtBoard()));
  if (open.filter(({ id }) => firstTime(`heard ${id}`)).length > 0) playSound('notice');
  const onPage = (/** @type {string} */ id) => document.querySelector(`#agenda, [data-challenge="${id}"]`);
  const wanted = open.filter(({ id }) => !onPage(id)).slice(0, MOST_ALERTS);
  for (const [id, element] of showing) {
    if (wanted.some((alert) => alert.id === id)) continue;
    element.remove();
    showing.delete(id);
  }
  for (const alert of wanted.filter(({ id }) => !showing.has(id))) {
    const element = toast(alert.text, alert);
    showing.set(alert.id, element);
    element.querySelector('button')?.addEventListener('click', () => firstTime(`closed ${alert.id}`));
    for (const control of element.querySelectorAll('a, button')) control.addEventListener('click', () => alert.onClose?.());
  }
}

/** @param {string} noticeID */
function dismiss(noticeID) {
  const body = new URLSearchParams({ _csrf: find('input[name="_csrf"]').getAttribute('value') ?? '' });
  const options = { method: 'POST', body, headers: SCRIPT_HEADERS, keepalive: true };
  fetch(`/notices/${noticeID}/dismiss`, options).catch(() => {});
}
