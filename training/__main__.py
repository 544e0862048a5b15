"""`python -m training` trains the shipped weights again. Stop it at any time: the same command carries on."""

import argparse
import time
from pathlib import Path

import numpy as np

from euchre_records.analysis.learned import network
from euchre_records.analysis.learned.network import BRAIN, THOUGHT, blank
from euchre_records.records.arrays import Array
from training import learning, self_play

HANDS = 10_000_000
_ROUND = 2000  # hands played between spells of learning
_RING, _BATCH, _REUSE = 250_000, 1024, 2
_RATE, _WARM_UP, _COOLING = 1e-3, 10, 0.6  # the rate rises over ten rounds, and falls to nothing over the last 60%
_SAVE_EVERY = 100  # rounds


class Trainer:
    def __init__(self, seed: int, ring: int = _RING) -> None:
        rng = np.random.default_rng(seed)
        self.seed, self.rounds = seed, 0
        self.terms = self_play.some_terms(20_000 * ring // _RING, rng)
        self.brain, self.slopes, self.thought = learning.newborn(rng), blank(BRAIN), blank(THOUGHT)
        self.moments = np.zeros((2, BRAIN.itemsize // 4), np.float32)
        self.lessons, self.written = np.zeros((2, ring), self_play.LESSON), np.zeros(2, np.int64)

    def train(self, of_rounds: int) -> list[float]:
        """Play one round and learn from it. Returns the squared error a lesson, for bids and for cards."""
        rng = np.random.default_rng([self.seed, self.rounds])
        before = self.written.copy()
        positions = self_play.deal(self.terms, _ROUND, rng)
        self_play.play(self.brain, positions, self.thought, self.lessons, self.written, int(rng.integers(1 << 31)))
        rate = _RATE * min((self.rounds + 1) / _WARM_UP, 1, (1 - self.rounds / of_rounds) / _COOLING)
        self.rounds += 1
        return [self._learn(half, self.written[half] - before[half], rate, rng) for half in range(2)]

    def _learn(self, half: int, fresh: int, rate: float, rng: np.random.Generator) -> float:
        lessons = self.lessons[half, : self.written[half]]
        flat = [self.brain.view(np.float32), self.slopes.view(np.float32), *self.moments]
        batches, error = max(1, round(_REUSE * fresh / _BATCH)), 0.0
        for _ in range(batches):
            batch = lessons.take(rng.integers(len(lessons), size=_BATCH))
            error += learning.add_slopes(self.brain, self.slopes, self.thought, batch)
            weights, slopes, means, squares = (array.reshape(2, -1)[half] for array in flat)
            learning.step(weights, slopes, means, squares, rate)
        return error / batches / _BATCH

    def _state(self) -> dict[str, Array]:
        return {"brain": self.brain, "moments": self.moments, "lessons": self.lessons, "written": self.written}

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part.npz")
        arrays = {name: array.view(np.uint8) for name, array in self._state().items()}
        np.savez(unfinished, allow_pickle=False, seed=self.seed, rounds=self.rounds, **arrays)
        unfinished.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if saved["seed"] != self.seed:
                raise SystemExit(f"{path} was trained with --seed {saved['seed']}. Give that seed, or another folder.")
            self.rounds = int(saved["rounds"])
            for name, array in self._state().items():
                array.view(np.uint8)[:] = saved[name]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--hands", type=int, default=HANDS, help="how many hands to play in all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=Path("build/training"), help="for checkpoint and weights")
    args = parser.parse_args(arguments)

    args.folder.mkdir(parents=True, exist_ok=True)
    trainer, checkpoint, rounds = Trainer(args.seed), args.folder / "checkpoint.npz", -(-args.hands // _ROUND)
    if checkpoint.exists():
        trainer.resume(checkpoint)
    while trainer.rounds < rounds:
        bids, cards = trainer.train(rounds)
        if trainer.rounds % _SAVE_EVERY == 0 or trainer.rounds == rounds:
            trainer.save(checkpoint)
            network.save(trainer.brain, args.folder / "weights.npz")
            hands, seconds = trainer.rounds * _ROUND, time.process_time()
            print(f"{hands:,} hands, {seconds:.0f} s: error {bids:.3f} in bids, {cards:.3f} in cards", flush=True)


if __name__ == "__main__":
    main()
