/* exported SITE, kept, keepSnapshot, keepLatest, isKept, hasUpdate, update */

// The static site's own files, for use offline. Each version has a cache, which is whole once it
// has the page. The service worker serves the oldest, so a newer one waits until that is deleted.

/**
 * @typedef {object} Site What a page says of its version; see solver/_site/builder/pages.py.
 * @property {string} version
 * @property {Record<string, string>} digests Of all its files, by name.
 * @property {string} worker
 * @property {string} engine
 * @property {number} engineBytes
 * @property {Record<string, Record<string, Reply>>} early By language, and then by address.
 */

/** @param {Document} page @returns {Site} */
const siteOf = (page) => JSON.parse(page.getElementById("site")?.textContent ?? "");
const SITE = siteOf(document);
const HOME = new URL(".", location.href).href;
const cacheOf = (version = "") => `pisti ${HOME} ${version}`;

/**
 * The site runs without caches too, as it must where the address is not https.
 * @param {string} name
 */
async function kept(name, cacheName = cacheOf(SITE.version)) {
  return globalThis.caches?.match(name, { cacheName }).catch(() => undefined);
}

async function ownCaches() {
  const names = (await globalThis.caches?.keys().catch(() => [])) ?? [];
  return names.filter((name) => name.startsWith(cacheOf()));
}

/** It takes the place of the engine as it was fetched. @param {Blob} snapshot */
async function keepSnapshot(snapshot) {
  const cache = await caches.open(cacheOf(SITE.version));
  await cache.put(SITE.engine, new Response(snapshot));
}

/** It fails if the host is out of reach, or any file is not the one that its page names. */
async function keepLatest() {
  await navigator.serviceWorker.register("service-worker.js");
  const html = await (await fetch(HOME, { cache: "no-store" })).text();
  const { version, digests } = siteOf(new DOMParser().parseFromString(html, "text/html"));
  const cache = await caches.open(cacheOf(version));
  for (const [name, integrity] of Object.entries(digests)) {
    const request = new Request(name, { integrity, cache: "no-store" });
    if (!(await cache.match(request))) await cache.add(request);
  }
  await cache.put(HOME, new Response(html, { headers: { "Content-Type": "text/html" } }));
  const wanted = [SITE.version, version].map(cacheOf);
  for (const name of await ownCaches()) if (!wanted.includes(name)) await caches.delete(name);
}

async function isKept() {
  return Boolean(await kept(HOME));
}

async function hasUpdate() {
  const names = await ownCaches();
  const later = names.slice(names.indexOf(cacheOf(SITE.version)) + 1);
  return (await Promise.all(later.map((name) => kept(HOME, name)))).some(Boolean);
}

/** @returns {Promise<never>} */
async function update() {
  await caches.delete(cacheOf(SITE.version));
  location.reload();
  return new Promise(() => {});
}
