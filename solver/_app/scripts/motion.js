/* global preferences */
/* exported withMotion, hurry */

/** @type {Record<string, number>} Milliseconds for a card to reach the pile. */
const BEATS = { slow: 520, normal: 300, fast: 150, instant: 0 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Change the page. If that brings the table on by one play, show the card fall, and any capture.
 * @param {() => void} change
 * @returns {Promise<unknown>} Settles when there has been time to take it in.
 */
function withMotion(change) {
  const step = Number(document.getElementById("felt")?.dataset.step);
  const held = [...document.querySelectorAll("#at-you [data-card]")];
  const places = new Map(held.map((card) => [card.getAttribute("data-card"), middleOf(card)]));
  change();
  const felt = document.getElementById("felt");
  const beat = Number(felt?.dataset.beat ?? BEATS[preferences().pace] ?? BEATS.normal);
  if (!felt || !beat) return Promise.resolve();
  const wait = (/** @type {number} */ beats) => felt.animate([], beats * beat).finished;
  if (Number(felt.dataset.step) !== step + 1) return wait(2);

  const { from, to, card } = felt.dataset;
  const shown = (/** @type {string} */ selector) =>
    [...felt.querySelectorAll(selector)].find((each) => each.getClientRects().length);
  const [fan, capture] = [shown(".fan"), shown(".capture")];
  if (fan?.lastElementChild && from) {
    const start = (from === "you" && places.get(card ?? "")) || middleOf(seatAt(from));
    const away = shift(fan.lastElementChild, start, "rotate(-14deg)");
    const falling = [
      { transform: away, opacity: from === "you" ? 1 : 0 },
      { opacity: 1, offset: 0.15 },
      {},
    ];
    fan.lastElementChild.animate(falling, { duration: beat, easing: "ease-out" });
  }
  let beats = 2;
  if (fan && capture && to) {
    beats = capture.classList.contains("pisti") ? 6.5 : 4.5;
    showCapture(
      fan,
      capture,
      felt.classList.contains("is-replay") ? null : seatAt(to),
      beat,
      beats,
    );
  }
  return wait(beats);
}

/**
 * @param {Element} fan @param {Element} caption @param {Element | null} taker Null if the cards stay.
 * @param {number} beat @param {number} beats
 */
function showCapture(fan, caption, taker, beat, beats) {
  const growing = [
    { opacity: 0, transform: stillness.matches ? "none" : "scale(0.4)" },
    { opacity: 1, transform: stillness.matches ? "none" : "scale(1.18)", offset: 0.6 },
    { opacity: 1 },
  ];
  caption.animate(growing, { duration: 1.2 * beat, delay: beat, fill: "backwards" });
  if (!taker) return;
  const lying = { visibility: "visible", opacity: 1, transform: "none" };
  const gone = { ...lying, opacity: 0, transform: shift(fan, middleOf(taker), "scale(0.35)") };
  fan.animate(
    [lying, { ...lying, offset: 1 - 1.6 / beats, easing: "ease-in" }, gone],
    beats * beat,
  );
}

/** @param {string} place */
function seatAt(place) {
  return document.getElementById(`at-${place}`) ?? document.body;
}

/** @param {Element} element */
function middleOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Element} element @param {{x: number, y: number}} to @param {string} more */
function shift(element, to, more) {
  const { x, y } = middleOf(element);
  return stillness.matches ? "none" : `translate(${to.x - x}px, ${to.y - y}px) ${more}`;
}

/** End the motion that is under way. */
function hurry() {
  for (const motion of document.getElementById("felt")?.getAnimations({ subtree: true }) ?? []) {
    motion.finish();
  }
}
