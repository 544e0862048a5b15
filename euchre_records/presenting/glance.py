"""A few lines by which to see that an import was understood."""

from __future__ import annotations

import euchre_records as er
from euchre_records.presenting import listing, words

READ_BACK = "Check that this is right"  # how the sheet reader opens one
_LEADERS = 3


def at_a_glance(league: er.League, notes: list[str], of: str = "") -> list[str]:
    """The top of the table, and the latest game in words unless the reader's `notes` have read one back.

    `of` says which games the table is of, where they are not the whole library.
    """
    lines, read_back = [], not any(READ_BACK in note for note in notes)
    for game in league.games(limit=1).to_dicts() if read_back else ():
        when = words.when(game)
        lines.append(f"The latest game: {words.result(game)}{f', {when}' if when else ''}.")
    leaders = []
    for row in league.standings(of="usual").head(_LEADERS).iter_rows(named=True):
        record = "" if row["wins"] is None else listing.record(row)
        points = words.counted(row["points_for"], "point") if row["points_for"] else ""
        name = row.get("player") or " & ".join(row["players"])
        leaders.append(f"{name} ({', '.join(filter(None, (record, points))) or 'no result yet'})")
    return lines + [f"Top of the table{of and f' for {of}'}: {words.listed(leaders)}."] * bool(leaders)
