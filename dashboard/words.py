"""Figures, cards, players and games as they read on the page."""

from collections.abc import Mapping, Sequence
from typing import Any

import euchre_records as er
from dashboard import address
from dashboard.markup import Html, join, link, tag

Row = Mapping[str, Any]
SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs", "nt": "no trump"}
MEANINGS = {name: metric.help for name, metric in er.METRICS.items()} | {
    "rating": "Points of margin per game above the average player, allowing for partners and opponents.",
    "synergy": "Points of margin per game by which a pair beats what its two ratings predict.",
}
LABELS = {name: metric.label for name, metric in er.METRICS.items()} | {"rating": "Rating", "synergy": "Synergy"}
_SIGNED = ("rating", "synergy", "margin", "luck", "adjusted_margin", "current_streak")
_SAMPLE_SIZE = {"rating": "rated_games", "synergy": "games"}


def is_share(metric: str) -> bool:
    return metric in er.METRICS and er.METRICS[metric].kind == "share"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def number(metric: str, value: float | None) -> str:
    if value is None:
        return "–"
    if is_share(metric):
        return f"{value:.1%}" if 0 < value < 0.02 else f"{value:.0%}"
    if isinstance(value, int):
        return f"{value:+,}" if metric in _SIGNED else f"{value:,}"
    return (f"{value:+z.1f}" if metric in _SIGNED else f"{value:z.{3 if metric == 'points_lost' else 2}f}").replace(
        "-", "−"
    )


def doubt(metric: str, row: Row) -> str:
    """The interval and the sample size."""
    low, size = row.get(f"{metric}_low"), row.get(_SAMPLE_SIZE.get(metric, f"{metric}_of"))
    # The interval of a mean of two or three games is wider than any score, and would only puzzle.
    too_few = metric in er.METRICS and er.METRICS[metric].kind == "mean" and (size or 0) < 5
    interval = None if low is None or too_few else f"{number(metric, low)} to {number(metric, row[f'{metric}_high'])}"
    return ", ".join(filter(None, [interval, size and f"n = {size:,}"]))


def figure(metric: str, row: Row, in_full: bool = False) -> Html:
    """A value whose interval and sample size show beside it, or else on hover."""
    value, more = number(metric, row[metric]), doubt(metric, row)
    if in_full and more:
        return join(value, " ", tag("small", f"({more})"))
    return tag("span", value, title=more or None)


def tile(metric: str, row: Row) -> tuple[Html, str, str]:
    return tag("span", LABELS[metric], title=MEANINGS[metric]), number(metric, row[metric]), doubt(metric, row)


def columns(*metrics: str) -> dict[str, str | None]:
    ranged = " The range is a 95% interval, and n the sample size."
    plain = [name for name in metrics if name in er.METRICS and er.METRICS[name].denominator is None]
    return {LABELS[name]: MEANINGS[name] + ("" if name in plain else ranged) for name in metrics}


def card(text: str) -> str:
    return text[0].replace("T", "10") + SYMBOLS[text[1]] if text[1] in SYMBOLS else text


def option(kind: str, choice: str) -> str:
    if kind in ("card", "discard"):
        return f"{'play' if kind == 'card' else 'discard'} {card(choice)}"
    return {"pass": "pass", "order": "order up", "alone": "go alone", "partner": "take partner along"}.get(
        choice
    ) or f"name {SUITS[choice]}"


def player(name: str | None) -> Html:
    return link(name, address.link("player", player=name)) if name else tag("span", "guest", class_="quiet")


def pair(names: Sequence[str]) -> Html:
    return link(" & ".join(names), address.link("partnerships", first=names[0], second=names[1]))


def moment(text: str, row: Row) -> Html:
    """A link to the game, hand, trick or card that a row is about."""
    place = {key: row.get(key) for key in ("hand", "trick", "card", "seat", "turn")}
    return link(text, address.link("games", game=row["ref"], **place))


def when(row: Row) -> Html:
    return tag("time", row["played_at"][:10]) if row["played_at"] else tag("span", "undated", class_="quiet")
