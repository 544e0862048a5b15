"""Which kind of loss a decision is, as a coach would name it. `library.reviews.LEAKS` lists the kinds."""

from euchre_records.analysis.verdicts import Decision
from euchre_records.engine.bidding import ALONE, PASS
from euchre_records.engine.cards import SUIT, winning_place
from euchre_records.engine.seats import SEAT_NUMBER, partner_of
from euchre_records.engine.view import View

_FROM_THE_DEALER = ("dealer", "first", "second", "third")


def leak_of(view: View, decision: Decision) -> str:
    if decision.kind == "card":
        return _card_leak(view, decision)
    if decision.kind == "alone":
        return "thin-loner" if decision.choice == ALONE else "missed-loner"
    if decision.kind == "discard":
        return "discard"
    assert view.dealer
    position = _FROM_THE_DEALER[SEAT_NUMBER[view.seat] - SEAT_NUMBER[view.dealer]]
    if decision.choice == PASS:
        return f"missed-call-{position}"
    return f"thin-call-{position}" if decision.best == PASS else "wrong-suit"


def _card_leak(view: View, decision: Decision) -> str:
    assert view.trump and decision.best
    if not view.trick:
        return "later-lead" if view.tricks else "opening-lead"
    suit, cards = SUIT[view.trump], [card for _, card in view.trick]
    if suit[decision.choice] == suit[cards[0]]:
        return "following-suit"
    trumped, should_trump = suit[decision.choice] == view.trump, suit[decision.best] == view.trump
    winning_seat, _ = view.trick[winning_place(cards, view.trump)]
    if trumped and not should_trump and winning_seat == partner_of(view.seat):
        return "trumping-partner"
    return "trumping-in" if trumped or should_trump else "throwing-off"
