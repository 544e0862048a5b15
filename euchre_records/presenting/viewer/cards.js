// Elements and cards. The scripts of this folder are joined end to end, and share one scope.

const SEATS = ["N", "E", "S", "W"];
const UNKNOWN = "??";
// The variation selector keeps a suit from being drawn as an emoji.
const SYMBOLS = { s: "♠\ufe0e", h: "♥\ufe0e", d: "♦\ufe0e", c: "♣\ufe0e" };
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs", nt: "no trump" };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** `el("p.quiet", {title}, ...children)`. Strings become text nodes, so a name or a note is never read as HTML. */
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replace an element's children, leaving out the blanks that `condition && child` gives. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
  return element;
}

function button(classes, attributes, ...children) {
  return el(`button.${classes}`, { type: "button", ...attributes }, ...children);
}

/** Redraw, and hand the keyboard's focus to the new element that has the old one's key. */
function keepingFocus(root, redraw) {
  const key = root.getRootNode().activeElement?.dataset?.key;
  redraw();
  if (key) root.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const isJoker = (card) => card[0] === "B";
const inkOf = (suit) => ("hd".includes(suit) ? "red" : "black");
const rankOf = (card) => card[0].replace("T", "10");

function cardName(card) {
  if (card === UNKNOWN) return "unknown card";
  if (isJoker(card)) return card === "B1" ? "joker" : `joker ${card[1]}`;
  return `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
}

/** A card in a line of text. */
function chip(card) {
  const about = { role: "img", "aria-label": cardName(card), "data-card": card };
  if (card === UNKNOWN) return el("span.chip.unknown", about, "?");
  if (isJoker(card)) return el("span.chip.joker", about, card === "B1" ? "★" : `★${card[1]}`);
  return el(`span.chip.${inkOf(card[1])}`, about, rankOf(card) + SYMBOLS[card[1]]);
}

/** A sentence in which hearts and diamonds are red. */
function inked(text) {
  const isCard = (at) => at % 2 === 1;
  return text.split(/((?:10|[2-9JQKA])[♠♥♦♣])/).map((part, at) => {
    if (!isCard(at)) return part;
    return el(/[♥♦]/.test(part) ? "span.red-ink" : "span", {}, `${part}\ufe0e`);
  });
}

function jesterCap() {
  const drawing = document.createElement("template");
  drawing.innerHTML = `<svg class="cap" viewBox="0 0 40 34" aria-hidden="true">
    <path d="M9 27Q10 15 3 13Q13 9 16 19Q16 9 20 5Q24 9 24 19Q27 9 37 13Q30 15 31 27Z M9 29H31V33H9Z"/>
    <circle cx="3" cy="16" r="2.6"/><circle cx="20" cy="3" r="2.6"/><circle cx="37" cy="16" r="2.6"/></svg>`;
  return drawing.content.firstChild;
}

function faceOf(card) {
  if (isJoker(card)) return [el("b.word", {}, "JOKER"), jesterCap(), card !== "B1" && el("i.order", {}, card[1])];
  return [el("b", {}, rankOf(card)), el("i", {}, SYMBOLS[card[1]]), el("i.pip", {}, SYMBOLS[card[1]])];
}

/** A card on the felt. `mark` rings it and labels it, and `hidden` turns it face down. */
function playingCard(card, { step, mark, label, hidden } = {}) {
  if (hidden) return el("div.card.back", { role: "img", "aria-label": "face down" });
  const about = { role: "img", "aria-label": cardName(card), "data-card": card, "data-mark": mark };
  const tag = mark && el("span.label", {}, label || mark);
  if (card === UNKNOWN) return el("div.card.back", about, el("b.query", {}, "?"), tag);
  const bower =
    card === step?.leftBower &&
    el(`i.bower.${inkOf(step.trump)}`, { title: `The left bower counts as ${SUITS[step.trump]}` }, SYMBOLS[step.trump]);
  return el(`div.card.${isJoker(card) ? "joker" : inkOf(card[1])}`, about, faceOf(card), bower, tag);
}
