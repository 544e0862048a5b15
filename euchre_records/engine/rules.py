"""Rules are data: a preset, then overrides."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from euchre_records.engine import cards
from euchre_records.engine.errors import RecordError
from euchre_records.engine.house_rules import sentence

# A released preset never changes its meaning.
PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "british": {"bennies": 1},
    "australian": {"bennies": 1, "target": 11},
    "new_zealand": {"lowest_rank": 7},
    "ontario": {"bennies": 4},
}

_Points = Annotated[int, Field(ge=0, le=100)]
_Length = Annotated[int, Field(ge=1, le=1_000_000)]


class Rules(BaseModel):
    """Every rule of one game.

    >>> Rules.of({"preset": "british", "target": 15}).bennies
    1
    """

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)
    PRESETS: ClassVar[tuple[str, ...]] = tuple(PRESETS)

    lowest_rank: Literal[9, 8, 7, 6] = 9
    bennies: Annotated[int, Field(ge=0, le=4)] = 0
    target: _Length = 10
    fixed_hands: _Length | None = None
    all_pass: Literal["redeal", "dealer_names", "dealer_picks_up", "same_dealer"] = "redeal"
    no_trump: bool = False
    canadian_loner: bool = False
    must_hold_trump: bool = False
    loner_lead: Literal["left_of_dealer", "left_of_loner"] = "left_of_dealer"
    defend_alone: Literal["never", "against_loner", "always"] = "never"
    farmers_hand: bool | Literal["three_low"] = False
    ace_no_face: bool = False
    partners_best: bool = False
    lone_march_points: _Points = 4
    lone_euchre_points: _Points = 2
    lone_defence_points: _Points = 4
    renege_points: _Points = 2
    lone_renege_points: _Points = 2
    renege_penalty: Literal["award", "deduct"] = "award"
    win_by: Annotated[int, Field(ge=1, le=2)] = 1
    loner_needs_five: bool = False
    tie_break: Literal["none", "extra_hand"] = "none"

    @classmethod
    def of(cls, written: "str | Mapping[str, Any] | Rules | None" = None) -> "Rules":
        """The rules that a record's `rules` key stands for. Raises RecordError with the cause."""
        if isinstance(written, Rules):
            return written
        if written is None or isinstance(written, str):
            written = {"preset": "standard" if written is None else written}
        if not isinstance(written, Mapping):
            raise RecordError("rules are a preset's name or an object")
        for name, value in written.items():
            if not isinstance(value, str | int | float | None):
                raise RecordError(f"the rule {name!r} takes a single value")
        # The type is part of the key because 1 == True.
        return _resolve(tuple((name, value, type(value).__name__) for name, value in written.items()))

    @property
    def deck(self) -> tuple[str, ...]:
        return cards.deck(self.lowest_rank, self.bennies)

    def describe(self) -> list[str]:
        """A sentence for each rule that is not the standard one.

        >>> Rules.of("australian").describe()
        ['The deck has one Benny, the best trump.', 'The game is to 11.']
        """
        return [sentence(name, value) for name, value in self.model_dump(exclude_defaults=True).items()]


@lru_cache(maxsize=4096)
def _resolve(written: tuple[tuple[str, Any, str], ...]) -> Rules:
    overrides = {name: value for name, value, _ in written}
    preset = overrides.pop("preset", "standard")
    if preset not in PRESETS:
        raise RecordError(f"there is no preset {preset!r}; the presets are {', '.join(PRESETS)}")
    for name in overrides:
        if name not in Rules.model_fields:
            near = get_close_matches(str(name), Rules.model_fields, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"the rules are {', '.join(Rules.model_fields)}"
            hint = "for a stuck dealer, set all_pass to dealer_names" if "dealer" in str(name) else hint
            raise RecordError(f"there is no rule {name!r}; {hint}")
    try:
        return Rules(**PRESETS[preset] | overrides)
    except ValidationError as error:
        first = error.errors()[0]
        raise RecordError(
            f"the rule {first['loc'][0]} cannot be {first['input']!r}: {first['msg'].replace('Input', 'it')}"
        ) from None
