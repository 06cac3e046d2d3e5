// Loaded by every page but those that other sites frame.

import { enhanceForms } from './forms.js';
import { startWorker } from './install.js';
import { watchRegions } from './regions.js';
import { keepTimes, reportZone } from './times.js';

reportZone();
keepTimes();
enhanceForms();
watchRegions();
startWorker();
