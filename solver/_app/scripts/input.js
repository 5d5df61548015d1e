/* global goBack, hurry, isTapping, look, prefer, shown, stepTo, tap */

const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };
const THUMB = 22; // pixels, either side of a mark on a graph

let lastClick = { time: -Infinity, x: 0, y: 0 };
/** @type {string[]} The ids of keys tapped before the last was answered. */
const waiting = [];

/** @param {MouseEvent} event */
function isSecondOfDouble(event) {
  const { time, x, y } = lastClick;
  if (!event.detail) return false; // it came from the keyboard
  lastClick = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  const distance = Math.hypot(event.clientX - x, event.clientY - y);
  return event.timeStamp - time < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels;
}

/** @param {HTMLFormElement | null} form @returns {Record<string, string>} */
function fieldsOf(form) {
  return Object.fromEntries([...(form ? new FormData(form) : [])].map(([k, v]) => [k, String(v)]));
}

/** A key waits its turn, so that none is lost at a quick table. @param {HTMLButtonElement} button */
async function press(button) {
  if (isTapping()) {
    if ("queues" in button.dataset) waiting.push(button.id);
    else hurry();
    return;
  }
  const fields = "alone" in button.dataset ? {} : fieldsOf(button.form);
  await tap({ ...fields, [button.name]: button.value }, button.dataset.to);
  const next = document.getElementById(waiting.shift() ?? "");
  const wasRefused = document.querySelector("#notice.refusal");
  if (next instanceof HTMLButtonElement && !next.disabled && !wasRefused) press(next);
  else waiting.length = 0;
}

/**
 * The nearest mark if a thumb could have meant it, and otherwise the play under the tap.
 * @param {SVGSVGElement} graph @param {number} x
 */
function placeOn(graph, x) {
  const box = graph.getBoundingClientRect();
  const marks = [...graph.querySelectorAll("use")].map((mark) => ({
    link: mark.dataset.link ?? "",
    distance: Math.abs(box.x + (parseFloat(mark.getAttribute("x") ?? "") * box.width) / 100 - x),
  }));
  const [nearest] = marks.sort((one, other) => one.distance - other.distance);
  const anyPlay = graph.dataset.graph;
  if (!anyPlay || nearest?.distance <= THUMB) return nearest.link;
  const [length, ...plays] = (graph.dataset.plays ?? "").split(" ").map(Number);
  const at = (length * (x - box.x)) / box.width;
  const [play] = plays.sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
  return anyPlay.replace("{}", String(play));
}

/** @param {HTMLElement} button */
async function copyAddress(button) {
  await navigator.clipboard.writeText(location.href);
  button.querySelector("span")?.replaceChildren(button.dataset.copies ?? "");
}

/** @param {HTMLInputElement} input */
async function upload(input) {
  const [file] = input.files ?? [];
  if (!file) return;
  // One byte more than the limit is enough for the app to refuse it.
  const bytes = new Uint8Array(await file.slice(0, Number(input.dataset.most) + 1).arrayBuffer());
  input.value = "";
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  tap({ [input.name]: btoa(text), filename: file.name });
}

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const [button, link] = [target.closest("button"), target.closest("a")];
  const graph = target.closest("[data-graph]");
  const isRepeat = isSecondOfDouble(event);
  shown.isByKeyboard = !event.detail;
  if (button?.name) {
    event.preventDefault();
    if (!isRepeat) press(button);
  } else if (button?.dataset.prefers) {
    const [name, value] = button.dataset.prefers.split(" ");
    prefer(name, value);
    look();
  } else if (button?.dataset.copies) copyAddress(button);
  else if (button?.id === "again") look();
  else if (link && "steps" in link.dataset) {
    event.preventDefault();
    stepTo(link.hash.slice(1));
  } else if (link && "returns" in link.dataset && goBack()) event.preventDefault();
  else if (graph instanceof SVGSVGElement) location.hash = placeOn(graph, event.clientX);
  else if (isTapping()) hurry();
});

addEventListener("submit", (event) => event.preventDefault());

addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (input.type === "file") upload(input);
  else if ("kept" in input.dataset) {
    prefer(input.name, input.type === "checkbox" ? String(input.checked) : input.value);
    look();
  } else if ("sends" in input.dataset) tap(fieldsOf(input.form));
});

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const aliases = new Map([
    ["0", "T"],
    ["1", "A"],
    ["Backspace", "U"],
  ]);
  const key =
    aliases.get(event.key) ?? (event.key.length > 1 ? event.key : event.key.toUpperCase());
  const found = document.querySelectorAll(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  const controls = /** @type {HTMLElement[]} */ ([...found]);
  if (!controls.length || (event.repeat && !key.startsWith("Arrow"))) return;
  event.preventDefault();
  // Two cards of one rank may differ in points, so then the key only goes from one to the other.
  const next = controls[(controls.findIndex((each) => each === target) + 1) % controls.length];
  if (controls.length > 1) next.focus();
  else next.click();
});
