// Whether the player who opened the page is still logged in. The server closes the socket of a session
// that ends; the panel is drawn again on reconnecting, and names the seat of whoever asks for it then.

import { find, findAll } from '../dom.js';

/** @import { Colour } from '../board/geometry.js' */

/** @param {Colour} own */
export function isSeated(own) {
  return find('#panel').dataset.seat === own;
}

/** @param {Colour} own */
export function watchSeat(own) {
  let lost = false;
  document.addEventListener('refreshed', () => {
    // After a login in another tab, this page's socket is still a stranger's.
    if (lost && isSeated(own)) location.reload();
    lost = !isSeated(own);
    const suspended = document.getElementById(`suspended-${own}`) !== null;
    for (const notice of findAll('#session-ended')) notice.hidden = !lost || suspended;
  });
}
