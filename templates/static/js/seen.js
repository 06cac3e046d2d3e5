// What has already happened in this browser, shared by its tabs, so that nothing is done twice.

const KEY = 'damiera.seen';
const MOST_KEPT = 200;

/** @type {string[]} */
let events = [];

/** @param {string} event */
export function hasHappened(event) {
  try {
    events = JSON.parse(localStorage.getItem(KEY) ?? '[]');
  } catch {
    // Where storage is blocked the memory lasts as long as the page.
  }
  return events.includes(event);
}

/**
 * Notes an event, and says whether it is new.
 * @param {string} event
 */
export function firstTime(event) {
  if (hasHappened(event)) return false;
  events = [...events.slice(-MOST_KEPT), event];
  try {
    localStorage.setItem(KEY, JSON.stringify(events));
  } catch {
    // As above.
  }
  return true;
}
