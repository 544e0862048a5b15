// The game as a whole: what its review found, the strip of hands, and the score pad.

const dashed = (pair) => (pair ? pair.join("–").replaceAll("-", "−") : "?");

function drawHighlights(review, open, go) {
  const moment = (each) =>
    el(
      "li",
      {},
      button(
        "link",
        { onclick: () => go(each.hand, each.step) },
        each.grade && el(`span.mark.${each.grade}`, {}, SIGNS[each.grade]),
        el("span", {}, el("b", {}, `Hand ${each.hand} `), inked(each.text), el("small", {}, ` ${each.figure}`)),
      ),
    );
  const parts = review.parts.map(({ title, text, moments }) =>
    el("section", {}, el("h3", {}, title), text && el("p", {}, text), el("ul", {}, moments.map(moment))),
  );
  return el(
    "details.highlights",
    { open: open && "" },
    el("summary", {}, "The review: costliest decisions, turning points and luck"),
    el("div.parts", {}, parts),
    el("p.quiet", {}, review.method),
  );
}

function drawStrip(game, current, view, go) {
  const tabs = game.hands.map((hand) => {
    const worst = hand.findings.find((finding) => finding.severity === "error") ?? hand.findings[0];
    return button(
      "tab",
      {
        "data-key": `hand ${hand.number}`,
        "aria-current": hand === current && "true",
        "aria-label": `Hand ${hand.number}`,
        title: view === "all" && hand.call,
        onclick: () => go(hand.number),
      },
      el("b", {}, hand.number, worst && el(`span.dot.${worst.severity}`, { title: worst.title })),
      el("small", {}, dashed(hand.before)),
    );
  });
  return el("nav.strip", { "aria-label": "Hands" }, el("span.row-title", {}, "Hand"), tabs);
}

/** The dashboard gives the address of its editor. A published game has none. */
const drawEditorLink = (game, hand, text) => game.editor && el("a.link", { href: `${game.editor}&hand=${hand.number}` }, text);

function drawScorePad(game, go) {
  const badges = (hand) => hand.findings.map(({ title, severity }) => el(`span.pill.${severity}`, {}, title));
  const numberOf = (hand) => (go ? button("link", { onclick: () => go(hand.number) }, `Hand ${hand.number}`) : hand.number);
  const columns = [
    { title: "Hand", cell: numberOf },
    { title: "Dealer", cell: (hand) => game.names[hand.dealer], kind: "minor" },
    { title: "Call", cell: (hand) => [hand.call, " ", badges(hand)] },
    { title: "Tricks", cell: (hand) => hand.makerTricks, kind: "number", meaning: "Taken by the makers." },
    { title: "Points", cell: (hand) => dashed(hand.points), kind: "number" },
    { title: "Score", cell: (hand) => dashed(hand.after), kind: "number" },
    { title: "Par", cell: (hand) => hand.par, kind: "number.minor", meaning: "The makers' tricks with every card face up and perfect play." },
    { title: "Luck", cell: (hand) => hand.luck, kind: "number", meaning: `What the cards were worth to ${game.sides[0]}, in points above the average for their seats.` },
    { title: "", cell: (hand) => (go ? null : drawEditorLink(game, hand, "Change")) },
  ].filter(({ cell }) => game.hands.some((hand) => (cell(hand) ?? null) !== null));
  const head = el("tr", {}, columns.map(({ title, kind, meaning }) => el(`th.${kind ?? ""}`, { title: meaning }, title)));
  const rows = game.hands.map((hand) => el("tr", {}, columns.map(({ cell, kind }) => el(`td.${kind ?? ""}`, {}, cell(hand)))));
  const meanings = columns.filter(({ meaning }) => meaning).map(({ title, meaning }) => `${title}: ${meaning}`);
  return el("section.pad", {}, el("h3", {}, "Hand by hand"), el("table", {}, head, rows), el("p.quiet", {}, meanings.join(" ")));
}
