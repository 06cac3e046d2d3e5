/** What the server puts before static/worker/worker.js. */
declare const EDITION: { cache: string; offline: string; assets: string[]; icon: string; badge: string };
