"""Replay a whole game."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import NO_POINTS, Score, add
from euchre_records.engine.seats import SIDES, left_of
from euchre_records.records.findings import Finding, quoted
from euchre_records.records.models import Game, Hand
from euchre_records.referee.hand import HandReplay, judge_hand
from euchre_records.referee.scorekeeper import HandLine, keep_score
from euchre_records.referee.suggest import add_suggestion
from euchre_records.referee.table import Table


@dataclass(slots=True)
class Replay:
    """What happened in one game. `findings` includes those of its hands."""

    game: Game
    rules: Rules
    hands: list[HandReplay]
    score: Score | None
    status: str
    findings: list[Finding]

    @property
    def winner(self) -> str | None:
        """`NS` or `EW`; None for a tie, an unknown score or an unfinished game."""
        if self.status != "finished" or self.score is None or self.score[0] == self.score[1]:
            return None
        return SIDES[self.score[1] > self.score[0]]

    @property
    def running_scores(self) -> list[Score | None]:
        """The score before each hand, and after the last."""
        scores: list[Score | None] = [self.game.start_score or NO_POINTS]
        for hand in self.hands:
            scores.append(scores[-1] and hand.points and add(scores[-1], hand.points))
        return scores

    def to_dict(self) -> dict[str, Any]:
        hands = [
            {
                "hand": hand.number,
                "dealer": hand.dealer,
                "maker": hand.maker,
                "trump": hand.trump,
                "alone": hand.alone,
                "winners": hand.winners,
                "maker_tricks": hand.maker_tricks,
                "points": hand.points and list(hand.points),
                "tricks": [[play._asdict() for play in trick.plays] for trick in hand.tricks],
            }
            for hand in self.hands
            if not hand.record.omitted
        ]
        return {
            "id": self.game.id,
            "players": self.game.players,
            "played_at": self.game.played_at,
            "status": self.status,
            "winner": self.winner,
            "score": self.score and list(self.score),
            "hands": hands,
            "findings": [finding.to_dict() for finding in self.findings],
        }


def hand_line(hand: HandReplay) -> HandLine:
    record = hand.record
    # With no bids to say otherwise, a scoreless hand was passed out or misdealt, and either may deal next.
    blank = hand.points == NO_POINTS and not (hand.bids or hand.maker or hand.tricks or record.ended)
    misdeal = blank or bool(record.ended and record.ended.by == "misdeal")
    return HandLine(hand.dealer, hand.points, record.points, misdeal or hand.passed_out, misdeal)


def replay_game(game: Game, suggest: bool = True) -> Replay:
    rules = Rules.of(game.rules)
    hands, dealer = [], None
    for number, hand in enumerate(game.hands, 1):
        dealer = hand.dealer or (dealer and left_of(dealer))
        replay = judge_hand(hand, number, dealer, rules, game.players)
        if suggest and replay.findings:
            add_suggestion(replay, rules, game.players)
        replay.findings += _unknown_fields(hand)
        for finding in replay.findings:
            finding.hand = number
        hands.append(replay)
    _excuse_corrected_totals(hands)
    score: Score | None = game.start_score or NO_POINTS
    for replay in hands:
        score = replay.score = score and replay.points and add(score, replay.points)

    table = Table(rules, game.players, _unknown_fields(game))
    for dispute in game.disputes or ():
        table.findings.append(
            Finding(
                "scorecards-disagree",
                dispute.text,
                line=dispute.line,
                hand=dispute.hand,
                player=dispute.player,
            )
        )
    ending = keep_score([hand_line(hand) for hand in hands], game.start_score, game.final_score, game.ended, table)
    findings = in_playing_order([*table.findings, *(finding for hand in hands for finding in hand.findings)])
    for finding in findings:
        finding.game = game.id
        if finding.line is None and finding.hand and 0 < finding.hand <= len(hands):
            source = game.hands[finding.hand - 1].source
            finding.line = source.line if source else None
        if game.source:
            finding.file, finding.line = game.source.file, finding.line or game.source.line
    return Replay(game, rules, hands, ending.score, "finished" if ending.finished else "unfinished", findings)


def in_playing_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.hand is None, finding.hand or 0))


def _excuse_corrected_totals(hands: list[HandReplay]) -> None:
    """Where points come from running totals, a total that is right again is not a second slip."""
    written = true = NO_POINTS
    for hand in hands:
        source = hand.record.source
        if source and source.total and hand.points and hand.record.points:
            written, true = add(written, hand.record.points), add(true, hand.points)
            if written == true:
                hand.findings[:] = [f for f in hand.findings if (f.code, f.line) != ("wrong-result", source.total)]


def _unknown_fields(part: Game | Hand) -> list[Finding]:
    findings = []
    for key, holder in part._unknown_keys():
        near = get_close_matches(key[:100].lower(), type(holder).model_fields, n=1, cutoff=0)
        message = f"The key {quoted(key)} is not part of the format, so it is kept but not used."
        findings.append(
            Finding("unknown-field", f"{message} The nearest is '{near[0]}'; your own data goes in 'extra'.")
        )
    return findings
