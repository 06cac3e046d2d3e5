// Starts the service worker, which shows the offline page and pushes.

/** Browsers offer workers only over HTTPS, and on this machine's own address. */
export function startWorker() {
  if (!('serviceWorker' in navigator)) return;
  // The site works without one, as it must where the browser refuses it.
  navigator.serviceWorker.register(`/service-worker.js?lang=${document.documentElement.lang}`).catch(() => {});
  closeNotificationsOfThisPage();
  document.addEventListener('visibilitychange', closeNotificationsOfThisPage);
}

async function closeNotificationsOfThisPage() {
  if (document.hidden || !('Notification' in window) || Notification.permission !== 'granted') return;
  const worker = await navigator.serviceWorker.ready;
  for (const shown of await worker.getNotifications({ tag: location.pathname })) shown.close();
}
