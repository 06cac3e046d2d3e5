// Subscribes this browser to pushes, and sends the subscription with the page's form.

import { find } from './dom.js';
import { t } from './messages.js';

const form = /** @type {HTMLFormElement} */ (find('#push'));
const button = /** @type {HTMLButtonElement} */ (find('button', form));
const siteKey = Uint8Array.from(atob((form.dataset.key ?? '').replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));

if (!isSecureContext) explain(t('notify.push.insecure'));
else if (!('serviceWorker' in navigator && 'PushManager' in window)) explain(t('notify.push.unsupported'));
else if (Notification.permission === 'denied') explain(t('notify.push.blocked'));
else offer();

async function offer() {
  button.addEventListener('click', turnOn);
  // The server may still hold a subscription that the browser has given up.
  form.hidden = 'subscribed' in form.dataset && (await (await navigator.serviceWorker.ready).pushManager.getSubscription()) !== null;
}

async function turnOn() {
  button.disabled = true;
  try {
    if ((await Notification.requestPermission()) !== 'granted') return explain(t('notify.push.blocked'));
    const { pushManager } = await navigator.serviceWorker.ready;
    // An earlier one may be dead, or made for other keys.
    await (await pushManager.getSubscription())?.unsubscribe();
    const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey })).toJSON();
    for (const [name, value] of Object.entries({ endpoint, p256dh: keys?.p256dh, auth: keys?.auth })) {
      find(`[name="${name}"]`, form).setAttribute('value', value ?? '');
    }
    form.submit();
  } catch {
    explain(t('notify.push.failed'));
  }
}

/** @param {string} problem */
function explain(problem) {
  Object.assign(find('#push-problem'), { textContent: problem, hidden: false });
  button.disabled = false;
}
