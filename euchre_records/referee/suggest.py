"""One small edit that would make a faulty hand legal. It is suggested, and never applied.

In real records a slip of the recorder's pen is likelier than a renege.
"""

from collections.abc import Iterator, Sequence

from euchre_records.engine.cards import POWER, SUIT, UNKNOWN, show
from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEATS, order_of_play
from euchre_records.records.findings import Finding
from euchre_records.referee.hand import HandReplay, judge_hand
from euchre_records.referee.table import NOBODY, Table
from euchre_records.referee.tricks import trick_size, written_tricks

_SLIPS = ("renege", "card-not-held", "duplicate-card", "card-not-in-deck")


def add_suggestion(replay: HandReplay, rules: Rules, players: Sequence[str | None]) -> None:
    faults = [finding for finding in replay.findings if finding.code in _SLIPS and not finding.called]
    if ":" in "".join(replay.record.tricks or ()):
        # With named seats a renege was seen as such, not worked out from the order of the cards.
        faults = [finding for finding in faults if finding.code != "renege"]
    if not faults or not replay.tricks or any(finding.code == "illegal-bid" for finding in replay.findings):
        return
    if edit := next(_legal_edits(replay, faults[0], Table(rules, players)), None):
        for finding in faults:
            finding.suggestion = edit
            finding.message += f" This may be a slip in the record: the hand is legal if {edit}."


def _legal_edits(replay: HandReplay, fault: Finding, table: Table) -> Iterator[str]:
    hand, rules = replay.record, table.rules

    def is_legal(
        tricks: list[str] | None = hand.tricks, dealer: str | None = replay.dealer, rules: Rules = rules
    ) -> bool:
        edited = hand if tricks is hand.tricks else hand.model_copy(update={"tricks": tricks})
        return all(f.severity != "error" for f in judge_hand(edited, 0, dealer, rules, NOBODY).findings)

    # The dealer and the opening lead only turn the table, which shows only against known cards.
    if hand.alone:
        other = "left_of_dealer" if rules.loner_lead == "left_of_loner" else "left_of_loner"
        if is_legal(rules=rules.model_copy(update={"loner_lead": other})):
            yield f"the opening lead came from the {other.replace('_of_', ' of the ')} (loner_lead: {other})"
    if hand.deal or hand.lone_defender or hand.exchanges:
        for dealer in SEATS:
            if dealer != replay.dealer and is_legal(dealer=dealer):
                yield f"{table.name(dealer)} was the dealer"

    written = written_tricks(hand)
    places = [(number, at) for number, words in enumerate(written) for at in range(len(words))]
    words = [word for trick in written for word in trick]
    near = next(
        (n for n, (t, at) in enumerate(places) if t + 1 == fault.trick and written[t][at][-2:] == fault.card),
        0,
    )
    quick = _QuickCheck(replay)
    for edited, edit in _edits(replay, fault, words, [number + 1 for number, _ in places], near, rules):
        if quick.may_be_legal(edited):
            rest = iter(edited)
            if is_legal([" ".join(next(rest) for _ in trick) for trick in written]):
                yield edit


def _edits(
    replay: HandReplay, fault: Finding, words: list[str], trick_of: list[int], near: int, rules: Rules
) -> Iterator[tuple[list[str], str]]:
    """Swapped neighbours, then mistyped cards; those nearest to the fault first."""
    hand = replay.record
    cards = [word[-2:] for word in words]
    if fault.code in ("renege", "card-not-held") and cards == words:
        # A renege can only be undone at or before the card that proves it.
        last = cards.index(fault.proof) if fault.proof in cards else near
        for at in sorted(range(min(last + 1, len(cards) - 1)), key=lambda at: abs(at + 0.4 - near)):
            tricks = (
                f"trick {trick_of[at]}"
                if trick_of[at] == trick_of[at + 1]
                else f"tricks {trick_of[at]} and {trick_of[at + 1]}"
            )
            yield (
                [*cards[:at], cards[at + 1], cards[at], *cards[at + 2 :]],
                f"{show(cards[at])} and {show(cards[at + 1])} in {tricks} change places",
            )

    gone = {*cards, *(hand.kitty or "").split(), hand.discard, None if replay.picked_up else hand.upcard}
    missing = [card for card in rules.deck if card not in gone]
    dealt = replay._holdings.dealt if replay._holdings else {}
    seats = [seat for trick in replay.tricks for seat, _ in trick.plays]
    for at in sorted(range(len(cards)), key=lambda at: (cards[at] not in (fault.card, fault.proof), abs(at - near))):
        card = cards[at]
        if card == UNKNOWN or (fault.code in ("duplicate-card", "card-not-in-deck") and card != fault.card):
            continue
        if card in dealt.get(seats[at] or "", ()) and seats[at] != replay.dealer and len(replay.tricks) == 5:
            continue
        for meant in missing:
            if meant[0] == card[0] or meant[1] == card[1]:
                edited = [*words[:at], words[at][:-2] + meant, *words[at + 1 :]]
                yield edited, f"{show(card)} in trick {trick_of[at]} was really {show(meant)}"


class _QuickCheck:
    """Turns away most edits at their first renege or misplaced card, far faster than the full judge."""

    def __init__(self, replay: HandReplay) -> None:
        hand = replay.record
        self.trump, self.leader, self.out = replay.trump, replay._contract.leader, replay.sitting_out
        self.size = trick_size(hand)
        self.usable = not any(mark in "".join(hand.tricks or ()) for mark in (":", UNKNOWN))
        deal = {} if hand.exchanges else hand.deal or {}
        self.owner = {card: seat for seat, cards in deal.items() for card in (cards or "").split()}

    def may_be_legal(self, cards: list[str]) -> bool:
        if not (self.usable and self.trump and self.leader):
            return True
        suit, leader, owner = SUIT[self.trump], self.leader, self.owner
        voids = set()
        for start in range(0, len(cards), self.size):
            led = suit[cards[start]]
            power, best = POWER[self.trump][led], 0
            for seat, card in zip(order_of_play(leader, self.out), cards[start : start + self.size], strict=False):
                if (seat, suit[card]) in voids or owner.get(card, seat) != seat:
                    return False
                if suit[card] != led:
                    voids.add((seat, led))
                if power[card] > best:
                    leader, best = seat, power[card]
        return True
