"""Columns that count loners in a row a game: one for each player, one for each side, or one of names."""

from euchre_records.formats.sheets import cells
from euchre_records.formats.sheets.attempts import Attempt, Entry
from euchre_records.formats.sheets.readings import IN_TEAMS, SEATS, Reading, Roles
from euchre_records.formats.sheets.sides import Sides
from euchre_records.formats.sheets.tables import Column, Table
from euchre_records.records.findings import RecordError, quoted
from euchre_records.records.names import fold


def roles_in(table: Table, reading: Reading, sides: Sides) -> Roles:
    found = table.about("loners")
    if all(column.given for column in found):
        return {column.given or "": column for column in found}
    players = {role: column for role, column in reading.roles.items() if role in (*SEATS, *IN_TEAMS)}
    if len(found) == len(players) == 4:
        in_place = sorted(players, key=lambda role: players[role].at)
        by_header = [_only([role for role in players if _is_about(column, players[role])]) for column in found]
        whose = by_header if set(by_header) == set(players) else in_place
        return {f"{role}_loners": column for role, column in zip(whose, found, strict=True)}
    if len(found) == 2:
        left = sides.named_by(found[0].hint)
        right = sides.named_by(found[1].hint)
        first = left if left is not None else 1 - right if right is not None else sides.leftmost
        return {f"loners{first + 1}": found[0], f"loners{2 - first}": found[1]}
    if len(found) == 1 and (side := sides.named_by(found[0].hint)) is not None:
        return {f"loners{side + 1}": found[0]}
    return {"loners": found[0]} if len(found) == 1 else {}


def _only(roles: list[str]) -> str | None:
    return roles[0] if len(roles) == 1 else None


def _is_about(count: Column, player: Column) -> bool:
    one, other = count.hint, player.hint
    return (one.seat, one.sides, one.ordinals) == (other.seat, other.sides, other.ordinals)


def by_seat(attempt: Attempt, entry: Entry, names: list[str]) -> list[int | None] | None:
    counts: list[int | None] = [None] * 4
    for role in attempt.places:
        if "loners" not in role or not entry[role]:
            continue
        if role == "loners" and cells.kind(entry[role]) in ("name", "pair"):
            counts = _by_name(entry[role], names)
        elif role == "loners" and (both := cells.two_scores(entry[role])):
            assert attempt.sides
            for count, side in zip(both, (attempt.sides.leftmost, 1 - attempt.sides.leftmost), strict=True):
                for seat in _seats_of_side(attempt, side, names):
                    counts[seat] = count
        else:
            for seat in _seats_of(attempt, role, names):
                counts[seat] = cells.count(entry[role], "loners")
    return counts if counts != [None] * 4 else None


def _seats_of(attempt: Attempt, role: str, names: list[str]) -> list[int]:
    assert attempt.sides
    title = attempt.reading.roles[role].title
    if role.endswith("_loners"):
        return [(*SEATS, *IN_TEAMS).index(role.removesuffix("_loners")) % 4]
    side = int(role[-1]) - 1 if role != "loners" else attempt.sides.labelled("own")
    if side is None:
        attempt.note(f"{title} does not say whose loners they were, so they are not counted")
        return []
    if role == "loners" and attempt.sides.both[side][-1].hint.is_partner:
        return [side]  # The row is one player's own.
    return _seats_of_side(attempt, side, names)


def _seats_of_side(attempt: Attempt, side: int, names: list[str]) -> list[int]:
    if names[side + 2]:
        attempt.note("A side's loners count for both partners")
    return [seat for seat in (side, side + 2) if names[seat]]


def _by_name(cell: str, names: list[str]) -> list[int | None]:
    folded, counts = [fold(name) for name in names], [0] * 4
    for part in cells.names(cell):
        name, times = cells.with_times(part)
        if fold(name) not in folded:
            raise RecordError(f"{quoted(part)} has a loner, but is not one of this game's players")
        counts[folded.index(fold(name))] += times
    return list(counts)
