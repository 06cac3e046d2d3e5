// Typing a room's results: without the mouse, and one board to a double click.

import './desk_keys.js';
import './desk_steady.js';
import './own_lines.js';

const DOUBLE_CLICK_MILLISECONDS = 700;
const DOUBLE_CLICK_PIXELS = 24;

/** @type {MouseEvent | null} */
let lastPress = null;

// A result moves the boards below it. The stylesheet guards the forms that are new, and this those that have moved.
document.addEventListener('click', (event) => {
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const repeated = lastPress && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
    Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < DOUBLE_CLICK_PIXELS;
  if (repeated) event.preventDefault();
  else if (event.target.closest('.desk-quick button, .desk-release button')) lastPress = event;
});
