// The viewer: where in the game we are, the controls that move it, and the address that names it.

/**
 * Show `game` in `root`, and return a function that stops listening to the keyboard.
 * `address` has `read()` and `write(choices)`, which give and take URLSearchParams.
 */
function mountViewer(root, game, address) {
  if (!game.hasCards) {
    fill(root, game.hands.length > 0 && drawScorePad(game));
    return () => {};
  }
  const asked = Object.fromEntries(address.read());
  const now = placeAskedFor(game, asked);
  let addressTimer;
  const steps = () => (now.line ?? now.hand).steps;
  const neighbour = (by) => (now.line ? undefined : game.hands[game.hands.indexOf(now.hand) + by]);

  function move(changes) {
    Object.assign(now, changes);
    keepingFocus(root, draw);
    // Browsers refuse a page that rewrites its address many times a second, as a held key would.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => root.isConnected && address.write(withPlace(address.read(), now)), 100);
  }

  const goToStep = (at) => move({ at });
  const leaveLine = () => move({ line: null, at: now.hand.steps.findIndex((step) => step.lines.includes(now.line)) });

  function goToHand(number, id) {
    move(placeAskedFor(game, { hand: number, step: id, view: now.view }));
  }

  function showHand(number, id) {
    goToHand(number, id);
    parts.strip.scrollIntoView({ block: "start" });
  }

  function chooseView(view) {
    move({ view });
    listMarked();
  }

  function listMarked() {
    fill(parts.marked, game.review && drawMarked(game, now.view, showHand));
  }

  function next() {
    if (now.at < steps().length - 1) goToStep(now.at + 1);
    else if (neighbour(1)) goToHand(neighbour(1).number);
  }

  function back() {
    if (now.line && now.at <= now.line.start) leaveLine();
    else if (now.at > 0) goToStep(now.at - 1);
    else if (neighbour(-1)) move({ hand: neighbour(-1), at: neighbour(-1).steps.length - 1 });
  }

  function nextTrick() {
    const trickEnd = steps().findIndex((step, at) => at > now.at && step.kind === "trick");
    if (trickEnd >= 0) goToStep(trickEnd);
    else if (now.at < steps().length - 1) goToStep(steps().length - 1);
    else next();
  }

  const controls = {
    start: button("control", { onclick: () => move({ line: null, at: 0 }) }, "Start"),
    back: button("control", { onclick: back, title: "Left arrow" }, "Back"),
    next: button("control.primary", { onclick: next, title: "Right arrow" }, "Next"),
    trick: button("control", { onclick: nextTrick, title: "Shift and right arrow" }, "Next trick"),
  };
  const parts = {
    marked: el("section.marked"),
    strip: el("div.strip-holder"),
    table: el("div.table-holder"),
    sentence: el("div.sentence", { "aria-live": "polite" }),
    remarks: el("div.remarks"),
    moves: el("div.moves-holder"),
    editor: el("span"),
  };
  const viewChoice = drawViewChoice(game, now.view, chooseView);
  const rules = el("p.quiet.rules", {}, game.rules);
  fill(
    root,
    game.review && drawHighlights(game.review, parts.marked, !asked.hand, showHand),
    parts.strip,
    el(
      "div.stage",
      {},
      el("div.side", {}, parts.table, el("div.controls", {}, Object.values(controls)), el("div.settings", {}, viewChoice, parts.editor, rules)),
      el("div.side", {}, parts.sentence, parts.moves, parts.remarks),
    ),
    game.hands.length > 1 && drawScorePad(game, showHand),
  );

  function draw() {
    const step = steps()[now.at];
    const atEnd = now.at === steps().length - 1 && !neighbour(1);
    fill(parts.strip, game.hands.length > 1 && drawStrip(game, now.hand, now.view, goToHand));
    requestAnimationFrame(() => centreCurrentTab(parts.strip)); // At once, it would lay the page out twice.
    fill(parts.table, drawTable(game, now.line ?? now.hand, steps(), now.at, now.view));
    parts.table.classList.toggle("what-if", Boolean(now.line));
    fill(parts.sentence, drawSentence(now, step, leaveLine));
    fill(parts.moves, drawMoves(steps(), now.at, now.view, goToStep));
    fill(parts.remarks, drawRemarks(now, step, (line) => move({ line, at: line.start })), drawFindingsElsewhere(steps(), now.at, goToStep));
    fill(parts.editor, drawEditorLink(game, now.hand, "Change this hand, or ask for advice"));
    controls.start.disabled = now.at === 0 && !now.line;
    controls.back.disabled = controls.start.disabled && !neighbour(-1);
    controls.next.disabled = controls.trick.disabled = atEnd;
  }

  function onKey(event) {
    const typing = event.composedPath()[0].closest?.("input, textarea, select, [role=dialog], [role=slider], [role=tab]");
    if (typing || event.altKey || event.ctrlKey || event.metaKey || !root.isConnected) return;
    const action = { ArrowRight: event.shiftKey ? nextTrick : next, ArrowLeft: back, Escape: now.line && leaveLine }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  listMarked();
  draw();
  document.addEventListener("keydown", onKey);
  return () => {
    document.removeEventListener("keydown", onKey);
    clearTimeout(addressTimer);
  };
}

const linesOf = (hand) => hand.steps.flatMap((step) => step.lines);

// The keys of an address that name a step, in either of the two ways, and the view of it.
const PLACE_KEYS = ["hand", "step", "line", "trick", "card", "seat", "turn", "kind", "view"];

function withPlace(choices, { hand, line, at, view }) {
  for (const key of PLACE_KEYS) choices.delete(key);
  choices.set("hand", hand.number);
  choices.set("step", (line ?? hand).steps[at].id);
  if (view !== "all") choices.set("view", view);
  if (line) choices.set("line", linesOf(hand).indexOf(line) + 1);
  return choices;
}

/** The place that an address names. Whatever is not in this game falls back to the nearest that is. */
function placeAskedFor(game, asked) {
  const hand = game.hands.find((each) => String(each.number) === String(asked.hand)) ?? game.hands[0];
  const line = linesOf(hand)[Number(asked.line) - 1] ?? null;
  const view = [...SEATS, "none"].includes(asked.view) ? asked.view : "all";
  return { hand, line, view, at: Math.max(stepAskedFor((line ?? hand).steps, asked), 0) };
}

/** A link names a step by its id, or by the trick, card, seat or bid of a finding or a mistake. */
function stepAskedFor(steps, { step: id, trick, card, seat, turn, kind }) {
  const inTrick = (step) => step.kind === "play" && String(step.trickNumber) === trick;
  const tests = [
    (step) => step.id === id,
    (step) => inTrick(step) && step.action === card,
    (step) => inTrick(step) && step.seat === seat,
    inTrick,
    (step) => ["alone", "discard"].includes(kind) && step.kind === kind,
    (step) => step.kind === "bid" && String(step.bidNumber - 1) === turn,
    (step) => Number(step.id) <= Number(id),
  ];
  return tests.map((test) => steps.findLastIndex(test)).find((at) => at >= 0) ?? 0;
}

function centreCurrentTab(holder) {
  const tab = holder.querySelector("[aria-current]");
  if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.clientWidth / 2;
}

function drawViewChoice(game, view, choose) {
  const views = [["all", "All hands"], ...SEATS.map((seat) => [seat, `${game.names[seat]}'s view`]), ["none", "No hands"]];
  const options = views.map(([value, label]) => el("option", { value, selected: value === view && "" }, label));
  const onchange = ({ target }) => {
    choose(target.value);
    target.blur(); // The arrow keys go back to stepping.
  };
  return el("label", {}, "Show ", el("select", { onchange, "aria-label": "Show" }, options));
}

function drawSentence(now, step, leaveLine) {
  const where = now.line
    ? [el("b", {}, now.line.title), " · not what happened · ", button("link", { onclick: leaveLine }, "Back to the game")]
    : `Hand ${now.hand.number} · ${step.row}`;
  return [el("p.quiet", {}, where), el("h2", {}, inked(sentenceOf(step, now.view)))];
}

function drawRemarks(now, step, enterLine) {
  // A verdict tells what a seat held, so it waits for a view that shows those cards.
  const isOpen = sees(now.view, step.seat);
  const lines = openLines(step, now.view).map((line) => button("control", { onclick: () => enterLine(line) }, inked(line.offer)));
  const offers = lines.length > 0 && el("div.offers", {}, lines);
  const atStart = now.at === (now.line?.start ?? 0);
  return [
    step.findings.map((finding) => drawFinding(finding)),
    openNotes(step, now.view).map(drawNote),
    step.verdict && isOpen ? drawVerdict(step.verdict, offers) : offers,
    atStart && (now.line ?? now.hand).remarks.map((text) => el("p.quiet", {}, text)),
  ];
}
