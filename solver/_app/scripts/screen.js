/* global morph, withMotion, showPreferences */
/* exported bytesOf, show, showTrouble, shown */

/**
 * @typedef {object} Reply As `App.respond` gives it.
 * @property {string} address
 * @property {boolean} isStep Whether Back should return to the address before.
 * @property {boolean} [isIdle] Whether the page can be loaded afresh, with no match disturbed.
 * @property {string} language
 * @property {string} title
 * @property {string} screen
 * @property {string} stamp
 * @property {string[]} frames Pages to show first, each for as long as its cards move.
 * @property {string} html
 * @property {number | null} progress
 * @property {{name: string, base64: string} | null} download
 */

/** What is on the screen. `once` is new with each change of it. */
const shown = { address: "", screen: "", html: "", stamp: "", once: "", isByKeyboard: false };

/** @param {Reply} reply @param {() => boolean} isWanted */
async function show(reply, isWanted) {
  document.documentElement.lang = reply.language;
  document.title = reply.title.includes("Pişti") ? reply.title : `${reply.title} · Pişti`;
  for (const frame of reply.frames) {
    await withMotion(() => draw(frame, reply.screen));
    if (!isWanted()) return;
  }
  withMotion(() => draw(reply.html, reply.screen));
  Object.assign(shown, { address: reply.address, stamp: reply.stamp });
  for (const bar of document.querySelectorAll("#app progress")) {
    bar.setAttribute("value", String(reply.progress ?? 0));
  }
  if (reply.download) save(reply.download.name, reply.download.base64);
}

/** @param {string} html @param {string} screen */
function draw(html, screen) {
  if (html === shown.html) return;
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const [fresh, isNew] = [document.createElement("template"), screen !== shown.screen];
  const before = sentences();
  fresh.innerHTML = html;
  if (isNew) app.replaceChildren(fresh.content);
  else morph(app, fresh.content);
  Object.assign(shown, { html, screen, once: String(Math.random()) });
  showPreferences();

  if (isNew) scrollTo(0, 0);
  document.getElementById("notice")?.scrollIntoView({ block: "nearest" });
  const next = "[data-focus] :is(button, input, a):not(:disabled)";
  const focused = document.activeElement;
  if (isNew) app.querySelector("h1")?.focus({ preventScroll: true });
  else if (shown.isByKeyboard && (focused === document.body || focused?.matches(":disabled"))) {
    /** @type {HTMLElement | null} */ (app.querySelector(next))?.focus({ preventScroll: true });
  }
  const news = sentences().filter((sentence) => !before.includes(sentence));
  if (news.length || isNew) document.getElementById("said")?.replaceChildren(news.join(" "));
}

/** Those that a screen reader is told of when they appear. */
function sentences() {
  const marked = [...document.querySelectorAll("[data-say]")];
  return marked.filter((each) => each.getClientRects().length).map((each) => each.textContent);
}

/** @param {string} base64 */
function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} name @param {string} base64 */
function save(name, base64) {
  const href = URL.createObjectURL(
    new Blob([bytesOf(base64)], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string | null} cause The id of the sentence that says it. */
function showTrouble(cause) {
  const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  trouble.hidden = cause === null;
  for (const sentence of trouble.querySelectorAll("p")) sentence.hidden = sentence.id !== cause;
}
