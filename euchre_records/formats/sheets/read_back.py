"""A game in words, so that the user can see at once whether a sheet was understood."""

from euchre_records.formats.sheets import dates
from euchre_records.formats.sheets.attempts import Json


def sentence(game: Json) -> str:
    """
    >>> sentence({"players": ["Cy", "Ann", "Di", "Bo"], "final_score": (6, 10), "played_at": "2026-03-04"})
    'Ann & Bo beat Cy & Di 10–6 on 4 March 2026'
    """
    return _what_happened(game) + _when(game)


def _what_happened(game: Json) -> str:
    sides = [" & ".join(filter(None, game["players"][side::2])) or "guests" for side in (0, 1)]
    score = game.get("final_score")
    if tally := game.get("tally"):
        return f"{sides[0]} scored {tally.get('points') or 0}" + (
            f" in round {game['round']}" if "round" in game else ""
        )
    if game.get("ended") == "bye":
        return f"{sides[not any(game['players'][::2])]} had a bye"
    if score and score[0] == score[1] and not game.get("won_by"):
        return f"{sides[0]} and {sides[1]} drew {score[0]}–{score[1]}"
    if score or game.get("won_by"):
        won = int(game["won_by"] == "EW" if game.get("won_by") else score[1] > score[0])  # type: ignore[index]
        how = f" {score[won]}–{score[1 - won]}" if score else " by forfeit" if game.get("ended") == "forfeit" else ""
        return f"{sides[won]} beat {sides[1 - won]}{how}"
    hands = len(game.get("hands", ()))
    return f"{sides[0]} played {sides[1]}" + (f" for {hands} hand{'s' * (hands > 1)}" if hands else "")


def _when(game: Json) -> str:
    if game.get("played_at"):
        return f" on {dates.in_words(game['played_at'])}"
    week = game.get("week")
    return "" if not week else f" in week {week}" if week.isdecimal() else f" ({week})"


def first_of(games: list[Json]) -> Json | None:
    """The first game that was really played."""
    played = (game for game in games[:50] if not game.get("ended") and game.get("tally", {"points": 1}).get("points"))
    return next(played, games[0] if games else None)
