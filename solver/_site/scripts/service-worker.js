// It serves the oldest whole version in the caches. The page's versions.js fills and empties them.

const { scope } = /** @type {any} */ (self).registration;

addEventListener("fetch", (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  const isForAnUpdate = request.mode !== "navigate" && request.cache === "no-store";
  if (isForAnUpdate || !request.url.startsWith(scope)) return;
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const found = caches.match(address, { ignoreVary: true });
  event.respondWith(found.then((kept) => kept ?? fetch(request)));
});
