// The page's one socket. It opens with the first subscription and reopens by itself.

/** @typedef {(data: any, version: number) => void} Listener */

const FIRST_RETRY_MILLISECONDS = 250;
const LAST_RETRY_MILLISECONDS = 5000;

/** @type {Map<string, {listeners: Listener[], version: number}>} */
const topics = new Map();
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;

/**
 * Calls a listener with a topic's snapshot, now and on every change.
 * @param {string} topic
 * @param {Listener} listener
 */
export function subscribe(topic, listener) {
  const subscription = topics.get(topic) ?? { listeners: [], version: 0 };
  subscription.listeners.push(listener);
  topics.set(topic, subscription);
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: 'subscribe', topic }));
}

function connect() {
  const opened = new WebSocket(`${location.origin.replace('http', 'ws')}/api/v1/live`);
  socket = opened;
  opened.onopen = () => {
    failures = 0;
    for (const topic of topics.keys()) opened.send(JSON.stringify({ type: 'subscribe', topic }));
  };
  opened.onmessage = (event) => {
    const { topic, version, data } = JSON.parse(event.data);
    const subscription = topics.get(topic);
    if (!subscription || (version && version <= subscription.version)) return;
    subscription.version = version;
    for (const listener of subscription.listeners) listener(data, version);
  };
  opened.onclose = () => {
    const wait = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** failures++, LAST_RETRY_MILLISECONDS);
    setTimeout(connect, wait * (0.5 + Math.random()));
  };
}
