"""One game: its course, and each hand step by step."""

from itertools import compress

import streamlit as st

import euchre_records as er
from dashboard import address, card_table, charts, games, lists, markup, words
from dashboard.card_table import Step
from dashboard.markup import join, tag


@st.cache_resource(max_entries=20, show_spinner=False)
def _replay(ref: str, revision: str, chosen: str) -> er.Replay:
    return er.replay(games.ask_all("game", ref))


@st.cache_resource(max_entries=20, show_spinner="Reviewing the game. The first review also compiles the solver…")
def _review(ref: str, revision: str, chosen: str) -> er.Review:
    return er.review(games.ask_all("game", ref), library=games.library())


def show(ref: str) -> None:
    key = (ref, games.library().revision, games.chosen())
    replay, summary = _replay(*key), games.ask_all("games", ref=ref).row(0, named=True)
    names = {seat: summary[f"player_{seat.lower()}"] or fallback for seat, fallback in words.SEATS.items()}
    sides = [f"{names['N']} & {names['S']}", f"{names['E']} & {names['W']}"]
    score = f"{replay.score[0]}–{replay.score[1]}" if replay.score else "against"
    about = [
        words.when(summary),
        summary["event"],
        summary["round"] and f"round {summary['round']}",
        summary["ended"],
        replay.status,
    ]
    markup.heading(
        f"{sides[0]} {score} {sides[1]}",
        join(*(join(part, " · ") for part in about if part), markup.link("all games", address.link("games"))),
        "h1",
    )
    has_table = any(hand.bids or hand.tricks for hand in replay.hands)
    lists.findings_list(finding.to_dict() for finding in replay.findings if finding.hand is None or not has_table)
    if not replay.hands:
        markup.empty(
            "Only the result was recorded",
            "With a line for each hand this page shows the course of the game, and with the cards, the table.",
        )
        return

    review = _review(*key) if summary["reviewed"] else None
    if has_table:
        _hand(replay, names, review)
    if (
        review is None
        and any(hand.tricks for hand in replay.hands)
        and st.button("Review this game", help="What each decision cost, and what was luck.")
    ):
        _review(*key)
        st.rerun()
    _course(replay, sides)
    _score_pad(replay, ref if has_table else None, names, review)


def _course(replay: er.Replay, sides: list[str]) -> None:
    if sum(score is not None for score in replay.running_scores) < 2:
        return
    left, right = st.columns(2, gap="large")
    with left:
        markup.heading("The score", "After each hand whose points are known.")
        charts.scores(replay.running_scores, sides)
    if any(chances := er.chances_through(replay)):
        with right:
            markup.heading(
                "The chance of winning", f"For {sides[0]}, from the score and the deal, between equal sides."
            )
            charts.chances(chances)


def _call(hand: er.HandReplay, names: dict[str, str]) -> str:
    if hand.maker is None:
        return "Passed out" if hand.bids and hand.points == (0, 0) else "Maker not recorded"
    call = f"{names[hand.maker]} made {words.SUITS[hand.trump] if hand.trump else 'trump'}"
    return f"{call} alone" if hand.alone else call


def _score_pad(replay: er.Replay, ref: str | None, names: dict[str, str], review: er.Review | None) -> None:
    markup.heading("Hand by hand")
    columns: dict[str, str | None] = {
        "Hand": None,
        "Dealer": None,
        "Call": None,
        "Tricks": "Taken by the makers.",
        "Points": None,
        "Score": None,
    }
    if review:
        columns["Par"] = "The makers' tricks with every card face up and perfect play."
        columns["Luck"] = (
            f"What the cards were worth to {names['N']} & {names['S']}, in points above the average for their seats."
        )
    rows = []
    for hand, score in zip(replay.hands[:200], replay.running_scores[1:], strict=False):
        faults = {finding.code: finding.severity for finding in replay.findings if finding.hand == hand.number}
        badges = [
            join(" ", tag("span", code.replace("-", " "), class_=f"badge {severity}"))
            for code, severity in faults.items()
        ]
        pairs = [f"{pair[0]}–{pair[1]}" if pair else "?" for pair in (hand.points, score)]
        rows.append(
            [
                words.moment(f"Hand {hand.number}", {"ref": ref, "hand": hand.number}) if ref else hand.number,
                names.get(hand.dealer or ""),
                join(_call(hand, names), *badges),
                hand.maker_tricks,
                *pairs,
            ]
        )
        if review:
            rows[-1] += [
                review.hands[hand.number - 1].par_tricks,
                words.number("luck", review.hands[hand.number - 1].luck),
            ]
    used = [any(cell is not None for cell in column) for column in zip(*rows, strict=True)]
    columns, rows = dict(compress(columns.items(), used)), [list(compress(row, used)) for row in rows]
    markup.table(columns, rows, ["Tricks", "Points", "Score", "Par", "Luck"])


def _linked_step(steps: list[Step]) -> int:
    """The step that the address points to: by its number, or by the trick, card or bid of a finding."""
    asked = {key: st.query_params.pop(key, None) for key in ("trick", "card", "seat", "turn")}
    in_trick = [at for at, step in enumerate(steps) if str(step.trick) == asked["trick"]]
    exact = [at for at in in_trick if steps[at].card == asked["card"] or steps[at].seat == asked["seat"]]
    bids = [at for at, step in enumerate(steps) if asked["turn"] == str(step.bid)]
    return (exact or in_trick or bids or [min(max(address.read("step", int, 0), 0), len(steps) - 1)])[-1]


@st.fragment
def _hand(replay: er.Replay, names: dict[str, str], review: er.Review | None) -> None:
    table, story = st.columns([11, 9], gap="large")
    with story:
        numbers = [hand.number for hand in replay.hands]
        number = address.select("Hand", "hand", numbers, 1, lambda n: f"Hand {n}: {_call(replay.hands[n - 1], names)}")
    hand = replay.hands[number - 1]
    steps = card_table.steps_of(hand)
    if st.session_state.get("stepping through", number) != number:
        address.keep("step", None)
    at, st.session_state["stepping through"] = _linked_step(steps), number
    address.keep("step", at)
    with table:
        if len(steps) > 1:
            # st.html strips SVG. Nothing here can be read as Markdown: it is one block, with all its text escaped.
            st.markdown(tag("div", card_table.draw(hand, names, at), class_="card-table"), unsafe_allow_html=True)
            _buttons(steps, at)
    with story:
        _story(replay, hand, names, steps, at, review.hands[number - 1] if review else None)


def _buttons(steps: list[Step], at: int) -> None:
    last = len(steps) - 1
    trick_ends = [n for n in range(at + 1, last) if steps[n].trick and steps[n + 1].trick != steps[n].trick]
    with st.container(horizontal=True, gap="small"):
        for label, to, key in (
            ("Start", 0, None),
            ("Back", at - 1, "Left"),
            ("Next", at + 1, "Right"),
            ("Next trick", [*trick_ends, last][0], None),
        ):
            stuck = to == at or not 0 <= to <= last
            st.button(
                label,
                on_click=address.keep,
                args=("step", to),
                disabled=stuck,
                shortcut=key,
                type="primary" if label == "Next" else "secondary",
            )


def _story(
    replay: er.Replay,
    hand: er.HandReplay,
    names: dict[str, str],
    steps: list[Step],
    at: int,
    review: er.HandReview | None,
) -> None:
    step, who = steps[at], names.get(steps[at].seat or "", "Somebody")
    if step.card:
        told = f"Trick {step.trick}: {who} {'plays' if step.place else 'leads'} {words.card(step.card)}."
    elif step.bid is not None:
        told = f"{who} chooses to {words.option('bid', hand.bids[step.bid][1])}."
    else:
        upcard = f" and turns up {words.card(hand.record.upcard)}" if hand.record.upcard else ""
        told = f"{names[hand.dealer]} deals{upcard}." if hand.dealer else ""
    before = replay.running_scores[hand.number - 1]
    under = [
        f"Step {at + 1} of {len(steps)}." if len(steps) > 1 else "The bids and cards of this hand were not recorded."
    ]
    under += [f"The score is {before[0]}–{before[1]}."] if before else []
    under += [f"The hand scored {hand.points[0]}–{hand.points[1]}."] if hand.points and at == len(steps) - 1 else []
    markup.heading(told, " ".join(under))
    lists.findings_list(
        (finding.to_dict() for finding in replay.findings if finding.hand == hand.number), with_place=False
    )

    place = (None if step.bid is None else step.bid + 1, at - len(hand.bids) if step.card else None)
    for note in hand.record.notes or ():
        if (note.bid, note.card) == place:
            markup.notice(join(tag("b", "Note: "), note.text))
    if review:
        _verdicts(hand, review, step, names)


def _verdicts(hand: er.HandReplay, review: er.HandReview, step: Step, names: dict[str, str]) -> None:
    if review.skipped:
        markup.quiet(f"This hand was not reviewed: {review.skipped}.")
    for decision in review.decisions:
        here = step.card == decision.choice if decision.kind == "card" else step.bid == decision.turn
        if not here or decision.points_lost is None or decision.values is None:
            continue
        name, chosen, best = (
            names[decision.seat],
            words.option(decision.kind, decision.choice),
            words.option(decision.kind, decision.best or ""),
        )
        if decision.mistake:
            knew = (
                f"a mistake, costing about {decision.points_lost:.2f} ± {decision.error:.2f} points. "
                f"It was better to {best}."
            )
        else:
            knew = (
                "the best choice." if not decision.points_lost else f"too close to call against the choice to {best}."
            )
        parts = [tag("p", tag("b", f"On what {name} knew, "), f"to {chosen} was {knew}")]
        if decision.hindsight:
            lost = decision.hindsight_tricks_lost
            parts.append(
                tag(
                    "p",
                    tag("b", "In hindsight, "),
                    f"it gave away {words.counted(lost, 'trick')}." if lost else "it gave nothing away.",
                )
            )
        values = " · ".join(
            f"{words.option(decision.kind, option)} {value:+.2f}" for option, value in decision.values.items()
        )
        small = tag("small", f"Expected points, estimated from sampled deals: {values}. {decision.note or ''}")
        markup.notice(join(*parts, small), "warning" if decision.mistake else "success")
