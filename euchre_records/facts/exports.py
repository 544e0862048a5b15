"""The derived tables as users get them, for SQL and notebooks."""

from collections.abc import Iterable, Iterator

import polars as pl

from euchre_records.engine.seats import SIDES
from euchre_records.facts.counters import from_seat
from euchre_records.facts.frames import KINDS, game_facts, hand_facts, readable
from euchre_records.records.columns import AGENTS, LONE_MARCHES, PLAYERS
from euchre_records.referee.bulk import Verdicts

_SEAT_COLUMNS = (
    "game", "hand", "seat", "position", "upcard", "trump", "round", "forced", "alone", "called", "defended",
    "outcome", "points_for", "points_against", "score_for", "score_against", "tricks", "trumps", "strength",
    "upcard_strength", "dutchman", "laydown", "farmers_hand", "renege_proved", "renege_called",
    "renege_unconfirmed",
)  # fmt: skip


def with_ending(games: pl.DataFrame) -> pl.DataFrame:
    """A table of games with its kind, status and winner in words."""
    return games.with_columns(
        pl.Series("kind", KINDS).gather(games["kind"]),
        pl.Series("winner", SIDES).gather(games["winner"]),
        status=pl.when("finished").then(pl.lit("finished")).otherwise(pl.lit("unfinished")),
    ).drop("finished")


def fact_table(verdicts: Verdicts, table: str, first_game: int = 0) -> pl.DataFrame:
    games = game_facts(verdicts, first_game)
    if table == "games":
        return with_ending(games)
    hands = hand_facts(verdicts, first_game)
    own = games[hands["game"] - first_game]
    if table == "hands":
        return readable(hands.insert_column(1, own["id"]))
    seats = [
        from_seat(hands.lazy(), seat)
        .select(_SEAT_COLUMNS)
        .collect()
        .with_columns(
            own["id"],
            player=own[PLAYERS[seat]],
            agent=own[AGENTS[seat]],
            position=pl.when(own["seating"].is_null()).then("position"),
        )
        for seat in range(4)
    ]
    first = ("game", "id", "hand", "seat", "player", "agent")
    return readable(pl.concat(seats).sort("game", "hand", "seat").select(*first, pl.exclude(first)))


def results_sheet(verdicts: Verdicts) -> pl.DataFrame:
    """A row a game, under headers that the sheet reader knows."""
    seats = ("north", "east", "south", "west")
    return game_facts(verdicts).select(
        pl.col("played_at").alias("date"),
        "event",
        "round",
        "table",
        *(pl.col(column).alias(seat) for column, seat in zip(PLAYERS, seats, strict=True)),
        # A score that is written here would be read back as final.
        *(pl.when("finished").then(f"score_{side}").alias(f"{side} score") for side in ("ns", "ew")),
        "ended",
        "seating",
        pl.col("rules").str.strip_chars('"'),
        "id",
        "week",
        pl.Series("won by", verdicts.batch.games["won_by"]).cast(pl.String),
        pl.col("tally_points").alias("tally points"),
        pl.col("tally_covers").alias("tally covers"),
        *(pl.col(column).alias(f"{seat} loners") for column, seat in zip(LONE_MARCHES, seats, strict=True)),
    )


def to_csv(table: pl.DataFrame, *, header: bool = True) -> str:
    """CSV in which text stays text: a cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    flat = table.with_columns(
        pl.col(pl.List(pl.String)).list.join(" & "), pl.col(pl.Enum, pl.Categorical).cast(pl.String)
    )
    guarded = flat.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'$1"))
    return guarded.write_csv(include_header=header, include_bom=header)


def as_json(tables: Iterable[pl.DataFrame]) -> Iterator[str]:
    """The rows of all the tables as one JSON list, in pieces."""
    yield "["
    comma = ""
    for table in tables:
        for piece in table.iter_slices(5000):
            yield comma + piece.write_json()[1:-1]
            comma = ","
    yield "]\n"
