// Loaded by every page but those that other sites frame.

import { findAll } from './dom.js';
import { enhanceForms } from './forms.js';
import { startWorker } from './install.js';
import { watchRegions } from './regions.js';
import { keepTimes, reportZone } from './times.js';

reportZone();
keepTimes();
enhanceForms();
watchRegions();
startWorker();

// On a phone a row of tabs scrolls, and the current one may be out of sight.
for (const tab of findAll('.tabs [aria-current]')) {
  tab.parentElement?.scrollTo({ left: tab.offsetLeft - innerWidth / 2 });
}
