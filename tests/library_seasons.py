"""A simulated club's sheet, and a plain count of what a library holds."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

import euchre_records as er

NAMES = ("Ann", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")


class Row(NamedTuple):
    day: date | None
    winners: tuple[str, str]
    losers: tuple[str, str]
    lost_with: int


def night(rng, week, players=8, rounds=3, dated=True):
    day, rows = date(2026, 3, 4) + timedelta(weeks=week) if dated else None, []
    for _ in range(rounds):
        order = rng.sample(NAMES[:players], players)
        tables = (order[at : at + 4] for at in range(0, players, 4))
        rows += [Row(day, (a, b), (c, d), rng.randrange(10)) for a, b, c, d in tables]
    return rows


def sheet(rows):
    dated = rows[0].day is not None
    lines = [
        f"{row.day}," * dated + f"{' & '.join(row.winners)},{' & '.join(row.losers)},10-{row.lost_with}" for row in rows
    ]
    return "\n".join(["Date," * dated + "Winners,Losers,Score", *lines, ""])


def typed(rows):
    """As a form would send them: with ids of their own, and here with the losers first."""
    return [
        {
            "id": f"typed-{row.day}-{at}",
            "played_at": str(row.day),
            "players": [row.losers[0], row.winners[0], row.losers[1], row.winners[1]],
            "final_score": [row.lost_with, 10],
        }
        for at, row in enumerate(rows)
    ]


def plain(rows):
    return Counter(Row(row.day, tuple(sorted(row.winners)), tuple(sorted(row.losers)), row.lost_with) for row in rows)


def held(library):
    rows = []
    for game in er.read(library):
        won = int(game.final_score[1] > game.final_score[0])
        day = game.played_at and date.fromisoformat(game.played_at[:10])
        rows.append(Row(day, game.players[won::2], game.players[1 - won :: 2], min(game.final_score)))
    return plain(rows)


def ids(library):
    return [game.id for game in er.read(library)]
