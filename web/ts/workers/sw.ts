// Keeps one whole release in the cache, so that the page works offline and never mixes files of two releases.

declare const self: ServiceWorkerGlobalScope;
/** A hash of the site's files, and their names. The build defines both. */
declare const RELEASE: string;
declare const FILES: string[];

// Caches belong to the origin, which other copies of the site may share.
const prefix = `lanestep ${self.registration.scope} `;
const cacheName = prefix + RELEASE;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(file: string, request: Request): Promise<Response> {
  const cached = await caches.match(file, { cacheName });
  // Some hosts redirect index.html to the folder, and a browser refuses to navigate to a redirected response.
  return cached ? new Response(cached.body, cached) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = (origin + pathname).replace(self.registration.scope, "") || "index.html";
  if (event.request.method === "GET" && FILES.includes(file)) event.respondWith(answer(file, event.request));
});

export {};
