// The page's one socket. It opens with the first subscription and reopens by itself.

/** @typedef {(data: any, version: number) => void} Listener */
/** @typedef {{code: string, detail: string, field?: string, status: number, suggestions?: string[]}} Problem */
/** @typedef {{type: string, id?: string, topic?: string, version?: number, data?: unknown, error?: Problem}} Message */

const FIRST_RETRY_MILLISECONDS = 250;
const LAST_RETRY_MILLISECONDS = 4000;
const PING_MILLISECONDS = 5000;
const SILENCE_MILLISECONDS = 6000;
const LONGEST_PAGE = 200;

/** @type {Map<string, {listeners: Listener[], version: number, data?: unknown}>} */
const topics = new Map();
/** Requests still unanswered, by id. @type {Map<string, (refusal?: Problem) => void>} */
const requests = new Map();
/** @type {WebSocket | undefined} */
let socket;
let requestCount = 0;
let failures = 0;
let retry = 0;
let silence = 0;

/**
 * Calls a listener with a topic's snapshot, now and on every change. After a reconnection it is called
 * with the current one, whatever its version: a database that was restored has gone back in time.
 * @param {string} topic
 * @param {Listener} listener
 */
export function subscribe(topic, listener) {
  const known = topics.get(topic);
  if (known) {
    known.listeners.push(listener);
    if (known.data !== undefined) listener(known.data, known.version);
    return;
  }
  topics.set(topic, { listeners: [listener], version: 0 });
  if (socket) send({ type: 'subscribe', topic });
  else start();
}

/**
 * Sends a message once. If the line is lost no answer comes, and the next snapshot tells what happened.
 * @param {object} message
 * @returns {Promise<Problem | undefined>} the refusal, if there is one
 */
export function request(message) {
  const id = String(++requestCount);
  return new Promise((settle) => {
    requests.set(id, settle);
    send({ ...message, id });
    expectAnswer();
  });
}

/** @param {object} message */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function start() {
  connect();
  setInterval(probe, PING_MILLISECONDS);
  // A phone that wakes, or changes network, should not sit out the wait.
  addEventListener('online', () => (retry ? connect() : probe()));
  document.addEventListener('visibilitychange', () => !document.hidden && (retry ? connect() : probe()));
  document.addEventListener('visibilitychange', tellLook);
}

/** Whoever has a page in view is sent no push or mail about it. */
function tellLook() {
  send({ type: 'look', page: document.hidden ? '' : location.pathname.slice(0, LONGEST_PAGE) });
}

/** A line can die with no word to the browser, which then believes it open for minutes. */
function probe() {
  send({ type: 'ping' });
  expectAnswer();
}

function expectAnswer() {
  if (socket?.readyState === WebSocket.OPEN) silence ||= setTimeout(lose, SILENCE_MILLISECONDS);
}

function connect() {
  clearTimeout(retry);
  retry = 0;
  const { lang, dataset } = document.documentElement;
  const reader = 'embedded' in dataset ? '&as=stranger' : '';
  socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/v1/live?lang=${lang}${reader}`);
  silence = setTimeout(lose, 2 * SILENCE_MILLISECONDS);
  socket.onopen = () => {
    tellLook();
    for (const [topic, subscription] of topics) {
      subscription.version = 0;
      send({ type: 'subscribe', topic });
    }
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lose;
}

function lose() {
  clearTimeout(silence);
  silence = 0;
  if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
  socket?.close();
  requests.clear();
  tellConnection(false);
  const wait = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** failures++, LAST_RETRY_MILLISECONDS);
  retry = setTimeout(connect, wait * (0.5 + Math.random()));
}

/** @param {boolean} online */
function tellConnection(online) {
  document.dispatchEvent(new CustomEvent('connection', { detail: online }));
}

/** @param {Message} message */
function receive({ type, id = '', topic = '', version = 0, data, error }) {
  clearTimeout(silence);
  silence = 0;
  const subscription = topics.get(topic);
  // The server cannot reach its database: start afresh shortly, with nothing forgotten.
  if (error?.status === 503) return lose();
  if (failures > 0) tellConnection(true);
  failures = 0;
  requests.get(id)?.(error);
  requests.delete(id);
  // What was being watched has been deleted, or made private.
  if (error?.status === 404 && subscription?.data !== undefined) document.dispatchEvent(new Event('gone'));
  if (type !== 'snapshot' || !subscription || version < subscription.version) return;
  Object.assign(subscription, { version, data });
  for (const listener of subscription.listeners) listener(data, version);
}
