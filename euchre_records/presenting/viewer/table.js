// The card table at one step. `view` is "all", "none" or a seat, which then sits at the bottom.

const PLACES = ["top", "right", "bottom", "left"];

function placeOf(seat, view) {
  const turns = SEATS.includes(view) ? SEATS.indexOf("S") - SEATS.indexOf(view) : 0;
  return PLACES[(SEATS.indexOf(seat) + turns + 4) % 4];
}

const sees = (view, seat) => view === "all" || view === seat;
const isCall = (step) => Boolean(step.said) && step.action !== "pass";

function drawTable(game, hand, steps, at, view) {
  const step = steps[at];
  const seats = SEATS.map((seat) => drawSeat(game, hand, step, seat, view));
  const middle = step.trick.length ? drawTrick(step, view) : drawBidding(hand, steps.slice(0, at + 1), view);
  const felt = el("div.felt", {}, drawTrump(step), drawScore(game, hand, step), seats, middle);
  return el("div.table", { role: "group", "aria-label": "The card table" }, felt);
}

function drawSeat(game, hand, step, seat, view) {
  const out = step.out.includes(seat);
  const roles = [
    seat === hand.dealer && "dealer",
    seat === step.maker && "maker",
    step.out.includes(SEATS[(SEATS.indexOf(seat) + 2) % 4]) && "alone",
    out && "sits out",
  ];
  const won = step.winners.filter((winner) => winner === seat).length;
  const plate = el(
    "div.plate",
    { title: game.names[seat] },
    el("span.compass", {}, seat),
    el("span.name", {}, game.names[seat]),
    won > 0 && el("span.won", { title: "Tricks taken" }, won),
  );
  return el(
    `div.seat.${placeOf(seat, view)}.${out ? "out" : ""}.${seat === step.active ? "active" : ""}`,
    { "data-seat": seat },
    el("div.who", {}, plate, el("div.roles", {}, roles.filter(Boolean).join(" · "))),
    drawHolding(step, seat, view),
  );
}

function drawHolding(step, seat, view) {
  const isProof = (card) => step.proofs.includes(card);
  const held = [...(step.hands[seat] ?? [])];
  const maybe = step.maybe[seat] ?? [];
  // Where the proof is one of several cards, they share the place of the one unknown card that it must be.
  const either = maybe.filter(isProof);
  if (either.length > 0 && held.includes(UNKNOWN)) held.splice(held.indexOf(UNKNOWN), 1, ...either);
  // A proof is shown whoever is looking, as it would be turned up at the table. Face-down cards go after it.
  const isShown = (card) => sees(view, seat) || isProof(card);
  const cards = [...held.filter(isShown), ...held.filter((card) => !isShown(card))].map((card) =>
    playingCard(card, { step, mark: isProof(card) && "proof", label: either.indexOf(card) > 0 && "or", hidden: !isShown(card) }),
  );
  const perhaps = sees(view, seat) ? maybe.filter((card) => !held.includes(card)) : [];
  const title = "These were in the hand, and the record does not say which left it";
  return [
    el(`div.fan.${cards.length > 5 ? "crowded" : ""}`, {}, cards),
    perhaps.length > 0 && el("div.maybe", { title }, "perhaps ", perhaps.map((card) => chip(card))),
  ];
}

function drawTrick(step, view) {
  const markOf = (seat, card, place) => {
    const fault = step.faults[card];
    if (fault) return fault;
    if (step.kind === "trick" && seat && seat === step.seat) return "wins";
    return place === 0 ? "led" : null;
  };
  const seated = step.trick.every(([seat]) => seat) && new Set(step.trick.map(([seat]) => seat)).size === step.trick.length;
  const cards = step.trick.map(([seat, card], place) => {
    const isNew = step.kind === "play" && place === step.trick.length - 1;
    const drawn = playingCard(card, { step, mark: markOf(seat, card, place) });
    return el(`div.played.${seated ? placeOf(seat, view) : ""}.${isNew ? "new" : ""}`, {}, drawn);
  });
  return seated ? cards : el("div.unseated", {}, cards);
}

function drawBidding(hand, soFar, view) {
  const step = soFar.at(-1);
  if (step.kind === "score") return el("div.result", {}, hand.result);
  if (soFar.some((earlier) => earlier.kind === "play")) return null;
  const lastSaid = new Map(soFar.filter((earlier) => earlier.said && earlier.seat).map((bid) => [bid.seat, bid]));
  const bubbles = [...lastSaid].map(([seat, bid]) =>
    el(`div.said.${placeOf(seat, view)}.${isCall(bid) ? "call" : ""}`, {}, bid.said),
  );
  return [step.upcard && el("div.upcard", {}, playingCard(step.upcard, { mark: "upcard" })), bubbles];
}

function drawTrump(step) {
  const trump =
    step.trump &&
    el(
      "div.trump",
      { role: "img", "aria-label": `Trump: ${SUITS[step.trump]}` },
      el(`b.${inkOf(step.trump)}`, {}, SYMBOLS[step.trump] ?? "NT"),
      "trump",
    );
  const turnedDown = step.turnedDown && el("div.turned-down", {}, chip(step.turnedDown), " turned down");
  return el("div.corner.first", {}, trump, turnedDown);
}

function drawScore(game, hand, step) {
  const score = step.kind === "score" ? hand.after : hand.before;
  const row = (side, seats) =>
    el(
      "tr",
      { title: game.sides[side] },
      el("th", {}, seats.join("–")),
      el("td", {}, score ? score[side] : "?"),
      el("td", {}, step.winners.filter((seat) => seats.includes(seat)).length),
    );
  const head = el("tr", {}, el("td"), el("th", {}, "score"), el("th", {}, "tricks"));
  return el("table.corner.second", {}, head, row(0, ["N", "S"]), row(1, ["E", "W"]));
}
