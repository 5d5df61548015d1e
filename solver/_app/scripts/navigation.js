/* global preferences, show, shown, showTrouble */
/* exported Trouble, connect, look, tap, stepTo, goBack, isTapping */
/* exported catchUp, showError, watchOtherTabs */

/**
 * @typedef {object} Ask
 * @property {string} address
 * @property {Record<string, string>} preferences
 * @property {Record<string, string>} [fields]
 * @property {string} [stamp]
 * @property {string} [once]
 */

/** A transport's failure. Its message is the id of the sentence that explains it. */
class Trouble extends Error {}

/** @type {(ask: Ask) => Promise<Reply>} */
let transport;
/** @type {Map<string, number>} How far each page was scrolled when it was left. */
const scrolls = new Map();
let latest = 0; // the number of the request whose reply is wanted
let tapping = 0; // that of a tap whose reply is yet to be shown
let isStepping = false; // whether the address was reached by one step through a round

/** Start the app. @param {typeof transport} carry */
function connect(carry) {
  transport = carry;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", async () => {
    // Only an entry that Back or Forward has reached has a state already.
    if (!history.state) history.replaceState({ hasEarlier: true }, "");
    isStepping = false;
    const { screen, address } = shown;
    scrolls.set(address, scrollY);
    await look();
    scrollTo(0, screen === shown.screen ? 0 : (scrolls.get(shown.address) ?? 0));
  });
  addEventListener("DOMContentLoaded", () => {
    if (!history.state) history.replaceState({ hasEarlier: false }, "");
    look();
  });
}

/** Show the page at the address, as it now is. */
function look() {
  return request({ address: location.hash.slice(1) });
}

/** @param {Record<string, string>} fields @param {string} [address] */
function tap(fields, address = location.hash.slice(1)) {
  tapping = latest + 1;
  return request({ address, fields, stamp: shown.stamp, once: shown.once });
}

function isTapping() {
  return tapping > 0 && tapping === latest;
}

function catchUp() {
  if (!document.hidden && !isTapping()) look();
}

/** Another tab, or the terminal, may have gone on meanwhile. */
function watchOtherTabs() {
  addEventListener("storage", catchUp);
  document.addEventListener("visibilitychange", catchUp);
}

/** @param {unknown} error */
function showError(error) {
  showTrouble(error instanceof Trouble ? error.message : "failed");
}

/** Back undoes a whole run of steps at once. @param {string} address */
function stepTo(address) {
  setAddress(address, !isStepping);
  isStepping = true;
  look();
}

/** @returns {boolean} False if the user came straight to this page. */
function goBack() {
  if (history.state?.hasEarlier) history.back();
  return Boolean(history.state?.hasEarlier);
}

/** @param {string} address @param {boolean} isStep */
function setAddress(address, isStep) {
  if (address === location.hash.slice(1)) return;
  if (isStep) history.pushState({ hasEarlier: true }, "", `#${address}`);
  else history.replaceState(history.state, "", `#${address}`);
}

/**
 * Settles once the first reply is shown. Any work goes on after that, until another request.
 * @param {Omit<Ask, "preferences">} ask
 */
async function request(ask) {
  const number = ++latest;
  const isWanted = () => number === latest;
  document.body.setAttribute("aria-busy", "true");
  let reply = null;
  try {
    reply = await transport({ ...ask, preferences: preferences() });
    if (!isWanted()) return;
    showTrouble(null);
    setAddress(reply.address, reply.isStep);
    if (reply.isStep) scrollTo(0, 0);
    await show(reply, isWanted);
  } catch (error) {
    if (isWanted()) showError(error);
    if (!(error instanceof Trouble)) throw error;
  } finally {
    if (tapping === number) tapping = 0;
  }
  if (!isWanted()) return;
  if (reply && reply.progress !== null) look();
  else document.body.setAttribute("aria-busy", "false");
}
