"""The journal of corrections. Each keeps the game as it was imported, and says what to lay over it."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from euchre_records.library import disk

JOURNAL = "euchre-corrections.json"
Json = dict[str, Any]


class Correction(BaseModel):
    """In `sets` and `sets_in_hand`, None takes a key away."""

    model_config = ConfigDict(extra="allow")

    key: str
    made_at: str
    source: str
    game: str  # in words
    change: str  # in words
    why: str | None = None

    was: Json
    never_merge: bool
    # Rematches can be alike in every way. This is the game's place among its twins, and how many there were.
    twin: int = 0
    twins: int = 1

    removes: bool = False
    sets: Json = {}
    hand: int | None = None
    sets_in_hand: Json = {}
    settles: list[Json] = []

    def laid_over(self, game: Json) -> Json:
        changed = _updated(game, self.sets)
        if self.hand and self.sets_in_hand:
            hands = list(game.get("hands", []))
            hands += [{}] * (self.hand - len(hands))
            hands[self.hand - 1] = _updated(hands[self.hand - 1], self.sets_in_hand)
            changed["hands"] = hands
        if self.settles:
            places = [_place(ruling) for ruling in self.settles]
            earlier = game.get("settled")
            kept = [each for each in earlier if _place(each) not in places] if isinstance(earlier, list) else []
            changed["settled"] = kept + self.settles
        return changed


def _updated(written: Json, changes: Json) -> Json:
    return {key: value for key, value in (written | changes).items() if value is not None or key not in changes}


def _place(ruling: object) -> object:
    return [ruling.get(key) for key in ("code", "hand", "trick", "seat")] if isinstance(ruling, dict) else None


FILE = TypeAdapter(list[Correction])


def load(folder: Path) -> list[Correction]:
    return disk.read_list(folder / JOURNAL, FILE)


def save(folder: Path, corrections: list[Correction]) -> None:
    disk.write(folder / JOURNAL, FILE.dump_json(corrections, indent=1, exclude_defaults=True))
