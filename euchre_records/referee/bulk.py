"""Referee a batch: the screen first, then the engine for each hand and game that it does not clear."""

import json
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import Score, can_end_at
from euchre_records.engine.seats import SEATS, SIDES
from euchre_records.records.arrays import NULL, Array, distinct, look_up, numbers, offsets_of, present, sum_runs
from euchre_records.records.batch import Batch
from euchre_records.records.columns import HAND, PLAYERS, cells_of
from euchre_records.records.findings import Finding
from euchre_records.records.models import trusted_hand
from euchre_records.records.names import fold
from euchre_records.referee.game import in_playing_order, replay_game
from euchre_records.referee.hand import judge_hand
from euchre_records.referee.outcomes import Outcomes
from euchre_records.referee.scorekeeper import HandLine, keep_score
from euchre_records.referee.screen import screen
from euchre_records.referee.suggest import add_suggestion
from euchre_records.referee.table import Table
from euchre_records.referee.unusual import say_once

_SEAT_OR_NONE = (*SEATS, None)


@dataclass
class Verdicts:
    """`findings` maps a game's place in the batch to its findings. `seated` indexes `names`; 0 is nobody."""

    batch: Batch
    hands: Outcomes
    score: Array
    finished: Array
    findings: dict[int, list[Finding]]
    names: list[str | None]
    seated: Array
    bennies: Array

    @property
    def winner(self) -> Array:
        """0 for North-South and 1 for East-West; -1 for a tie, a bye, or a game unfinished or of unknown result."""
        games, (ns, ew) = self.batch.games, self.score
        written = look_up(games["won_by"], lambda side: SIDES.index(side) if side else -1, np.int8)
        by_score = self.finished & (ns != ew)
        ended = look_up(games["ended"], lambda how: {"bye": 1, "forfeit": 2}.get(how, 0), np.int8)
        winner = np.where(by_score & ((ended != 2) | (written < 0)), ew > ns, written)
        return np.where(ended == 1, -1, winner).astype(np.int8)

    @property
    def hand_count(self) -> int:
        return len(self.batch.hands) - int(numbers(self.batch.hands["omitted"]).sum())


def _pair(columns: pa.RecordBatch, name: str, null: int = NULL) -> Array:
    return np.stack([numbers(columns[f"{name}_ns"], null), numbers(columns[f"{name}_ew"], null)])


def _scores(pairs: Array) -> list[Score | None]:
    return [None if ns == NULL else (ns, ew) for ns, ew in zip(*pairs.tolist(), strict=True)]


def referee(batch: Batch, *, suggest: bool = True, with_cards: bool = True, use_screen: bool = True) -> Verdicts:
    """Without `with_cards` only the findings and scores are worked out. Without `use_screen` the engine does all."""
    return _Referee(batch, suggest, with_cards).run(use_screen)


class _Referee:
    def __init__(self, batch: Batch, suggest: bool, with_cards: bool) -> None:
        self.batch, self.suggest, self.with_cards = batch, suggest, with_cards
        written, self.rules_of_game = distinct(batch.games["rules"])
        self.rules = [Rules.of(text and json.loads(text)) for text in written]
        self.names, seated = distinct(pa.concat_arrays([batch.games[column] for column in PLAYERS]))
        self.seated = seated.reshape(4, -1)
        self.start, self.final = _pair(batch.games, "start", 0), _pair(batch.games, "final")
        self.found, self.cleared = screen(batch, self.rules, self.rules_of_game)
        self.findings: dict[int, list[Finding]] = {}

    def run(self, use_screen: bool) -> Verdicts:
        batch = self.batch
        # Unknown keys, disputes and source lines are seen only by the engine's replay of a whole game.
        whole = present(batch.games["other"]) | present(batch.games["disputes"]) | (not use_screen)
        whole |= present(batch.games["settled"])
        if (marked := present(batch.hands["hand_other"]) | present(batch.hands["hand_source"])).any():
            whole |= sum_runs(marked, batch.starts) > 0
        self._judge_hands(np.flatnonzero(~self.cleared & ~np.repeat(whole, batch.counts)))
        plain = self._screen_games()
        self._keep_scores(np.flatnonzero(~plain & ~whole))
        self._replay_games(np.flatnonzero(whole))
        self.finished |= present(batch.games["won_by"])
        self._sum_up_unusual_scores()
        self._place_findings()
        findings = dict(sorted(self.findings.items()))
        bennies = np.array([rules.bennies for rules in self.rules])[self.rules_of_game]
        return Verdicts(batch, self.found, self.score, self.finished, findings, self.names, self.seated, bennies)

    def _tables(self, games: Array) -> list[Table]:
        seats, rules = self.seated[:, games].T.tolist(), self.rules_of_game[games].tolist()
        return [Table(self.rules[r], [self.names[n] for n in four]) for r, four in zip(rules, seats, strict=True)]

    def _judge_hands(self, every_row: Array) -> None:
        batch = self.batch
        for start in range(0, len(every_row), 2000):  # in slices, as replays take far more memory than columns
            rows = every_row[start : start + 2000]
            games = np.searchsorted(batch.starts, rows, side="right") - 1
            places = zip(
                games.tolist(),
                (rows - batch.starts[games] + 1).tolist(),
                batch.codes.dealer[rows].tolist(),
                strict=True,
            )
            replays = []
            for cells, table, (game, number, dealer) in zip(
                cells_of(batch.hands.take(rows)), self._tables(games), places, strict=True
            ):
                replay = judge_hand(
                    trusted_hand(HAND.written(cells)),
                    number,
                    _SEAT_OR_NONE[dealer],
                    table.rules,
                    table.players,
                )
                if replay.findings and self.suggest:
                    add_suggestion(replay, table.rules, table.players)
                for finding in replay.findings:
                    finding.hand = number
                    self.findings.setdefault(game, []).append(finding)
                replays.append(replay)
            self.found.store(rows.tolist(), replays, self.with_cards)

    def _screen_games(self) -> Array:
        """Score every game, and mark those in which the scorekeeper would find nothing."""
        batch, found = self.batch, self.found
        starts, counts, dealt = batch.starts, batch.counts, batch.counts > 0
        fixed, target = (
            np.array([getattr(r, name) or 0 for r in self.rules])[self.rules_of_game]
            for name in ("fixed_hands", "target")
        )
        totals = [offsets_of(side) for side in (*found.points, ~found.flags["thrown_in"])]

        def after(hands: Array) -> tuple[Array, Array]:
            ns, ew, played = (total[starts[:-1] + hands] - total[starts[:-1]] for total in totals)
            score = self.start + np.stack([ns, ew])
            return score, np.where(fixed > 0, played >= fixed, score.max(axis=0) >= target)

        score, over = after(counts)
        has_final = self.final[0] != NULL
        self.score = np.where(dealt, score, self.final)
        self.finished = over | has_final | present(batch.games["ended"])

        dealer = batch.codes.dealer
        odd_hand = found.points.min(axis=0) < 0
        skips = np.append(False, (dealer[:-1] >= 0) & (dealer[1:] != (dealer[:-1] + 1) & 3))[: len(dealer)]
        skips[starts[:-1][dealt]] = False
        plain: Array = sum_runs(odd_hand | skips, starts) == 0
        plain &= ~dealt | (~after(np.maximum(counts - 1, 0))[1] & (~has_final | (self.final == score).all(axis=0)))
        if (bare := np.flatnonzero(~dealt & has_final)).size:
            endings = zip(self.rules_of_game[bare].tolist(), _scores(self.final[:, bare]), strict=True)
            usual: dict[tuple[int, Score | None], bool] = {}
            plain[bare] = [
                usual[key] if key in usual else usual.setdefault(key, can_end_at(self.rules[key[0]], key[1] or (0, 0)))
                for key in endings
            ]
        person = {name: at for at, name in enumerate(name and fold(name) for name in self.names)}
        people = np.array([person[name and fold(name)] for name in self.names])[self.seated]
        for seat in range(1, 4):
            plain &= (people[seat] == 0) | (people[:seat] != people[seat]).all(axis=0)
        return plain

    def _keep_scores(self, games: Array) -> None:
        if not len(games):
            return
        batch, found, rows = self.batch, self.found, self.batch.hand_rows(games)
        lines = list(
            map(
                HandLine,
                [_SEAT_OR_NONE[dealer] for dealer in batch.codes.dealer[rows].tolist()],
                _scores(found.points[:, rows]),
                _scores(_pair(batch.hands, "points")[:, rows]),
                found.flags["thrown_in"][rows].tolist(),
                found.flags["may_redeal"][rows].tolist(),
            )
        )
        ends = offsets_of(batch.counts[games]).tolist()
        heads = zip(
            _scores(self.start[:, games]),
            _scores(self.final[:, games]),
            batch.games["ended"].take(games).to_pylist(),
            strict=True,
        )
        for at, (game, table, head) in enumerate(zip(games.tolist(), self._tables(games), heads, strict=True)):
            score, self.finished[game] = keep_score(lines[ends[at] : ends[at + 1]], *head, table)
            self.score[:, game] = score or (NULL, NULL)
            if table.findings:
                self.findings[game] = in_playing_order(table.findings + self.findings.get(game, []))

    def _replay_games(self, games: Array) -> None:
        if not len(games):
            return
        files = self.batch.games["file"].take(games).to_pylist()
        for place, file, game in zip(games.tolist(), files, self.batch.take(games), strict=True):
            replay = replay_game(game, self.suggest)
            start = int(self.batch.starts[place])
            self.found.store(list(range(start, start + len(replay.hands))), replay.hands, self.with_cards)
            self.score[:, place] = replay.score or (NULL, NULL)
            self.finished[place] = replay.status == "finished"
            for finding in replay.findings:
                if finding.file != file:  # The source's lines mean nothing in a converted file.
                    finding.line = None
            if replay.findings:
                self.findings[place] = replay.findings

    def _sum_up_unusual_scores(self) -> None:
        if not any(each.code == "unusual-score" for found in self.findings.values() for each in found):
            return
        games = self.batch.games
        bare = np.flatnonzero((self.batch.counts == 0) & (self.final[0] != NULL) & ~present(games["ended"]))
        files, rules = games["file"].take(bare).to_pylist(), [self.rules[at] for at in self.rules_of_game[bare]]
        scores = zip(files, rules, zip(*self.final[:, bare].tolist(), strict=True), strict=True)
        say_once(dict(zip(bare.tolist(), scores, strict=True)), self.findings)

    def _place_findings(self) -> None:
        if not self.findings:
            return
        places = self.batch.games.select(["id", "file", "line"]).take(np.array(list(self.findings))).to_pydict()
        for findings, name, file, line in zip(self.findings.values(), *places.values(), strict=True):
            for finding in findings:
                finding.game, finding.file, finding.line = name, file, finding.line or line
