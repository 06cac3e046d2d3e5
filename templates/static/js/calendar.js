// The server lays out the month, and on a first visit has yet to learn the reader's time zone.

import { find } from './dom.js';

const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
const address = new URL(location.href);

if (find('#calendar').dataset.zone !== timeZone && address.searchParams.get('time_zone') !== timeZone) {
  address.searchParams.set('time_zone', timeZone);
  location.replace(address);
}
