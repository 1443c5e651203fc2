// The service worker, which keeps the whole site for play offline.

const FILES = $files;
const FAMILY = "grayville " + registration.scope + " ";
const CACHE = FAMILY + "$folder";
const PATIENCE_MS = 3000;

addEventListener("install", (event) => {
  const requests = [new Request("index.html", { cache: "no-cache" }), ...FILES];
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => skipWaiting()),
  );
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The page itself comes from the host if it can, since it names the folder of the newest build. */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const address = request.url.split(/[?#]/)[0];
  if (address !== registration.scope && address !== registration.scope + "index.html") {
    return (await cache.match(request)) ?? fetch(request);
  }
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), late]);
  return fresh && fresh.status < 400
    ? fresh
    : ((await cache.match("index.html")) ?? fetch(request));
}
