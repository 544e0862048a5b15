"""What can be said of players and pairs, from the tables that `League` gives."""

from collections.abc import Iterator

import polars as pl

from euchre_records.presenting import figures, listing, words
from euchre_records.presenting.figures import Row
from euchre_records.presenting.listing import Cell, Column, Listing, Phrase, who

PLAYER_METRICS = ("games", "wins", "losses", "ties", "win_rate", "current_streak", "call_rate")
PAIR_METRICS = ("games", "wins", "losses", "ties", "win_rate", "margin")
PAIR_ORDERS = {"strength": "Strength", "wins": "Wins", "win_rate": "Win rate", "synergy": "Synergy"}
_TONES = {
    "better together": "success",
    "above average": "success",
    "worse together": "warning",
    "below average": "warning",
}
_APART = "cannot be rated apart"
_FEWEST_FOR_A_STREAK = 3
_FEWEST_BIDS = 30
# With fewer games together, a pair's strength says more of its two ratings than of the pair.
FEWEST_AS_A_PAIR = 5


def ranked(table: pl.DataFrame, metric: str) -> pl.DataFrame:
    """The highest first. Of two that are level, the one with more games to show for it."""
    return table.sort(metric, "games", descending=True, nulls_last=True, maintain_order=True)


def _leaders(table: pl.DataFrame, metric: str) -> tuple[Phrase, Row, int] | None:
    """Everybody who shares the highest value, the first one's row, and how many they are."""
    rows = table.filter(pl.col(metric) >= pl.col(metric).max() - 1e-9).to_dicts()
    if not rows:
        return None
    if len(rows) > 3:
        return [words.listed([str(who(row).text) for row in rows], 3)], rows[0], len(rows)
    between = [", "] * (len(rows) - 2) + [" and "] * (len(rows) > 1) + [""]
    return [part for row, gap in zip(rows, between, strict=True) for part in (who(row), gap)], rows[0], len(rows)


def highlights(players: pl.DataFrame, pairs: pl.DataFrame, least_games: int = 0) -> Iterator[Phrase]:
    """What stands out. Whether luck can explain the table is judged on everybody, whatever `least_games` is."""
    if players["rating"].count() and not (players["standing"].count() or pairs["standing"].count()):
        yield ["Nobody is clearly above or below the average: so far, luck can explain the table."]
    players, pairs = (table.filter(pl.col("games") >= least_games) for table in (players, pairs))
    yield from _strongest(players.filter(pl.col("rated_with").is_null()), "rating", "the best rating")
    regulars = pairs.filter(pl.col("games") >= FEWEST_AS_A_PAIR)
    yield from _strongest(regulars, "strength", "the greatest strength of any regular pair")
    if found := _leaders(pairs.filter(verdict="better together"), "synergy"):
        yield [*found[0], " do better together than their ratings predict, by ", *_points_a_game("synergy", found[1])]
    if found := _leaders(players.filter(pl.col("current_streak") >= _FEWEST_FOR_A_STREAK), "current_streak"):
        names, row, count = found
        yield [
            *names,
            f" {'has' if count == 1 else 'have'} won {row['current_streak']} games in a row, and counting.",
        ]
    if found := _leaders(players.filter(pl.col("call_rate_of") >= _FEWEST_BIDS), "call_rate"):
        names, row, count = found
        rate = figures.number("call_rate", row["call_rate"])
        yield [*names, f" {'calls' if count == 1 else 'call'} trump most often, on {rate} of chances."]


def _strongest(table: pl.DataFrame, metric: str, what: str) -> Iterator[Phrase]:
    if (found := _leaders(table, metric)) and found[1]["standing"] == "above average":
        names, row, count = found
        has = "has" if count == 1 and "player" in row else "have"
        yield [*names, f" {has} {what}, clearly above the average: ", *_points_a_game(metric, row)]


def _points_a_game(metric: str, row: Row) -> Phrase:
    return [f"{figures.number(metric, row[metric])} points a game ({figures.interval(metric, row)})."]


def order_in_words(order: str) -> str:
    advice = {
        "strength": " With few games together, it leans on how each does with others.",
        "synergy": " It takes dozens of games together to tell synergy from luck.",
        "win_rate": " A few games can give any rate, so read the range under it.",
    }
    return (
        f"{PAIR_ORDERS[order]}: {figures.meaning(order)[0].lower()}{figures.meaning(order)[1:]}{advice.get(order, '')}"
    )


def is_rated_apart(pair: Row) -> bool:
    return bool(pair["verdict"] != _APART)


def about_a_pair(row: Row) -> Iterator[Phrase]:
    if row["strength"] is None:
        return
    if row["standing"]:
        yield [f"This pair is clearly {row['standing']}."]
    else:
        yield [f"Over {words.counted(row['rated_games'], 'game')}, this pair cannot be told from an average one."]
    synergy = {
        _APART: "They nearly always play together, so they cannot be rated apart, and have no synergy to measure.",
        "better together": "They do better together than their two ratings predict.",
        "worse together": "They do worse together than their two ratings predict.",
        "as their ratings predict": "They do as their two ratings predict.",
    }
    yield [synergy.get(row["verdict"], "It takes more games to tell whether they beat what their two ratings predict.")]


def nothing_stands_out(row: Row) -> str:
    if not (row["games"] or row["points_for"] or row["lone_marches"]):
        return f"{row['player']} has no finished games here, so there is little to say yet."
    return f"Nothing in {row['player']}'s record differs from the league's by more than luck can explain."


def pair_verdict(row: Row) -> Cell:
    """What is clear about a pair: its strength first, then what the two add to each other."""
    synergy = "" if row["verdict"] == _APART else row["verdict"]
    if row["standing"]:
        more = synergy if synergy in _TONES else ""
        return Cell(row["standing"], small=more, style=f"stacked {_TONES[row['standing']]}")
    if synergy in _TONES:
        return Cell(synergy, style=_TONES[synergy])
    return Cell("could be average" if row["strength"] is not None else "not rated", style="quiet")


def pairs(table: pl.DataFrame, order: str = "strength") -> Listing:
    """`table` is already in this order."""
    rows = table.to_dicts()
    columns: list[tuple[Column, list[object] | list[Cell] | list[str]]] = [
        (Column("Pair"), [who(row) for row in rows]),
        listing.record_column(table),
    ]
    for metric in listing.known(table, ("win_rate", "strength", "synergy")):
        if metric == "synergy" and all(row["verdict"] == _APART for row in rows):
            continue
        is_main = metric == (order if order != "wins" else "strength")
        columns.append((listing.metric_column(metric, minor=not is_main), _pair_figures(table, metric, is_main)))
    if table["strength"].count():
        about = "Above or below average where the interval of the strength leaves out zero."
        columns.append((Column("Verdict", about, minor=True), [pair_verdict(row) for row in rows]))
    return listing.by_columns(columns)


def _pair_figures(table: pl.DataFrame, metric: str, is_main: bool) -> list[Cell]:
    digits = figures.digits_for(metric, table[metric])

    def cell(row: Row) -> Cell:
        if metric == "synergy" and row["verdict"] == _APART:
            return Cell(figures.NOTHING, hint="These two cannot be rated apart.")
        if not is_main:
            return listing.figure(metric, row, digits)
        return Cell(figures.number(metric, row[metric], digits), figures.interval(metric, row, digits), style="main")

    return [cell(row) for row in table.iter_rows(named=True)]


def fixed_pairs_in_words(table: pl.DataFrame) -> str:
    if not (fixed := len(table.filter(verdict=_APART))):
        return ""
    which = (
        "Each pair" if fixed == len(table) else f"Each of {words.counted(fixed, 'pair')}" if fixed > 1 else "One pair"
    )
    return f"{which} nearly always plays together, so it has a strength, but its partners cannot be rated apart."


def rated_together(row: Row) -> Phrase:
    """For a player who has a fixed partner."""
    if not row["rated_with"]:
        return []
    pair = listing.named(sorted([row["player"], row["rated_with"]]))
    return [
        pair,
        " nearly always play together, so they cannot be rated apart. Each has about half the pair's strength.",
    ]


def meeting(one: str, other: str, row: Row) -> tuple[str, str, str]:
    """A row of `League.meetings` as a label, a figure and small print."""
    label = f"{one} against {other}" if row["relation"] == "against" else "As partners"
    if not row["games"]:
        return label, "Never", ""
    margin = "" if row["margin"] is None else f", margin {figures.number('margin', row['margin'])} a game"
    return label, listing.record(row), words.counted(row["games"], "game") + margin
