"""Referee a batch: the screen first, then the readable referee for each hand and game that it does not clear."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from euchre_records.engine.seats import SEAT_NUMBER, SEATS, SIDES
from euchre_records.records.arrays import NULL, Array, offsets_of, present, sum_runs
from euchre_records.records.batch import Batch
from euchre_records.records.codes import NO_SEAT
from euchre_records.records.columns import AGENTS
from euchre_records.records.findings import Finding
from euchre_records.referee import doubtful_hands
from euchre_records.referee.card_table import Table
from euchre_records.referee.game import in_playing_order, replay_game
from euchre_records.referee.outcomes import Outcomes
from euchre_records.referee.scorekeeper import HandLine, keep_score
from euchre_records.referee.screen import knows, screen
from euchre_records.referee.screen_games import NO_WINNER, Headings, as_scores, score_pairs, screen_games
from euchre_records.referee.unusual_scores import say_once

_SEAT_OR_NONE = (*SEATS, None)
_HANDS_AT_ONCE = 2000  # Replays take far more memory than columns.
# Another process takes half a second to start, which only a large input with many doubtful hands repays.
_WORTH_SENDING, _LARGE = 100, 20_000


@dataclass
class Verdicts:
    """What the referee made of a batch, in arrays.

    `findings` maps a game's place in the batch to its findings. `seated` indexes `names`; 0 is nobody.
    `winner` is 0 for North-South, 1 for East-West and -1 for neither. `dealer` has a seat for each hand.
    """

    batch: Batch
    hands: Outcomes
    dealer: Array
    score: Array
    finished: Array
    winner: Array
    findings: dict[int, list[Finding]]
    names: list[str | None]
    seated: Array
    bennies: Array

    @property
    def hand_count(self) -> int:
        return len(self.batch.hands) - int(self.batch.hands["omitted"].true_count)


def referee(
    batch: Batch,
    *,
    suggest: bool = True,
    with_cards: bool = True,
    use_screen: bool = True,
    executor: Executor | None = None,
) -> Verdicts:
    """Judge every game of a batch.

    Without `with_cards` only findings and scores are worked out, and an `executor` may judge the doubtful hands.
    Without `use_screen` every game is replayed.
    """
    return _Referee(batch, suggest, with_cards, executor).run(use_screen)


class _Referee:
    def __init__(self, batch: Batch, suggest: bool, with_cards: bool, executor: Executor | None) -> None:
        self.batch, self.suggest, self.with_cards, self.executor = batch, suggest, with_cards, executor
        self.headings = Headings.of(batch.games)
        self.found, self.cleared = screen(batch, self.headings.rules, self.headings.rules_of_game)
        self.dealer = batch.codes.dealer.copy()
        self.findings: dict[int, list[Finding]] = {}

    def run(self, use_screen: bool) -> Verdicts:
        batch, headings = self.batch, self.headings
        whole = self._need_a_whole_replay() | (not use_screen)
        doubtful = np.flatnonzero(~self.cleared & ~np.repeat(whole, batch.counts))
        for start in range(0, len(doubtful), _HANDS_AT_ONCE):
            self._judge_hands(doubtful[start : start + _HANDS_AT_ONCE])
        self.endings, plain = screen_games(batch, headings, self.found)
        self._keep_scores(np.flatnonzero(~plain & ~whole))
        self._replay_games(np.flatnonzero(whole))
        self._sum_up_unusual_scores()
        self._place_findings()
        findings, bennies = dict(sorted(self.findings.items())), headings.by_rules(lambda rules: rules.bennies)
        return Verdicts(
            batch, self.found, self.dealer, *self.endings, findings, headings.names, headings.seated, bennies
        )

    def _need_a_whole_replay(self) -> Array:
        """Games with something that only `replay_game` looks at."""
        batch = self.batch
        whole = ~self.headings.by_rules(knows)
        for name in ("other", "disputes", "settled"):
            whole |= present(batch.games[name])
        marked = present(batch.hands["hand_other"]) | present(batch.hands["hand_source"])
        deal_may_stay = self.headings.by_rules(lambda rules: rules.all_pass == "same_dealer")
        if deal_may_stay.any():
            marked |= np.repeat(deal_may_stay, batch.counts) & (batch.codes.written_dealer == NO_SEAT)
        return whole | (sum_runs(marked, batch.starts) > 0) if marked.any() else whole

    def _tables(self, games: Array) -> list[Table]:
        names, rules = self.headings.names, self.headings.rules
        seated, rules_of_game = self.headings.seated[:, games].T.tolist(), self.headings.rules_of_game[games].tolist()
        return [
            Table(rules[at], [names[name] for name in four]) for at, four in zip(rules_of_game, seated, strict=True)
        ]

    def _judge_hands(self, rows: Array) -> None:
        games = np.searchsorted(self.batch.starts, rows, side="right") - 1
        task = (self.batch.hands.take(rows), self._settings(rows, games), self.suggest)
        if self.with_cards:
            replays = doubtful_hands.replays(*task)
            self.found.store(rows.tolist(), replays, with_cards=True)
            findings = [replay.findings for replay in replays]
        else:
            is_worth_sending = len(rows) >= _WORTH_SENDING and len(self.batch.hands) >= _LARGE
            if self.executor and is_worth_sending:
                briefs = self.executor.submit(doubtful_hands.in_brief, *task).result()
            else:
                briefs = doubtful_hands.in_brief(*task)
            self.found.store_lines(rows.tolist(), [line for line, _ in briefs])
            findings = [found for _, found in briefs]
        for game, found in zip(games.tolist(), findings, strict=True):
            if found:
                self.findings.setdefault(game, []).extend(found)

    def _settings(self, rows: Array, games: Array) -> list[doubtful_hands.Setting]:
        batch = self.batch
        by_bots = np.any([present(batch.games[column])[games] for column in AGENTS], axis=0).tolist()
        hand_numbers, dealers = (rows - batch.starts[games] + 1).tolist(), self.dealer[rows].tolist()
        return [
            doubtful_hands.Setting(number, _SEAT_OR_NONE[dealer], table.rules, list(table.players), logged)
            for number, dealer, table, logged in zip(hand_numbers, dealers, self._tables(games), by_bots, strict=True)
        ]

    def _lines(self, games: Array) -> list[HandLine]:
        found, rows = self.found, self.batch.hand_rows(games)
        return list(
            map(
                HandLine,
                [_SEAT_OR_NONE[dealer] for dealer in self.dealer[rows].tolist()],
                as_scores(found.points[:, rows]),
                as_scores(score_pairs(self.batch.hands, "points")[:, rows]),
                found.flags["thrown_in"][rows].tolist(),
                found.flags["may_redeal"][rows].tolist(),
            )
        )

    def _keep_scores(self, games: Array) -> None:
        if not len(games):
            return
        lines, ends = self._lines(games), offsets_of(self.batch.counts[games]).tolist()
        starts, finals = as_scores(self.headings.start[:, games]), as_scores(self.headings.final[:, games])
        ended, won_by, tallies = (
            self.batch.games[name].take(games).to_pylist() for name in ("ended", "won_by", "tally_covers")
        )
        for at, (game, table) in enumerate(zip(games.tolist(), self._tables(games), strict=True)):
            ending = keep_score(lines[ends[at] : ends[at + 1]], starts[at], finals[at], ended[at], table, won_by[at])
            winner = None if tallies[at] else ending.winner
            self._end(game, ending.score, ending.finished or bool(tallies[at]), winner)
            if table.findings:
                self.findings[game] = in_playing_order(table.findings + self.findings.get(game, []))

    def _replay_games(self, games: Array) -> None:
        if not len(games):
            return
        files = self.batch.games["file"].take(games).to_pylist()
        for place, file, game in zip(games.tolist(), files, self.batch.take(games), strict=True):
            replay = replay_game(game, self.suggest)
            rows = list(range(self.batch.starts[place], self.batch.starts[place + 1]))
            self.found.store(rows, replay.hands, self.with_cards)
            self.dealer[rows] = [SEAT_NUMBER[hand.dealer] if hand.dealer else NO_SEAT for hand in replay.hands]
            winner = SIDES.index(replay.winner) if replay.winner else None
            self._end(place, replay.score, replay.status == "finished", winner)
            for finding in replay.findings:
                if finding.file != file:  # The source's lines mean nothing in a converted file.
                    finding.line = None
            if replay.findings:
                self.findings[place] = replay.findings

    def _end(self, game: int, score: tuple[int, int] | None, finished: bool, winner: int | None) -> None:
        self.endings.score[:, game] = score or (NULL, NULL)
        self.endings.finished[game] = finished
        self.endings.winner[game] = NO_WINNER if winner is None else winner

    def _sum_up_unusual_scores(self) -> None:
        if not any(each.code == "unusual-score" for found in self.findings.values() for each in found):
            return
        games, headings = self.batch.games, self.headings
        only_a_score = np.flatnonzero((self.batch.counts == 0) & (headings.final[0] != NULL) & ~present(games["ended"]))
        files = games["file"].take(only_a_score).to_pylist()
        rules = [headings.rules[at] for at in headings.rules_of_game[only_a_score]]
        scores = zip(*headings.final[:, only_a_score].tolist(), strict=True)
        say_once(dict(zip(only_a_score.tolist(), zip(files, rules, scores, strict=True), strict=True)), self.findings)

    def _place_findings(self) -> None:
        if not self.findings:
            return
        places = self.batch.games.select(["id", "file", "line"]).take(np.array(list(self.findings))).to_pydict()
        for findings, name, file, line in zip(self.findings.values(), *places.values(), strict=True):
            for finding in findings:
                finding.game, finding.file, finding.line = name, file, finding.line or line
