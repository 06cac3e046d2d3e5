// The service worker. The server puts EDITION before it.
//
// Every page comes from the network. The cache holds only the offline page and what it
// needs, and is read only when the network has failed, so it cannot hide a new release.

/* global EDITION */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET') return;
  if (request.mode === 'navigate') {
    const page = Promise.resolve(event.preloadResponse).then((early) => early ?? fetch(request));
    event.respondWith(page.catch(() => kept(EDITION.offline)));
  } else if (EDITION.assets.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => kept(request.url)));
  }
});

worker.addEventListener('push', (event) => {
  const { title, body, url, lang } = event.data?.json() ?? {};
  const options = { body, lang, tag: url, renotify: true, icon: EDITION.icon, badge: EDITION.badge };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});

async function install() {
  const cache = await caches.open(EDITION.cache);
  await cache.addAll([EDITION.offline, ...EDITION.assets]);
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name !== EDITION.cache) await caches.delete(name);
  }
  // With this, a page's request does not wait for the worker to start.
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {string} address */
async function kept(address) {
  return (await caches.match(address, { cacheName: EDITION.cache, ignoreVary: true })) ?? Response.error();
}

/**
 * Brings forward the window that has a page, or opens one. No other is led away, since it may hold a game.
 * @param {string} path
 */
async function show(path) {
  const windows = await worker.clients.matchAll({ type: 'window' });
  const showing = windows.find(({ url }) => new URL(url).pathname === path);
  await (showing ? showing.focus() : worker.clients.openWindow(path));
}
