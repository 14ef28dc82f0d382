// Keeps every file of the site, so that it works offline. A new version takes over once the old one's tabs are closed.

// The build fills these in.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

/** @type {any} */
const worker = self;
const PREFIX = `qiju ${worker.registration.scope} `;

async function keepFiles() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(request, { cacheName: PREFIX + VERSION, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect index.html, and a browser does not go to a page that a worker was redirected to.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(respond(event.request)));
