"""EGN's players as our names."""

from collections.abc import Sequence

from euchre_records.formats.egn import shapes
from euchre_records.records.findings import Remark, listed, quoted
from euchre_records.records.names import fold, is_placeholder


def written_names(players: Sequence[str | shapes.Player]) -> list[str]:
    return [player if isinstance(player, str) else player.name for player in players]


def _ids(player: str | shapes.Player) -> list[tuple[str, str]]:
    """Each id with the system that gave it."""
    if isinstance(player, str):
        return []
    ids = [(each.source, each.id) for each in player.playerIds or () if each.id]
    return [*ids, ("", player.id)] if player.id else ids


def names(players: Sequence[str | shapes.Player]) -> list[str]:
    """A name for each. Two people of one name are told apart by their ids, as `Mike (7)` and `Mike (12)`."""
    written, ids = written_names(players), [_ids(player) for player in players]
    named: dict[str, list[int]] = {}
    for at, name in enumerate(written):
        named.setdefault(fold(name), []).append(at)

    def told_apart(at: int, name: str) -> str:
        theirs = [each for other in named[fold(name)] if other != at for each in ids[other]]
        alone = len(named[fold(name)]) == 1
        if alone or is_placeholder(name) or not ids[at] or set(ids[at]) & set(theirs):
            return name
        source, id_ = ids[at][0]
        return f"{name} ({source} {id_})" if any(id_ == other for _, other in theirs) else f"{name} ({id_})"

    return [told_apart(at, name) for at, name in enumerate(written)]


def namesakes_remark(players: Sequence[str | shapes.Player]) -> list[Remark]:
    pairs = zip(written_names(players), names(players), strict=True)
    renamed = [quoted(name) for written, name in pairs if name != written]
    return [Remark(f"Players of one name are told apart by their ids: {listed(renamed)}.")] if renamed else []
