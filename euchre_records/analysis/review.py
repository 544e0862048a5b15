"""Review a game, hand by hand, on all cores."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from euchre_records.analysis.auction import NO_LIMIT, Auction, dealers_edge
from euchre_records.analysis.card_play import CardPlay
from euchre_records.analysis.solver import as_deal, solve_deals
from euchre_records.analysis.verdicts import HandReview, Review
from euchre_records.engine.cards import HAND_SIZE, TRUMPS, UNKNOWN
from euchre_records.engine.scoring import TRICKS, Score
from euchre_records.engine.seats import SEAT_NAMES, SEAT_NUMBER, SEATS, SIDE
from euchre_records.records.findings import RecordError, listed
from euchre_records.referee.game import Replay
from euchre_records.referee.hand import HandReplay


def review_game(replay: Replay, samples: int, seed: int, only: int | None = None) -> Review:
    """With no samples, only the exact verdicts are given."""
    chosen = [
        (hand, score)
        for hand, score in zip(replay.hands, replay.running_scores, strict=False)
        if only in (None, hand.number)
    ]

    def review(job: tuple[HandReplay, Score | None]) -> HandReview:
        try:
            return _review_hand(replay, *job, samples, seed)
        except RecordError as reason:
            return HandReview(job[0].number, skipped=str(reason))

    if samples and any(hand.tricks for hand, _ in chosen):
        dealers_edge(replay.rules)  # once, rather than on every thread
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return Review(replay.game.id, replay.game.players, list(pool.map(review, chosen)))


def _held(hand: HandReplay) -> dict[str, frozenset[str]]:
    """The cards of the seats in play. Raises RecordError, with the reason, for a hand that cannot be reviewed."""
    record = hand.record
    if errors := sorted({finding.code for finding in hand.findings if finding.severity == "error"}):
        raise RecordError(f"it has errors: {listed(errors)}")
    if record.ended and record.ended.by != "claim":
        raise RecordError(f"it ended in a {record.ended.by}")
    if hand._contract.passed_out:
        if not any(map(hand.bid_on, SEATS)):
            raise RecordError("it was passed out, and the cards are unknown")
        return {}
    held = {seat: hand.held(seat) for seat in SEATS if seat not in hand.sitting_out}
    known = {seat: cards for seat, cards in held.items() if cards}
    if len(known) < len(held) or UNKNOWN in "".join(record.tricks or ()):
        raise RecordError("some of its cards are unknown" if hand.tricks else "its cards are not recorded")
    if not (hand.maker and hand.trump and hand._contract.leader):
        raise RecordError("its maker or trump is unknown")
    return known


def _review_hand(replay: Replay, hand: HandReplay, score: Score | None, samples: int, seed: int) -> HandReview:
    held, rules, review = _held(hand), replay.rules, HandReview(hand.number)
    open_ended = rules.fixed_hands or score is None or max(score) >= rules.target
    needed = NO_LIMIT if open_ended or score is None else (rules.target - score[0], rules.target - score[1])
    if samples and hand.record.upcard not in (None, UNKNOWN):
        auction = Auction(hand, rules, needed, [seed, hand.number])
        review.decisions += auction.decisions(samples)
        review.luck = round(auction.luck(), 3) if held or all(map(hand.bid_on, SEATS)) else None
        for seat in dict.fromkeys(seat for seat, _ in hand.bids if len(auction.cards_of(seat)) < HAND_SIZE - 1):
            review.notes.append(f"{SEAT_NAMES[seat]}'s cards are unknown, so that seat's bids are not judged.")
        if hand.picked_up and hand.dealer in held and not hand.bid_on(hand.dealer):
            review.notes.append("The dealer's discard is not recorded, so it is not judged.")
    elif samples:
        review.notes.append("The upcard is unknown, so the bidding and the luck are not judged.")
    if hand.maker and hand.trump and (leader := hand._contract.leader):
        north_south = int(
            solve_deals(as_deal(held)[None], np.array([TRUMPS.index(hand.trump)]), np.array([SEAT_NUMBER[leader]]))[0]
        )
        review.par_tricks = TRICKS - north_south if SIDE[hand.maker] else north_south
        review.decisions += CardPlay(hand, rules, held, needed).decisions(samples, [seed, hand.number])
    for decision in review.decisions:
        decision.player = replay.game.players[SEAT_NUMBER[decision.seat]]
    return review
