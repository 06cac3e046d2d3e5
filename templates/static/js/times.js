import { findAll } from './dom.js';
import { t } from './messages.js';

const locale = document.documentElement.lang === 'it' ? 'it-IT' : 'en-GB';

/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {
  date: new Intl.DateTimeFormat(locale, { dateStyle: 'medium' }),
  datetime: new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' }),
};

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
/** When this page arrived, in the terms of performance.now(). */
export const pageArrival = navigation?.responseStart ?? 0;
const serverLead = Number(document.documentElement.dataset.now) - (Date.now() - (performance.now() - pageArrival));

/** The server's time, whatever this device's clock says. */
export function serverNow() {
  return Date.now() + serverLead;
}

/** @param {number} milliseconds */
export function formatTimeLeft(milliseconds) {
  const seconds = Math.floor(Math.max(milliseconds, 0) / 1000);
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  /** @param {number} number */
  const padded = (number) => String(number).padStart(2, '0');
  if (hours >= 24) return t('time.days_hours', { Days: Math.floor(hours / 24), Hours: hours % 24 });
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * Writes times in the reader's zone, and countdowns as they now stand.
 * @param {string} [selector]
 */
export function writeTimes(selector = 'time[data-format]') {
  for (const element of findAll(selector)) {
    const moment = Date.parse(element.getAttribute('datetime') ?? '');
    const format = formats[element.dataset.format ?? ''];
    const text = format ? format.format(moment) : formatTimeLeft(moment - serverNow() + 999);
    if (element.textContent !== text) element.textContent = text;
  }
}

/** The server needs the zone to read a date typed in a form. */
export function reportZone() {
  const { timeZone } = formats.date.resolvedOptions();
  const secure = location.protocol === 'https:' ? '; Secure' : '';
  document.cookie = `damiera_zone=${timeZone}; Path=/; Max-Age=31536000; SameSite=Lax${secure}`;
}

export function keepTimes() {
  writeTimes();
  setInterval(() => writeTimes('time[data-format="countdown"]'), 250);
}
