"""A card table as SVG, at one step of a hand."""

from dataclasses import dataclass

import euchre_records as er
from dashboard import words
from dashboard.markup import Html, join, tag

_WIDTH, _HEIGHT, _OVERLAP = 50, 70, 27
# The middle of each seat's hand, its name plate, and the card that it plays.
_HAND = {"N": (300, 86), "E": (508, 262), "S": (300, 432), "W": (92, 262)}
_PLATE = {"N": (300, 32), "E": (508, 190), "S": (300, 496), "W": (92, 190)}
_PLAYED = {"N": (300, 208), "E": (362, 262), "S": (300, 316), "W": (238, 262)}
_SAME_COLOUR = {"s": "c", "c": "s", "h": "d", "d": "h"}
_FAULT, _PROOF, _WINNER, _CHALK = "#ff5a52", "#ffc53d", "#8ff0c0", "#eef5f0"


@dataclass(frozen=True)
class Step:
    """A moment in a hand: the deal, a bid (from 0), or a card (by trick from 1, and place from 0)."""

    seat: str | None = None
    bid: int | None = None
    trick: int | None = None
    place: int = 0
    card: str | None = None


def steps_of(hand: er.HandReplay) -> list[Step]:
    bids = [Step(seat, bid=turn) for turn, (seat, _) in enumerate(hand.bids)]
    cards = [
        Step(play.seat, trick=number, place=place, card=play.card)
        for number, trick in enumerate(hand.tricks, 1)
        for place, play in enumerate(trick.plays)
    ]
    return [Step(), *bids, *cards]


def _text(x: float, y: float, text: object, size: int = 17, fill: str = _CHALK, **more: object) -> Html:
    return tag("text", text, x=x, y=y, font_size=size, fill=fill, **{"text_anchor": "middle", **more})


def _ink(suit: str) -> str:
    return "#c62828" if suit in ("h", "d") else "#1c1c1c"


def _symbol(suit: str) -> str:
    return words.SYMBOLS[suit] + "\ufe0e"  # as text, not as an emoji


def _card(
    x: float, y: float, card: str | None, trump: str | None = None, ring: str | None = None, label: str | None = None
) -> Html:
    outline = {"stroke": ring or "#0b2b1e", "stroke_width": 4 if ring else 1}
    face_down = card in (None, "??")
    parts = [tag("rect", width=_WIDTH, height=_HEIGHT, rx=6, fill="#3b5a8a" if face_down else "#fffdf7", **outline)]
    if card is None or face_down:
        parts.append(tag("rect", x=5, y=5, width=_WIDTH - 10, height=_HEIGHT - 10, rx=3, fill="none", stroke="#9db4d8"))
    elif card[0] == "B":
        parts += [_text(14, 21, card, 16, "#6a3fb5", font_weight=700), _text(30, 56, "★", 28, "#6a3fb5")]
    else:
        suit, ink = card[1], _ink(card[1])
        parts += [
            _text(14, 21, card[0].replace("T", "10"), 19, ink, font_weight=700),
            _text(14, 39, _symbol(suit), 18, ink),
            _text(35, 62, _symbol(suit), 27, ink),
        ]
        if trump in _SAME_COLOUR and card == "J" + _SAME_COLOUR[trump]:
            badge = tag(
                "circle",
                tag("title", f"The left bower: it counts as {words.SUITS[trump]}"),
                cx=14,
                cy=56,
                r=11,
                fill=_PROOF,
            )
            parts += [badge, _text(14, 61, _symbol(trump), 15, _ink(trump))]
    if label:
        parts.append(_text(_WIDTH / 2, _HEIGHT + 17, label, 15, ring or _CHALK, font_weight=700))
    place = f"translate({x - _WIDTH / 2} {y - _HEIGHT / 2})"
    return tag("g", *parts, transform=place, data_card=card, data_mark=label)


def _in_hand(hand: er.HandReplay, seat: str, played: list[Step], bidding: bool) -> list[str | None]:
    """What a seat holds, with None for each card that the record does not show."""
    own = [play.card for trick in hand.tricks for play in trick.plays if play.seat == seat]
    dealt = ((hand.record.deal or {}).get(seat) or "").split()
    known = (hand.bid_on(seat) if bidding else None) or hand.held(seat) or {*own, *dealt} - {"??", hand.record.discard}
    cards = set(known) - ({hand.record.upcard} if bidding else {step.card for step in played})
    cards |= {finding.proof for finding in hand.findings if finding.seat == seat and finding.proof and not bidding} - {
        step.card for step in played
    }
    left = 5 - sum(step.seat == seat for step in played)
    in_order = sorted(cards, key=lambda card: (card[1] != hand.trump, card[1], "23456789TJQKAB".index(card[0])))
    return [*in_order[:6], *[None] * (left - len(in_order))]


def _seat(hand: er.HandReplay, seat: str, name: str, so_far: list[Step], proofs: set[str | None]) -> Html:
    now, played = so_far[-1], [step for step in so_far if step.card]
    called = sum(step.bid is not None for step in so_far) == len(hand.bids) and (now.seat is not None or not hand.bids)
    out = called and seat in hand.sitting_out
    x, y = _HAND[seat]
    cards = _in_hand(hand, seat, played, bidding=not played)
    cards.sort(key=lambda card: card in proofs)  # on top, where it can be seen
    fan = [
        _card(
            x + (at - (len(cards) - 1) / 2) * _OVERLAP,
            y,
            card,
            hand.trump if called else None,
            *((_PROOF, "proof") if card and card in proofs else (None, None)),
        )
        for at, card in enumerate(cards)
    ]
    roles = {
        "dealer": seat == hand.dealer,
        "sits out": out,
        "alone" if hand.alone else "maker": called and seat == hand.maker,
        "defends alone": called and seat == hand.record.lone_defender,
    }
    x, y = _PLATE[seat]
    short = name if len(name) <= 15 else name[:14] + "…"
    role = " · ".join(role for role, applies in roles.items() if applies)
    if seat in "NS":
        plate = _text(
            x, y, join(tag("tspan", short, font_weight=700), tag("tspan", f"  {role}", font_size=15, opacity=0.85)), 19
        )
    else:
        plate = join(_text(x, y, short, 19, font_weight=700), _text(x, y + 21, role, 15, opacity=0.85))
    return join(tag("g", *fan, opacity=0.35 if out else None), plate)


def _middle(hand: er.HandReplay, so_far: list[Step], faults: dict[str | None, str]) -> Html:
    now = so_far[-1]
    if now.trick is None:
        said = {step.seat: hand.bids[step.bid][1] for step in so_far if step.bid is not None}
        turned_down = sum(step.bid is not None for step in so_far) > 4 and not hand.picked_up
        spots = {"N": (300, 168), "E": (376, 268), "S": (300, 362), "W": (224, 268)}
        bids = [
            _text(*spots[seat], words.SUITS.get(bid, bid), 18, _CHALK if bid == "pass" else _PROOF, font_weight=700)
            for seat, bid in said.items()
            if seat
        ]
        return join(
            tag(
                "g",
                _card(300, 256, hand.record.upcard, label="turned down" if turned_down else "upcard"),
                opacity=0.6 if turned_down else None,
            ),
            *bids,
        )
    trick, cards = hand.tricks[now.trick - 1], []
    for at, (seat, card) in enumerate(trick.plays[: now.place + 1]):
        won = now.place == len(trick.plays) - 1 and seat is not None and seat == trick.winner
        ring, label = (
            (_FAULT, faults[card]) if card in faults else (_WINNER, "wins") if won else (None, None if at else "led")
        )
        cards.append(_card(*(_PLAYED[seat] if seat else (219 + 54 * (at % 4), 262)), card, hand.trump, ring, label))
    return join(*cards)


def draw(hand: er.HandReplay, names: dict[str, str], at: int) -> Html:
    so_far = steps_of(hand)[: at + 1]
    now = so_far[-1]
    shown = {step.card for step in so_far if step.trick == now.trick}
    here = [
        finding for finding in hand.findings if finding.card and finding.trick == now.trick and finding.card in shown
    ]
    faults = {finding.card: "renege" if finding.code == "renege" else "fault" for finding in here}
    proofs = {finding.proof for finding in here if finding.proof}
    corners = []
    if hand.trump and at >= len(hand.bids):
        sign = _symbol(hand.trump) if hand.trump in words.SYMBOLS else "NT"
        corners += [
            tag("circle", cx=56, cy=54, r=25, fill="#fffdf7"),
            _text(56, 64, sign, 28, _ink(hand.trump)),
            _text(56, 99, "trump", 15),
        ]
    if now.trick:
        done = now.trick - (now.place < len(hand.tricks[now.trick - 1].plays) - 1)
        winners = [trick.winner or "?" for trick in hand.tricks[:done]]
        tally = f"N–S {sum(seat in 'NS' for seat in winners)} · E–W {sum(seat in 'EW' for seat in winners)}"
        corners += [_text(512, 48, f"Trick {now.trick}", 18, font_weight=700), _text(512, 71, tally, 16)]
    felt = tag("rect", x=3, y=3, width=594, height=514, rx=36, fill="#17573d", stroke="#5b4027", stroke_width=6)
    seats = [_seat(hand, seat, name, so_far, set(proofs)) for seat, name in names.items()]
    return tag(
        "svg",
        felt,
        *corners,
        *seats,
        _middle(hand, so_far, faults),
        viewBox="0 0 600 520",
        role="img",
        aria_label="The card table",
        font_family="sans-serif",
    )
