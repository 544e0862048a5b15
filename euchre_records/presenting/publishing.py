"""A season as one page that needs nothing else: no request, and no script."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl

import euchre_records as er
from euchre_records.presenting import figures, listing, people, season, templating, words
from euchre_records.presenting.figures import Row
from euchre_records.presenting.listing import Column, Listing, Phrase
from euchre_records.presenting.saving import save_page

_NIGHTS_ACROSS_PAPER = 14
_MOST_PAIRS = 15
_MOST_GAMES_LISTED = 5000
_MOST_FINDINGS = 500
_MOST_TRAITS = 3


def publish(
    games: Any,
    path: str | os.PathLike[str] | None = None,
    *,
    title: str | None = None,
    event: str | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    night: date | str | None = None,
    findings: bool = False,
    **choices: Any,
) -> str:
    """The season as one self-contained page of HTML, which is also saved if there is a `path`.

    `games` is a League, or anything that a League takes. `choices` are those of `League.standings`; any that is left
    out is the one saved for the event. Reneges and the referee's findings stay out unless `findings` is true.
    """
    whole = games if isinstance(games, er.League) else er.League(games)
    league = whole.filter(event=event, since=since, until=until, night=night)
    page = _Season(league, league.scoring(**{"of": "usual"} | choices), findings)
    if page.standings.is_empty():
        why = league.why_empty("games", by=(page.scoring["of"],))
        raise er.RecordError(f"there is no table to publish. {why or ''}".rstrip(". "))
    html = templating.page_html(
        "season.html",
        page=page,
        title=title or page.title(),
        dates=_dates(since, until, page.overview),
    )
    if path is not None:
        save_page(html, path)
    return html


def _dates(since: date | str | None, until: date | str | None, overview: Row) -> str:
    """What a range of dates leaves out."""
    limits = " ".join(f"{word} {words.day(day)}" for word, day in (("from", since), ("up to", until)) if day)
    undated = overview["undated_left_out"]
    left_out = f" That leaves out {words.counted(undated, 'game')} with no date." if undated else ""
    return limits and f"Only games {limits}.{left_out}"


@dataclass
class _Night:
    name: str
    winner: str
    table: list[Listing]
    results: list[tuple[str, list[str]]]  # each round's name and games


@dataclass
class _Card:
    """One player's section. `bar` has the rating's low end, middle and high end, in percent of the widest."""

    name: str
    place: str
    facts: list[str]
    rating: str
    interval: str
    bar: tuple[float, ...]
    sentences: list[Phrase]


class _Season:
    """What the template shows."""

    def __init__(self, league: er.League, scoring: dict[str, Any], with_findings: bool) -> None:
        self.league, self.scoring, self.with_findings = league, scoring, with_findings
        self.overview = league.overview()
        self.heading = season.heading_for(self.overview)
        self.standings = league.standings(**scoring)
        self._nights = league.nights(**scoring)
        reneges = ("reneges", "reneges_unconfirmed") if with_findings else ()
        self._players = league.table("player", (*people.PLAYER_METRICS, "points_for", "lone_marches", *reneges))
        self._pairs = league.table("partnership", people.PAIR_METRICS)
        # An anchor is a number, since a name could be anything.
        self._anchors = {name: f"player-{at}" for at, name in enumerate(self._players["player"], 1)}

    def link(self, names: list[str]) -> str | None:
        return f"#{self._anchors[names[0]]}" if len(names) == 1 and names[0] in self._anchors else None

    def title(self) -> str:
        events = self.overview["events"]
        return str(events[0]) if len(events) == 1 else "Euchre league"

    def events(self) -> str:
        """Those that the title does not name."""
        events = self.overview["events"]
        return words.listed(events, 4) if len(events) > 1 else ""

    def summary(self) -> list[str]:
        overview = self.overview
        parts = [
            words.span(overview["first_date"], overview["last_date"]),
            words.counted(len(overview["players"]), (self.heading or "player").lower()),
            overview["nights"] and words.counted(len(overview["nights"]), "night"),
            overview["games"] and words.counted(overview["games"], "game"),
            season.unfinished(overview),
        ]
        return [part for part in parts if part]

    def honours(self) -> list[tuple[str, str, str]]:
        leaders = self.standings.filter(rank=1)
        top = (
            [("Top of the table", season.first_place(leaders), season.lead(leaders, self.scoring))]
            if len(leaders)
            else []
        )
        return [*top, *season.prizes(self.league.prizes(**self.scoring))]

    def highlights(self) -> list[Phrase]:
        return list(people.highlights(self._players, self._pairs, self.scoring["min_games"]))

    def table(self) -> tuple[str, Listing, list[Phrase]]:
        rows = season.standings(self.standings, self.scoring, self.heading)
        return season.rules_in_words(self.scoring), rows, season.tiebreaks(self.standings)

    def grids(self) -> tuple[str, list[Listing]]:
        """The whole season for a screen. If that is too wide for paper, the same again in blocks."""
        names = season.columns_of_the_grid(self._nights)
        blocks = [slice(None)] if len(names) > 1 else []
        if len(names) > _NIGHTS_ACROSS_PAPER:
            blocks += _evenly(len(names), _NIGHTS_ACROSS_PAPER)
        grids = [season.grid(self.standings, self._nights, self.scoring, names[each], self.heading) for each in blocks]
        return season.grid_in_words(self._nights, self.scoring), grids

    def lists_games(self) -> bool:
        return bool(self.overview["games"] <= _MOST_GAMES_LISTED)

    def nights(self) -> Iterator[_Night]:
        """The latest first."""
        played = self.league.games().filter(pl.col("kind") != "tally") if self.lists_games() else None
        for name in reversed(season.night_names(self._nights)):
            table = self._nights.filter(night=name)
            rows = season.night(table, self.scoring, self.heading)
            thirds = _evenly(len(table), -(-len(table) // 3) if len(table) > 5 else len(table))
            parts = [Listing(rows.columns, rows.rows[each]) for each in thirds]
            results = [] if played is None else self._results(played.filter(night=name).reverse())
            yield _Night(words.night(name), season.first_place(table), parts, results)

    def _results(self, played: pl.DataFrame) -> list[tuple[str, list[str]]]:
        teams, rounds = set(self.overview["teams"]), dict[str, list[str]]()
        for game in played.iter_rows(named=True):
            name = words.place({"round": game["round"]})
            rounds.setdefault(name[:1].upper() + name[1:], []).append(words.result(game, teams))
        return list(rounds.items())

    def pairs(self) -> tuple[str, Listing, list[str]] | None:
        """All of them in a league of pairs. Where partners change, the best of those who have played most together."""
        if self._pairs.is_empty():
            return None
        order = "strength" if self._pairs["strength"].count() else "wins"
        shown, cut = people.ranked(self._pairs, order), ""
        if self.scoring["of"] != "partnership" and len(shown) > _MOST_PAIRS:
            least = min(people.FEWEST_AS_A_PAIR, shown["games"].sort(descending=True)[_MOST_PAIRS // 3])
            regulars = shown.filter(pl.col("games") >= least)
            shown = regulars.head(_MOST_PAIRS)
            which = (
                f"the first {len(shown)} of the {len(regulars):,}"
                if len(shown) < len(regulars)
                else f"the {len(shown)}"
            )
            together = words.counted(least, "game")
            cut = f"Of {len(self._pairs):,} pairs, these are {which} with at least {together} together."
        return people.order_in_words(order), people.pairs(shown, order), [cut, people.fixed_pairs_in_words(self._pairs)]

    def about_ratings(self) -> str:
        if not self._players["rating"].count():
            return self.league.why_empty("rating") or ""
        return (
            f"Rating: {figures.meaning('rating').lower()} The bar is its 95% interval, and the line is the average. "
            "Where two bars overlap, the order may be luck."
        )

    def cards(self) -> Iterator[tuple[str, _Card]]:
        players = self._players
        reach = max(
            (abs(end) for ends in players.select("rating_low", "rating_high").drop_nulls().rows() for end in ends),
            default=1,
        )
        digits = figures.digits_for("rating", players["rating"])
        for row in players.iter_rows(named=True):
            name, is_rated = row["player"], row["rating"] is not None
            ends = (row[key] for key in ("rating_low", "rating", "rating_high") if is_rated)
            place = season.place_of(name, self.standings)
            card = _Card(
                name,
                place[0] if place else "",
                list(self._facts(row)),
                figures.number("rating", row["rating"], digits) if is_rated else "",
                figures.interval("rating", row, digits),
                tuple(round(50 + 50 * end / (reach or 1), 1) for end in ends),
                self._sentences(row),
            )
            yield self._anchors[name], card

    def _facts(self, row: Row) -> Iterator[str]:
        if row["win_rate"] is not None:
            yield f"{listing.record(row)} ({figures.number('win_rate', row['win_rate'])})"
        if row["points_for"]:
            yield f"{figures.points(row['points_for'])} points"
        if row["lone_marches"]:
            yield words.counted(row["lone_marches"], "lone march", "lone marches")
        if row.get("reneges"):
            yield f"{words.counted(row['reneges'], 'renege')} ({row['reneges_unconfirmed']} unconfirmed)"

    def _sentences(self, row: Row) -> list[Phrase]:
        # Everybody reads this page, so it leaves a player's weaknesses to the dashboard.
        traits = self.league.traits(row["player"]).filter(pl.col("good").fill_null(True))
        sentences: list[Phrase] = [[text] for text in traits["text"].head(_MOST_TRAITS)]
        if row["rated_with"]:
            sentences.append(["Rated together with ", listing.named(row["rated_with"]), "."])
        if best := season.best_night(row["player"], self._nights, self.scoring):
            sentences.append([best])
        return sentences

    def findings(self) -> tuple[Listing, int]:
        found = self.league.findings().filter(pl.col("ref").is_not_null())
        rows = [
            [words.when(row) or "Undated", listing.Cell(row["message"], small=_status(row), style="stacked")]
            for row in found.head(_MOST_FINDINGS).iter_rows(named=True)
        ]
        return Listing([Column("Night"), Column("Finding")], rows, "findings"), len(found)


def _status(finding: Row) -> str:
    where = ", ".join(filter(None, [words.occasion(finding), finding["hand"] and f"hand {finding['hand']}"]))
    ruling = (finding["ruling"] or "not ruled on").capitalize() + (f": {finding['why']}" if finding["why"] else "")
    return " · ".join(filter(None, [where, ruling]))


def _evenly(count: int, most: int) -> list[slice]:
    """The fewest slices of at most `most`, as even as they can be.

    >>> [(each.start, each.stop) for each in _evenly(15, 14)]
    [(0, 8), (8, 16)]
    """
    parts = -(-count // most)
    size = -(-count // parts)
    return [slice(start, start + size) for start in range(0, count, size)]
