"""Two verdicts on each card: in hindsight, and on what the player knew."""

from collections.abc import Iterator

import numpy as np

from euchre_records.analysis.rollout import WORTH_OF
from euchre_records.analysis.sampling import SURPLUS, preferred, sample_deals
from euchre_records.analysis.solver import as_deal, card_values
from euchre_records.analysis.verdicts import Decision
from euchre_records.engine.cards import SUIT, TRUMPS, playable
from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import TRICKS, points_by_tricks
from euchre_records.engine.seats import SEAT_NUMBER, SIDE
from euchre_records.engine.strength import CALL, GO_ALONE, WORTH
from euchre_records.records.arrays import Array
from euchre_records.referee.hand import HandReplay

# How far under the bots' count a real maker's hand is still thought likely.
_THIN_CALL = 6


class CardPlay:
    """Walks through the tricks. `held` is the truth, and `_deals_as_seen_by` reads only one seat of it."""

    def __init__(
        self, hand: HandReplay, rules: Rules, held: dict[str, frozenset[str]], needed: tuple[int, int]
    ) -> None:
        assert hand.maker and hand.trump
        self.hand, self.rules, self.maker, self.trump = hand, rules, hand.maker, hand.trump
        self.held = {seat: sorted(cards) for seat, cards in held.items()}
        self.played: dict[str, list[str]] = {seat: [] for seat in held}
        self.barred: dict[str, set[str]] = {seat: set() for seat in held}
        defended_alone = bool(hand.record.lone_defender)
        points = np.array(points_by_tricks(rules, self.maker, hand.alone, defended_alone))
        self.net, self.useful = points @ [1, -1], np.minimum(points, needed) @ [1, -1]

    def decisions(self, samples: int, seed: list[int]) -> Iterator[Decision]:
        won, suit = [0, 0], SUIT[self.trump]
        for number, trick in enumerate(self.hand.tricks, 1):
            down: list[tuple[str, str]] = []
            for seat, card in trick.plays:
                assert seat
                legal = playable(self.held[seat], [card for _, card in down], self.trump)
                if len(legal) > 1:
                    rng = np.random.default_rng([*seed, number, len(down)])
                    yield self._judge(
                        Decision("card", seat, card, trick=number), legal, down, won[SIDE[seat]], samples, rng
                    )
                down.append((seat, card))
                self.held[seat].remove(card)
                self.played[seat].append(card)
                if suit[card] != (led := suit[down[0][1]]):
                    self.barred[seat] |= {other for other in self.rules.deck if suit[other] == led}
            if trick.winner:
                won[SIDE[trick.winner]] += 1

    def _judge(
        self,
        decision: Decision,
        legal: list[str],
        down: list[tuple[str, str]],
        won: int,
        samples: int,
        rng: np.random.Generator,
    ) -> Decision:
        seat = decision.seat

        def points(tricks: Array, table: Array) -> Array:
            return np.asarray(
                table[tricks if SIDE[seat] == SIDE[self.maker] else TRICKS - tricks] * (1 - 2 * SIDE[seat])
            )

        tricks = won + card_values(as_deal(self.held)[None], self.trump, down, seat, legal)[:, 0]
        chosen, scored = legal.index(decision.choice), points(tricks, self.net)
        decision.hindsight = dict(zip(legal, tricks.tolist(), strict=True))
        decision.hindsight_tricks_lost = int(tricks.max() - tricks[chosen])
        decision.hindsight_points_lost = int(scored.max() - scored[chosen])
        if samples:
            sampled = won + card_values(self._deals_as_seen_by(seat, samples, rng), self.trump, down, seat, legal)
            decision._weigh(dict(zip(legal, points(sampled, self.useful), strict=True)))
        return decision

    def _deals_as_seen_by(self, seat: str, samples: int, rng: np.random.Generator) -> Array:
        hand, record, dealer = self.hand, self.hand.record, self.hand.dealer
        known = {seat: self.held[seat]}
        gone = {card for cards in self.played.values() for card in cards}
        if seat == dealer and record.discard:
            gone.add(record.discard)
        swaps = record.exchanges or []
        if len(swaps) == 1 and swaps[0].seat == seat:  # After a second swap they could be back in play.
            gone.update((swaps[0].gave or "").split())
        if (upcard := record.upcard) and upcard not in gone and upcard not in self.held[seat]:
            # A dealer is taken to keep the upcard, until showing out of trump proves otherwise.
            if (
                hand.picked_up
                and dealer
                and dealer != seat
                and self.held.get(dealer)
                and upcard not in self.barred[dealer]
            ):
                known[dealer] = [upcard]
            elif not (hand.picked_up and any(swap.kind == "partners_best" for swap in swaps)):
                gone.add(upcard)
        sizes = {other: len(cards) for other, cards in self.held.items()}
        deals = sample_deals(self.rules, known, sizes, gone, samples * SURPLUS, rng, self.barred)

        # Everybody heard the call, so deals in which the maker had next to nothing are the last to be used.
        shown = sum(WORTH[self.trump][card] for card in self.played[self.maker])
        count = shown + WORTH_OF[TRUMPS.index(self.trump)][deals[:, SEAT_NUMBER[self.maker]]].sum(axis=1)
        least = GO_ALONE if hand.alone else 0 if hand._contract.forced else CALL
        return np.asarray(deals[preferred(count >= least - _THIN_CALL, samples)])
