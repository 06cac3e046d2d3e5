// Loaded by the pages that other sites frame, in place of site.js. It sets no cookie.

import { watchRegions } from './regions.js';
import { keepTimes } from './times.js';

keepTimes();
watchRegions();
