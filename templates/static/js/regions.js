// Parts of a page that the server draws again when something changes.

import { announce, findAll } from './dom.js';
import { keepDrafts, leaveFor, readDrafts, writeDrafts } from './drafts.js';
import { askForEdition, isShared, readEdition } from './editions.js';
import { subscribe } from './live.js';
import { morph } from './morph.js';
import { writeTimes } from './times.js';

/** A busy tournament changes faster than anyone reads. A page that readers share costs the server little. */
const HINT_PAUSE_MILLISECONDS = 1000;
const SHARED_HINT_PAUSE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 3000;

/** After a refused form the address is where it was posted; the layout knows the page's own. */
export let pageAddress = document.querySelector('input[name="_page"]')?.getAttribute('value') ?? location.href;

let fetching = false;
let wanted = false;
/** Whether the next fetch must be of the present state, with the reader's own parts, as after their own act. */
let afresh = false;
/** The tournament's version in the last hint that has not been acted on. */
let heard = 0;

/** Fetches the page again and updates every [data-live] element, between the events "refreshing" and "refreshed" on the document. */
export function refresh() {
  afresh = true;
  return catchUp();
}

/** Is refresh, after a change that may concern only others. */
export async function catchUp() {
  wanted = true;
  if (fetching) return;
  fetching = true;
  while (wanted) {
    wanted = false;
    await redraw().catch(() => setTimeout(refresh, RETRY_MILLISECONDS));
  }
  fetching = false;
}

/**
 * Draws the regions from another address of this page, without leaving it.
 * @param {string} address
 */
export function turnTo(address) {
  pageAddress = address;
  return refresh();
}

async function redraw() {
  // The page may be ahead of the hint, and another server behind it.
  const version = afresh || !heard ? 0 : Math.max(heard, Number(document.getElementById('event')?.dataset.version ?? 0));
  const wish = { keepOwn: !afresh, version };
  [afresh, heard] = [false, 0];
  const response = await askForEdition(pageAddress, wish);
  if (response.status >= 500 || response.status === 429) throw new Error(`status ${response.status}`);
  if (response.status === 404) return showGone((await response.json()).error);
  if (!response.ok && response.status !== 304) return;
  if (response.redirected) return leaveFor(response.url, 'replace');
  const page = await readEdition(response);
  const known = new Set(findAll('[data-follow], [data-announce]'));
  const drafts = readDrafts();
  document.dispatchEvent(new Event('refreshing'));
  // A region inside another is drawn with it, and that uses up its fresh copy.
  for (const region of findAll('[data-live]:not([data-live] *)')) {
    const fresh = page.getElementById(region.id);
    if (fresh) morph(region, fresh);
  }
  writeDrafts(drafts);
  followTopics();
  writeTimes();
  findAll('[data-follow], [data-announce]').forEach((element) => known.has(element) || greet(element));
  document.dispatchEvent(new Event('refreshed'));
}

/**
 * Puts a message in the place of the page. Loading the page again would cut short a form that is being sent.
 * @param {string} message
 */
function showGone(message) {
  if (document.getElementById('gone')) return;
  for (const part of findAll('main > *')) part.hidden = true;
  const notice = Object.assign(document.createElement('p'), { id: 'gone', className: 'notice warning', role: 'alert', textContent: message });
  document.getElementById('main')?.prepend(notice);
}

/**
 * Acts on an element that has just appeared: [data-announce] is read out, and a link with [data-follow]
 * opens by itself after that many milliseconds.
 * @param {HTMLElement} element
 */
function greet(element) {
  if (element instanceof HTMLAnchorElement && element.dataset.follow) {
    element.classList.add('following');
    setTimeout(() => element.isConnected && leaveFor(element.href), Number(element.dataset.follow));
  } else {
    announce(element.innerText);
  }
}

let paused = false;
let missed = false;

/** Refreshes now if that was not just done, else shortly; a hidden tab waits until it is looked at. */
function refreshSoon() {
  missed = paused || document.hidden;
  if (missed) return;
  paused = true;
  catchUp();
  setTimeout(() => {
    paused = false;
    if (missed) refreshSoon();
  }, isShared() ? SHARED_HINT_PAUSE_MILLISECONDS : HINT_PAUSE_MILLISECONDS);
}

/** @type {Set<string>} */
const followed = new Set();

/** Subscribes to the topics that regions name in data-live. A data-version spares a needless refresh. */
function followTopics() {
  for (const topic of findAll('[data-live]').flatMap((region) => region.dataset.live?.match(/\S+/g) ?? [])) {
    if (followed.has(topic)) continue;
    followed.add(topic);
    subscribe(topic, (_, version) => {
      const regions = findAll(`[data-live~="${topic}"]`);
      if (regions.every((region) => version && version === Number(region.dataset.version))) return;
      if (topic.startsWith('tournament:')) heard = version;
      refreshSoon();
    });
  }
}

/** Across a reconnection one version may stand for other contents, and deadlines and sessions may have changed. */
function startAfresh() {
  const regions = findAll('[data-live]');
  for (const region of regions) delete region.dataset.version;
  afresh = true;
  if (regions.length > 0) refreshSoon();
}

export function watchRegions() {
  keepDrafts();
  followTopics();
  document.addEventListener('connection', (event) => event instanceof CustomEvent && event.detail && startAfresh());
  document.addEventListener('gone', startAfresh);
  document.addEventListener('visibilitychange', () => missed && refreshSoon());
}
