// The grid for a night. What is typed stays in the browser until Save, so no key press waits for the server.
// Users' text reaches the page only through `value` and `textContent`.

const SETTINGS = ["date", "event", "length", "ends", "has_rounds", "has_loners"];
const FEWEST_LINES = 4;
const four = () => ["", "", "", ""];
const blankLine = () => ({ round: "", table: "", names: four(), loners: four(), scores: ["", ""], begun_as: four(), own: {} });
const isBlank = line => ![...line.names, ...line.scores].join("").trim();
const folded = name => name.trim().toLowerCase();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

class Grid {
  constructor(root) {
    this.root = root;
    for (const name of SETTINGS) {
      this.setting(name).oninput = ({ target }) => {
        this.night[name] = target.type === "checkbox" ? target.checked : target.value;
        this.changed();
      };
    }
    this.part(".save").onclick = () => this.save();
    this.part(".discard").onclick = () => confirm("Discard what you have typed?") && this.open(null);
    root.onkeydown = event => {
      event.stopPropagation(); // Streamlit cannot see that a box has the focus, and would take R and C as shortcuts.
      if (event.key === "Enter") this.moveOn(event);
    };
  }

  part(selector) { return this.root.querySelector(selector); }
  setting(name) { return this.part(`[name=${name}]`); }

  // Streamlit calls this with each run's data.
  update(data, send) {
    const opened = [data.source, data.version].join();
    Object.assign(this, { data, send });
    this.part("datalist").replaceChildren(...data.events.map(value => make("option", { value })));
    const reply = this.asking && data.reply?.to === this.asking ? data.reply : null;
    if (reply) this.waitFor(null);
    if (reply?.saved) sessionStorage.removeItem(this.draftKey);
    if (reply?.saved || opened !== this.opened) {
      this.opened = opened;
      // A draft outlives a reload or a visit to another page, and stays in its own tab.
      this.draftKey = `night ${data.library} ${data.source}`;
      this.open(reply?.saved ? null : JSON.parse(sessionStorage.getItem(this.draftKey)));
    }
    if (reply && !reply.saved) this.showReply(reply);
  }

  open(draft) {
    if (!draft) sessionStorage.removeItem(this.draftKey);
    this.night = draft?.night ?? structuredClone(this.data.night);
    this.version = draft ? draft.version : this.data.version;
    for (const name of SETTINGS) {
      this.setting(name)[typeof this.night[name] === "boolean" ? "checked" : "value"] = this.night[name];
    }
    this.part(".lines").replaceChildren(...this.night.lines.map((line, at) => this.drawLine(line, at + 1)));
    this.root.classList.toggle("is-unsaved", Boolean(draft));
    this.tidy();
  }

  changed() {
    this.root.classList.add("is-unsaved");
    this.tidy();
    sessionStorage.setItem(this.draftKey, JSON.stringify({ night: this.night, version: this.version }));
  }

  // There is always a blank line to move on to, and an answer to the last Save does not outlive a change.
  tidy() {
    const { lines } = this.night;
    while (lines.length < FEWEST_LINES || !isBlank(lines.at(-1))) {
      lines.push(blankLine());
      this.part(".lines").append(this.drawLine(lines.at(-1), lines.length));
    }
    let round = "";
    this.root.querySelectorAll(".round").forEach((box, at) => {
      box.placeholder = round || "Rnd";
      round = lines[at].round || round;
    });
    this.root.classList.toggle("has-rounds", this.night.has_rounds);
    this.root.classList.toggle("has-loners", this.night.has_loners);
    this.part(".answers")?.remove();
    if (!this.root.classList.contains("is-unsaved")) this.showReply({});
  }

  box(className, label, placeholder, holder, key) {
    const box = make("input", { className, placeholder, value: holder[key], autocomplete: "off", spellcheck: false });
    box.ariaLabel = label;
    if (className === "score" || className === "loners") box.inputMode = "numeric";
    box.oninput = () => {
      holder[key] = box.value;
      this.changed();
    };
    return box;
  }

  drawLine(line, number) {
    const game = `Game ${number}`;
    const place = make("span", { className: "place" },
      this.box("round", `${game}, round`, "", line, "round"),
      this.box("table", `${game}, table`, "Table", line, "table"));
    const pairs = ["first", "second"].map((which, side) => make("span", { className: "pair" },
      ...[0, 1].map(seat => this.drawSeat(line, 2 * side + seat, `${game}, ${which} pair, player ${seat + 1}`)),
      this.box("score", `${game}, ${which} pair's score`, "Score", line.scores, side)));
    return make("div", { className: "line" }, make("span", { textContent: number }), place, ...pairs);
  }

  drawSeat(line, seat, label) {
    const box = this.box("name", label, "Name", line.names, seat);
    const keep = make("button", { type: "button", className: "keep plain", tabIndex: -1 });
    const showWhatWasTyped = () => { keep.textContent = line.begun_as[seat] && `Keep “${line.begun_as[seat]}”`; };
    const set = (name, begun = "") => {
      if (box.value !== name) box.value = name;
      if (begun) box.setSelectionRange(begun.length, name.length);
      [line.names[seat], line.begun_as[seat]] = [name, begun];
      showWhatWasTyped();
      this.changed();
    };
    box.oninput = event => {
      const typed = box.value;
      const adding = event.inputType === "insertText" && box.selectionStart === typed.length;
      const [offer] = adding ? this.offers(typed, line, seat) : [];
      if (offer && offer.length > typed.length) set(offer, typed);
      else set(typed);
    };
    box.onkeydown = event => {
      const begun = line.begun_as[seat];
      if (event.key === "Escape" && begun) set(begun);
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      const typed = begun || box.value, offers = this.offers(typed, line, seat);
      const next = offers.at((offers.indexOf(box.value) + (event.key === "ArrowDown" ? 1 : -1)) % offers.length);
      if (next) set(next, next.length > typed.length ? typed : "");
      event.preventDefault();
    };
    keep.onclick = () => set(line.begun_as[seat]);
    showWhatWasTyped();
    return make("span", { className: "seat" }, box, this.box("loners", `${label}, loners`, "L", line.loners, seat), keep);
  }

  // The names that begin so, the shortest first: a whole name is never completed to a longer one.
  offers(typed, line, seat) {
    const start = typed.toLowerCase();
    const tonight = this.night.lines.flatMap(each => (each === line ? [] : each.names)).map(name => name.trim());
    const atTheTable = line.names.filter((_, at) => at !== seat).map(folded);
    const names = new Map([...tonight, ...this.data.players].map(name => [folded(name), name]));
    return [...names]
      .filter(([name]) => start.trim() && name.startsWith(start) && (name === start || !atTheTable.includes(name)))
      .map(([, name]) => name)
      .sort((one, other) => one.length - other.length || one.localeCompare(other));
  }

  moveOn(event) {
    if (event.target.tagName !== "INPUT" || event.isComposing) return;
    const boxes = [...this.root.querySelectorAll("input:not([type=checkbox])")].filter(box => box.offsetParent);
    const next = boxes[boxes.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
    event.preventDefault();
    next?.focus();
    next?.select();
  }

  save(seen = [], keepBoth = false) {
    if (this.asking) return;
    this.waitFor(`${Date.now()} ${Math.random()}`);
    const { night, version, asking: id } = this;
    this.send("save", structuredClone({ id, night, source: this.data.source, version, seen, keepBoth }));
  }

  // Nothing can be typed or sent while a Save is on its way. If no answer comes, the grid is handed back.
  waitFor(id) {
    clearTimeout(this.patience);
    this.asking = id;
    this.root.querySelectorAll("input").forEach(box => { box.readOnly = Boolean(id); });
    this.root.querySelectorAll(".save, .answers button").forEach(button => { button.disabled = Boolean(id); });
    if (id) this.patience = setTimeout(() => {
      this.waitFor(null);
      this.showReply({ mistakes: [[null, "The dashboard did not answer. Is it still running?"]] });
    }, 60_000);
  }

  showReply({ mistakes, questions, overlaps }) {
    const doubts = mistakes ?? questions ?? [], kind = mistakes ? "mistake" : "question";
    this.root.querySelectorAll(".lines .line").forEach((line, at) => {
      line.className = doubts.some(([number]) => number === at + 1) ? `line ${kind}` : "line";
    });
    const reply = this.part(".reply");
    reply.className = `reply ${kind}`;
    reply.replaceChildren();
    if (!doubts.length) return;
    const items = doubts.map(([number, text]) => make("li", { textContent: number ? `Game ${number}: ${text}` : text }));
    const title = mistakes ? "Not saved. Put this right first:" : "Not saved yet. Check this first:";
    reply.append(make("b", { textContent: title }), make("ul", {}, ...items));
    if (questions) reply.append(this.drawAnswers(questions.map(([, text]) => text), overlaps));
    reply.focus();
  }

  drawAnswers(seen, overlaps) {
    const answers = overlaps
      ? [["They are the same games: save, and count them once", false], ["They are different games: keep both", true]]
      : [["It is right: save", false]];
    return make("div", { className: "answers" }, ...answers.map(([textContent, keepBoth]) =>
      make("button", { type: "button", textContent, onclick: event => event.detail < 2 && this.save(seen, keepBoth) })));
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".night");
  root.grid ??= new Grid(root);
  root.grid.update(data, setTriggerValue);
}
