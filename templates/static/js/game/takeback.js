import { find, findAll } from '../dom.js';

/** @import { Colour } from '../board/geometry.js' */
/** @import { Game } from './types.js' */

/**
 * Makes the form that asks for a takeback name the game as the board shows it.
 * @param {Game} game
 * @param {Colour | undefined} own
 */
export function showTakeback(game, own) {
  for (const form of findAll('#takeback')) {
    find('[name="ply"]', form).setAttribute('value', String(game.ply));
    find('[name="takebacks"]', form).setAttribute('value', String(game.takebacks));
    find('button', form).toggleAttribute('disabled', !own || !game.may_take_back?.includes(own));
  }
}
