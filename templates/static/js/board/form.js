// A board whose move is sent as a form, by the button that the "move-buttons" partial has for it.

import { find, findAll } from '../dom.js';
import { Board } from './board.js';
import { effectOn } from './geometry.js';

const element = find('.board');
const { fen = '' } = element.dataset;
const buttons = findAll('button[name="move"][data-move]');
const board = new Board(element);
const offer = () => board.show({ fen, legalMoves: buttons.flatMap((button) => effectOn(button) ?? []) });

board.onMove = (/** @type {string} */ move) => buttons.find(({ dataset }) => dataset.move === move)?.click();
// The back button restores the page with the move still on its board.
addEventListener('pageshow', ({ persisted }) => persisted && offer());
offer();
