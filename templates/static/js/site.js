// Loaded by every page.

import { enhanceForms } from './forms.js';
import { watchRegions } from './regions.js';
import { keepTimes } from './times.js';

keepTimes();
enhanceForms();
watchRegions();
