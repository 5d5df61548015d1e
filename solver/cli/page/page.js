"use strict";
/**
 * @typedef {Record<"previous" | "next" | "mistake", HTMLButtonElement> & Record<"moves" | "beliefs", HTMLTableElement>
 *   & { round: HTMLSelectElement, hands: HTMLInputElement, graph: SVGSVGElement }} Elements
 * @type {<Id extends string>(id: Id) => Id extends keyof Elements ? Elements[Id] : HTMLElement}
 */
const byId = (id) => /** @type {any} */ (document.getElementById(id));
const rounds = JSON.parse(byId("rounds").textContent);
const steps = rounds.flatMap((round, at) => round.steps.map((step) => ({ round, at, step })));
const PLACES = { 2: ["near", "across"], 3: ["near", "right", "left"], 4: ["near", "right", "across", "left"] };
const PILE_SHOWN = 4;
const GRAPH = { left: 30, step: 10, top: 10, height: 90 };
let now = 0;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function shape(tag, attributes, text = "") {
  const element = document.createElementNS(byId("graph").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

const labels = (cards) => cards.split(" ").filter(Boolean);

function card(label, mark = "") {
  if (label === "?") return make("div", "card back");
  // The selector keeps a phone from drawing a suit as an emoji.
  const face = label.replace(/[♣♦♥♠]/, "\n$&\uFE0E");
  return make("div", `card ${/[♦♥]/.test(label) ? "red" : ""} ${mark}`, face);
}

function drawTable(round, step, isOpen) {
  const count = round.names.length;
  const seats = round.names.map((name, at) => {
    const moves = at + 1 === step.seat;
    const isShown = isOpen || at + 1 === round.you;
    const held = labels(step.hands[at]);
    const played = moves ? held.indexOf(step.card) : -1;
    const cards = held.map((label, slot) => {
      if (slot === played) return card(label, "played");
      return isShown ? card(label, moves && label === step.best ? "best" : "") : card("?");
    });
    if (moves && !isShown) cards.push(...cards.splice(played, 1)); // its place would tell of the rest
    const place = PLACES[count][(at + 1 - round.you + count) % count];
    const seat = make("div", `seat ${place} ${moves ? "moving" : ""}`, make("span", "", name), make("div", "cards", ...cards));
    seat.style.gridArea = place;
    return seat;
  });
  const pile = labels((isOpen && step.open_pile) || step.pile);
  const under = pile.length > PILE_SHOWN ? [make("small", "", `+${pile.length - PILE_SHOWN}`)] : [];
  byId("pile").replaceChildren(...under, ...pile.slice(-PILE_SHOWN).map((label) => card(label)));
  byId("pile").title = pile.join(" ");
  byId("table").replaceChildren(byId("pile"), ...seats);
}

function drawGraph(round, step) {
  const values = round.graph.map(([, value]) => value);
  const high = Math.ceil(Math.max(1, ...values)), low = Math.floor(Math.min(-1, ...values));
  const x = (number) => GRAPH.left + GRAPH.step * number;
  const y = (value) => GRAPH.top + (GRAPH.height * (high - value)) / (high - low);
  const valueAt = new Map(round.graph);
  byId("graph").replaceChildren(
    shape("line", { class: "zero", x1: x(0), x2: x(48), y1: y(0), y2: y(0) }),
    shape("text", { x: 0, y: y(high) + 4 }, `+${high}`),
    shape("text", { x: 0, y: y(low) + 4 }, `${low}`),
    shape("line", { class: "now", x1: x(step.number), x2: x(step.number), y1: 0, y2: 110 }),
    shape("polyline", { class: "values", points: round.graph.map(([n, v]) => `${x(n)},${y(v)}`).join(" ") }),
    ...round.steps.filter((each) => each.best).map((each) => shape("circle", {
      class: each.grade, cx: x(each.number), cy: y(valueAt.get(each.number) ?? 0), r: each.seat === round.you ? 6 : 3.5,
    })),
  );
  byId("caption").textContent = round.caption;
}

function drawFigures(round, step) {
  byId("moves").tBodies[0].replaceChildren(...step.moves.map((cells) =>
    make("tr", cells[0] === step.card ? "played" : "", ...cells.map((cell) => make("td", "", cell)))));
  for (const row of byId("moves").rows) {
    [...row.cells].forEach((cell, at) => { cell.hidden = step.moves.every((cells) => !cells[at]); });
  }
  byId("beliefs").tBodies[0].replaceChildren(...Object.entries(step.beliefs).map(([seat, chances]) =>
    make("tr", "", make("th", "", round.names[Number(seat) - 1]), ...chances.map((chance) => {
      const cell = make("td", "", chance || "-");
      cell.style.background = `rgb(44 160 100 / ${0.7 * chance}%)`;
      return cell;
    }))));
  byId("line").textContent = step.line;
}

const isInView = ({ round, step }) => byId("hands").checked || step.seat === round.you;
const nextMistake = () => steps.findIndex((each, at) => at > now && each.step.best && isInView(each));

function show(index) {
  now = Math.max(0, Math.min(steps.length - 1, index));
  const { round, at, step } = steps[now];
  const tells = isInView(steps[now]);
  drawTable(round, step, byId("hands").checked);
  drawGraph(round, step);
  const texts = {
    result: round.result, assumed: round.assumed.join(" "), won: step.won,
    heading: `${step.heading}: ${step.card}`, grade: step.said,
    reason: tells && step.reason, lesson: tells && step.lesson,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text || "";
  byId("grade").className = step.grade;
  byId("withheld").hidden = tells || !step.moves;
  byId("figures").hidden = !(tells && step.moves);
  if (tells && step.moves) drawFigures(round, step);
  byId("round").selectedIndex = at;
  byId("previous").disabled = now === 0;
  byId("next").disabled = now === steps.length - 1;
  byId("mistake").disabled = nextMistake() < 0;
}

function showPlay(at, number) {
  const distance = (each) => (each.at === at ? Math.abs(each.step.number - number) : Infinity);
  show(steps.reduce((best, each, index) => (distance(each) < distance(steps[best]) ? index : best), 0));
}

function followLink() {
  const [round, number] = location.hash.slice(1).split("-").map(Number);
  showPlay(round - 1, number);
  scrollTo(0, 0);
}

byId("previous").onclick = () => show(now - 1);
byId("next").onclick = () => show(now + 1);
byId("mistake").onclick = () => show(nextMistake());
byId("hands").onchange = () => show(now);
byId("round").onchange = () => showPlay(byId("round").selectedIndex, 0);
byId("graph").onclick = (event) => {
  const box = byId("graph").getBoundingClientRect();
  const across = ((event.clientX - box.left) / box.width) * byId("graph").viewBox.baseVal.width;
  showPlay(steps[now].at, (across - GRAPH.left) / GRAPH.step);
};
for (const link of document.links) {
  link.onclick = () => setTimeout(followLink); // also when the address has that play already
}
addEventListener("hashchange", followLink);
addEventListener("keydown", (event) => {
  const id = { arrowleft: "previous", arrowright: "next", m: "mistake", h: "hands" }[event.key.toLowerCase()];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId(id).click();
});
followLink();
