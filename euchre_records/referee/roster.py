"""Who has played, and with whom, for spotting two spellings of one person."""

from collections import Counter
from itertools import combinations

import numpy as np

from euchre_records.records.arrays import Array
from euchre_records.records.findings import Finding
from euchre_records.records.names import MOST_NAMES_COMPARED, commonest, fold, likely_duplicates, similar_names, tidy


class Roster:
    def __init__(self) -> None:
        self._number: dict[str, int] = {}
        self._spellings: Counter[str] = Counter()
        self._met = np.zeros((1, 1), bool)  # by the names' numbers, of which 0 is nobody

    def add(self, names: list[str | None], seated: Array) -> None:
        """Count who sat in these games. `seated[seat]` holds, for each game, a place in `names`."""
        if len(self._number) > MOST_NAMES_COMPARED:
            return
        numbers = [self._number.setdefault(fold(name), len(self._number) + 1) if name else 0 for name in names]
        if len(self._number) > MOST_NAMES_COMPARED:
            return
        for name, games in zip(names, np.bincount(seated.ravel(), minlength=len(names)).tolist(), strict=True):
            if name and games:
                self._spellings[tidy(name)] += games
        if newcomers := len(self._number) + 1 - len(self._met):
            self._met = np.pad(self._met, (0, newcomers))
        for one, other in combinations(np.array(numbers)[seated], 2):
            self._met[one, other] = True

    def likely_duplicates(self) -> list[tuple[str, str]]:
        """Pairs of names that may be one person, the rarer spelling first."""
        if len(self._number) > MOST_NAMES_COMPARED:
            return []

        def have_met(one: str, other: str) -> bool:
            first, second = self._number[fold(one)], self._number[fold(other)]
            return bool(self._met[first, second] or self._met[second, first])

        return likely_duplicates(commonest(self._spellings).values(), have_met)

    def findings(self) -> list[Finding]:
        return [similar_names(*pair) for pair in self.likely_duplicates()]
