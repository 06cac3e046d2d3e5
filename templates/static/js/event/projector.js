// A screen that nobody touches: it turns its own pages, and stays awake.

import { findAll } from '../dom.js';
import { turnTo } from '../regions.js';

const PAGE_MILLISECONDS = 10_000;
/** A little of each page stays in view, so that no line is only ever seen cut. */
const PAGE_SHARE = 0.85;

/** The ids of the panels that have been shown to their end. @type {Set<string>} */
const shown = new Set();

async function turnPages() {
  const behavior = matchMedia('(prefers-reduced-motion: reduce)').matches ? 'auto' : 'smooth';
  const panels = findAll('.event-panel');
  for (const panel of panels) {
    const atEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
    if (atEnd) shown.add(panel.id);
    panel.scrollTo({ top: atEnd ? 0 : panel.scrollTop + panel.clientHeight * PAGE_SHARE, behavior });
  }
  // Long lists come in parts. Following the link to the next would leave the full screen.
  const next = document.getElementById('next-page')?.getAttribute('href');
  if (!next || !panels.every((panel) => shown.has(panel.id))) return;
  shown.clear();
  await turnTo(next);
  for (const panel of findAll('.event-panel')) panel.scrollTo({ top: 0, behavior: 'instant' });
}

async function enterFullScreen() {
  await document.documentElement.requestFullscreen();
  // There is no wake lock over plain HTTP, as on a club's network.
  await navigator.wakeLock?.request('screen');
}

document.addEventListener('click', ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.closest('[data-full-screen]')) return;
  target.blur();
  (document.fullscreenElement ? document.exitFullscreen() : enterFullScreen()).catch(() => {});
});

setInterval(turnPages, PAGE_MILLISECONDS);
