"""One small edit that would make a faulty hand legal. It is suggested, and never applied.

In real records a slip of the recorder's pen is likelier than a renege.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from euchre_records.engine.cards import POWER, SUIT, UNKNOWN, show
from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEATS, order_of_play
from euchre_records.records.findings import Finding
from euchre_records.records.models import Hand
from euchre_records.referee.hand import HandReplay, judge_hand
from euchre_records.referee.table import NOBODY, Table
from euchre_records.referee.tricks import written_tricks

_SLIPS = ("renege", "card-not-held", "duplicate-card", "card-not-in-deck")


def add_suggestion(replay: HandReplay, rules: Rules, players: Sequence[str | None]) -> None:
    faults = [finding for finding in replay.findings if finding.code in _SLIPS and not finding.called]
    if ":" in "".join(replay.record.tricks or ()):
        # With named seats a renege was seen as such, not worked out from the order of the cards.
        faults = [finding for finding in faults if finding.code != "renege"]
    if not faults or not replay.tricks or any(finding.code == "illegal-bid" for finding in replay.findings):
        return
    if edit := next(_Search(replay, faults[0], Table(rules, players)).edits(), None):
        for finding in faults:
            finding.suggestion = edit
            finding.message += f" This may be a slip in the record: the hand is legal if {edit}."


class _Search:
    def __init__(self, replay: HandReplay, fault: Finding, table: Table) -> None:
        self.replay, self.hand, self.fault, self.table = replay, replay.record, fault, table
        self.written = written_tricks(self.hand)
        self.words = [word for trick in self.written for word in trick]
        self.cards = [word[-2:] for word in self.words]
        self.trick_of = [number for number, trick in enumerate(self.written, 1) for _ in trick]
        places: list[tuple[int | None, str | None]] = list(zip(self.trick_of, self.cards, strict=True))
        self.near = places.index((fault.trick, fault.card)) if (fault.trick, fault.card) in places else 0
        self.plain = self.cards == self.words and UNKNOWN not in self.cards
        deal = {} if self.hand.exchanges else self.hand.deal or {}
        self.owner = {card: seat for seat, cards in deal.items() for card in (cards or "").split()}

    def edits(self) -> Iterator[str]:
        yield from self._other_leaders()
        if self.fault.code in ("renege", "card-not-held") and self.cards == self.words:
            yield from self._swaps()
        yield from self._mistypings()

    def _is_legal(self, hand: Hand, dealer: str | None, rules: Rules) -> bool:
        return all(finding.severity != "error" for finding in judge_hand(hand, 0, dealer, rules, NOBODY).findings)

    def _other_leaders(self) -> Iterator[str]:
        """Another dealer or opening lead only turns the table, which shows against known cards or an empty seat."""
        hand, rules, dealer = self.hand, self.table.rules, self.replay.dealer
        if self.owner.get(self.cards[0], "") == self.replay.leader and not hand.lone_defender:
            return
        if hand.alone:
            other = "left_of_dealer" if rules.loner_lead == "left_of_loner" else "left_of_loner"
            if self._is_legal(hand, dealer, rules.model_copy(update={"loner_lead": other})):
                yield f"the opening lead came from the {other.replace('_of_', ' of the ')} (loner_lead: {other})"
        if hand.deal or hand.lone_defender or hand.exchanges or self.cards != self.words:
            for seat in SEATS:
                if seat != dealer and self._is_legal(hand, seat, rules):
                    yield f"{self.table.name(seat)} was the dealer"

    def _swaps(self) -> Iterator[str]:
        cards, near = self.cards, self.near
        # A fault can only be undone at or before the card that proves it. The nearest places come first.
        last = cards.index(self.fault.proof) if self.fault.proof in cards else near
        for at in sorted(range(min(last + 1, len(cards) - 1)), key=lambda at: abs(at + 0.4 - near)):
            if self._plays_legally([*cards[:at], cards[at + 1], cards[at], *cards[at + 2 :]]):
                one, other = self.trick_of[at : at + 2]
                tricks = f"trick {one}" if one == other else f"tricks {one} and {other}"
                yield f"{show(cards[at])} and {show(cards[at + 1])} in {tricks} change places"

    def _mistypings(self) -> Iterator[str]:
        hand, cards, fault, replay = self.hand, self.cards, self.fault, self.replay
        gone = {*cards, *(hand.kitty or "").split(), hand.discard, None if replay.picked_up else hand.upcard}
        missing = [
            card
            for card in self.table.rules.deck
            if card not in gone and self.owner.get(card) not in replay.sitting_out
        ]
        named = [at for at, card in enumerate(cards) if card in (fault.card, fault.proof)]
        # Any other card matters only by changing who leads, and so only up to the trick in which the fault shows.
        earlier = (
            range(min(max(named, default=0) + 3, len(cards) - 1), -1, -1)
            if fault.code in ("renege", "card-not-held")
            else ()
        )
        for at in dict.fromkeys([*named[::-1], *earlier]) if missing else ():
            card = cards[at]
            for meant in missing:
                if (meant[0] == card[0] or meant[1] == card[1]) and self._plays_legally(
                    [*self.words[:at], self.words[at][:-2] + meant, *self.words[at + 1 :]]
                ):
                    yield f"{show(card)} in trick {self.trick_of[at]} was really {show(meant)}"

    def _plays_legally(self, words: list[str]) -> bool:
        if self.plain and self._fails_at_a_glance(words):
            return False
        rest = iter(words)
        tricks = [" ".join(islice(rest, len(trick))) for trick in self.written]
        return self._is_legal(self.hand.model_copy(update={"tricks": tricks}), self.replay.dealer, self.table.rules)

    def _fails_at_a_glance(self, cards: list[str]) -> bool:
        """Turn most edits away at their first renege or misplaced card, far faster than the full judge can."""
        trump, leader, out = self.replay.trump, self.replay.leader, self.replay.sitting_out
        if not (trump and leader):
            return False
        suit, owner, size, voids = SUIT[trump], self.owner, 4 - len(out), set[tuple[str, str]]()
        for start in range(0, len(cards), size):
            led = suit[cards[start]]
            power, best = POWER[trump][led], 0
            for seat, card in zip(order_of_play(leader, out), cards[start : start + size], strict=False):
                if (seat, suit[card]) in voids or owner.get(card, seat) != seat:
                    return True
                if suit[card] != led:
                    voids.add((seat, led))
                if power[card] > best:
                    leader, best = seat, power[card]
        return False
