"""Ratings, from final results alone.

A game's margin is the two players' ratings less their opponents', plus noise. Ratings come from a normal prior,
which shrinks them on little evidence. Its mean moves with the logarithm of the games that a player has behind
them. That slope and the prior's width are learned from the league. The model has no constant term, so swapping a
game's sides changes nothing: the order of a sheet's columns cannot leak in.
"""

from dataclasses import dataclass
from math import erf, sqrt
from typing import NamedTuple

import numpy as np

from euchre_records.records.arrays import Array

Z = 1.959964
SIGNS = (1, -1, 1, -1)
# A win with no score stands for this margin, which keeps ratings from wins alone on the same scale.
UNSCORED_MARGIN = 6.4
# Candidate widths of the prior, as a share of a game's noise, and how likely each is before any game.
_WIDTHS = np.geomspace(0.01, 1.5, 48)
_LOG_WIDTH_PRIOR = -0.5 * (np.log(_WIDTHS / 0.17) / 0.7) ** 2
# Experience is as likely to count for nothing as to matter: these are its slope's two spreads, as shares of the noise.
_SLOPE_WIDTHS = np.array([[0.0], [0.1]])
# A game to 10 has a margin with a spread of about 5.5 points. That is given the weight of a few games.
_USUAL_NOISE, _USUAL_WEIGHT = 5.5, 4
# The exact solution takes time as the cube of the players. Past this many an iterative one takes over.
_MOST_EXACT = 500


@dataclass
class Ratings:
    """For each player by number, as of their latest game.

    `covariance` is the whole matrix. A large league has only `shared`, each player's covariance with their `mate`.
    """

    mean: Array
    variance: Array
    noise: float
    slope: float
    experience: Array
    expected: Array  # each game's margin, by the ratings of its day
    covariance: Array | None = None
    mate: Array | None = None
    shared: Array | None = None

    def between(self, first: Array, second: Array) -> Array:
        """The covariance of these players' ratings, two by two."""
        if self.covariance is not None:
            return np.asarray(self.covariance[first, second])
        assert self.mate is not None and self.shared is not None
        return np.where(self.mate[first] == second, self.shared[first], 0)

    def chance(self, four: Array, so_far: Array) -> float:
        """The chance that North and South win, when the four players have this many games behind them."""
        signs = np.array(SIGNS)
        today = self.mean[four] + self.slope * (np.log1p(so_far) - self.experience[four])
        covariance = self.between(four[:, None], four)
        np.fill_diagonal(covariance, self.variance[four])
        return 0.5 * (1 + erf(signs @ today / sqrt(2 * (self.noise**2 + signs @ covariance @ signs))))


class _Games:
    """The sums that a fit needs. `seated[seat]` has each game's player, or -1 for a guest, who is a newcomer."""

    def __init__(self, seated: Array, margin: Array, players: int, so_far: Array) -> None:
        self.seated, self.margin, self.players = seated, margin.astype(float), players
        self.played = np.bincount(seated.ravel() + 1, minlength=players + 1)[1:]
        self.gap = np.zeros(len(margin))  # North and South's experience less East and West's
        most = np.zeros(players + 1, so_far.dtype)
        for seats, games, sign in zip(seated, so_far, SIGNS, strict=True):
            self.gap += sign * np.log1p(games * (seats >= 0))
            np.maximum.at(most, seats, games)
        self.experience = np.log1p(most[:-1])

    def by_player(self, values: Array) -> Array:
        """Each player's sum of a value, taken from their own side."""
        sums = [np.bincount(seats + 1, values, self.players + 1)[1:] for seats in self.seated]
        return np.asarray(np.array(SIGNS) @ np.array(sums))

    def margins(self, ratings: Array) -> Array:
        north, east, south, west = (np.append(ratings, 0)[seats] for seats in self.seated)
        return np.asarray(north + south - east - west)

    def meetings(self) -> Array:
        """Games together less games against, for each two players; games played on the diagonal."""
        size = self.players + 1
        total = np.zeros(size * size)
        for one in range(4):
            for other in range(one + 1):
                counts = np.bincount((self.seated[one] + 1) * size + self.seated[other] + 1, minlength=size * size)
                total += counts * SIGNS[one] * SIGNS[other] / (2 if one == other else 1)
        half = total.reshape(size, size)[1:, 1:]
        return half + half.T

    def centred(self, values: Array) -> Array:
        """Measured from the average of those who have played."""
        return values - values[self.played > 0].mean(axis=0) if self.played.any() else values


def games_so_far(seated: Array, when: Array | None = None) -> Array:
    """For each seat of each game, how many games its player had played at an earlier `when`: by default, place."""
    games = seated.shape[1]
    when = np.arange(games) if when is None else when
    span = int(when.max(initial=0)) + 1
    turns = ((seated + 1).astype(np.int64) * span + when).ravel()
    in_order = np.argsort(turns)
    turns = turns[in_order]
    at = np.arange(len(turns), dtype=np.int32)

    def start_of_run(values: Array) -> Array:
        return np.maximum.accumulate(np.where(np.diff(values, prepend=-1) != 0, at, 0))

    so_far = np.empty(len(turns), np.int32)
    so_far[in_order] = start_of_run(turns) - start_of_run(turns // span)
    return so_far.reshape(4, games)


def fit(seated: Array, margin: Array, players: int, so_far: Array | None = None) -> Ratings:
    """`margin` is N-S less E-W. Without `so_far`, the games are taken to be in order."""
    games = _Games(seated, margin, players, games_so_far(seated) if so_far is None else so_far)
    return _exact(games) if players <= _MOST_EXACT else _iterative(games)


class _Beliefs(NamedTuple):
    """For each spread of the slope and each width: its posterior weight, and what follows if it is the true one."""

    weight: Array
    noise: Array
    slope: Array
    slope_variance: Array


def _weigh(margin: Array, shrunk: Array, explained: Array, spare_gap: Array, pull: Array) -> _Beliefs:
    """By width: the squares that ratings explain, and what they leave of the gap's squares and of gap times margin."""
    slope_share = _SLOPE_WIDTHS**2 / (1 + _SLOPE_WIDTHS**2 * spare_gap)
    squares = margin @ margin + _USUAL_WEIGHT * _USUAL_NOISE**2
    unexplained = np.maximum(squares - explained - slope_share * pull**2, squares * 1e-3)
    freedom = len(margin) + _USUAL_WEIGHT
    simplicity = np.log(shrunk / _WIDTHS[:, None] ** 2).sum(axis=1) - np.log1p(_SLOPE_WIDTHS**2 * spare_gap)
    evidence = simplicity / 2 - freedom / 2 * np.log(unexplained) + _LOG_WIDTH_PRIOR
    weight = np.exp(evidence - evidence.max())
    noise = unexplained / (freedom - 2)
    return _Beliefs(weight / weight.sum(), noise, slope_share * pull, slope_share * noise)


def _shrunk(spectrum: Array) -> Array:
    return np.asarray(1 / (spectrum.clip(0) + _WIDTHS[:, None] ** -2))


def _exact(games: _Games) -> Ratings:
    spectrum, basis = np.linalg.eigh(games.meetings())
    margins, gaps = (basis.T @ games.by_player(values) for values in (games.margin, games.gap))
    shrunk = _shrunk(spectrum)
    spare_gap = games.gap @ games.gap - shrunk @ gaps**2
    pull = games.gap @ games.margin - shrunk @ (gaps * margins)
    beliefs = _weigh(games.margin, shrunk, shrunk @ margins**2, spare_gap, pull)
    weight, slope = beliefs.weight, float((beliefs.weight * beliefs.slope).sum())

    # For each belief: the ratings with no slope, and how far each unit of slope moves them.
    flat = games.centred(basis @ (shrunk * margins).T).T
    tilt = games.centred(games.experience[:, None] - basis @ (shrunk * gaps).T).T
    means = (flat + beliefs.slope[..., None] * tilt).reshape(weight.size, games.players)
    mean = weight.ravel() @ means
    doubts = np.concatenate(
        [
            games.centred(basis).T * np.sqrt((weight * beliefs.noise).sum(axis=0) @ shrunk)[:, None],
            tilt * np.sqrt((weight * beliefs.slope_variance).sum(axis=0))[:, None],
            (means - mean) * np.sqrt(weight.ravel())[:, None],
        ]
    )
    covariance = doubts.T @ doubts
    own = basis @ (weight[..., None] * shrunk * (margins - beliefs.slope[..., None] * gaps)).sum(axis=(0, 1))
    noise, expected = sqrt((weight * beliefs.noise).sum()), games.margins(own) + slope * games.gap
    return Ratings(mean, covariance.diagonal().copy(), noise, slope, games.experience, expected, covariance)


def partnerships(seated: Array, players: int) -> tuple[Array, Array, Array, Array]:
    """Each pair's two players and its games, and for each side of each game (N-S first) its pair, or -1."""
    one, other = seated[:2].ravel(), seated[2:].ravel()
    whole = (one >= 0) & (other >= 0)
    codes = np.minimum(one, other)[whole].astype(np.int64) * players + np.maximum(one, other)[whole]
    codes, found, together = np.unique(codes, return_inverse=True, return_counts=True)
    pair = np.full(len(one), -1, np.int32)
    pair[whole] = found
    first, second = np.divmod(codes, max(players, 1))
    return first, second, together, pair


def _solve(games: _Games, values: Array, ridge: float) -> Array:
    """The ratings that best explain these margins, by conjugate gradients."""
    ratings, missing = np.zeros(games.players), games.by_player(values)
    scale = games.played + ridge
    step, size = missing / scale, missing @ (missing / scale)
    good_enough = size * 1e-9
    for _ in range(100):
        if size <= good_enough:
            break
        effect = games.by_player(games.margins(step)) + ridge * step
        length = size / (step @ effect)
        ratings, missing = ratings + length * step, missing - length * effect
        size, before = missing @ (missing / scale), size
        step = missing / scale + size / before * step
    return ratings


def _iterative(games: _Games) -> Ratings:
    """Widths and intervals are worked out as if nobody's games overlapped, but for two who mostly play together."""
    first, second, together, _ = partnerships(games.seated, games.players)
    mates = 2 * together > np.maximum(games.played[first], games.played[second])
    first, second, together = first[mates], second[mates], together[mates]
    # Their games measure the sum of two mates' ratings well, and the difference badly.
    spectrum = games.played.astype(float)
    usual = (spectrum[first] + spectrum[second]) / 2
    spectrum[first], spectrum[second] = usual + together, usual - together
    shrunk, no_slope = _shrunk(spectrum), np.zeros(len(_WIDTHS))

    slope = 0.0
    for _ in range(2):  # The width is learned again once the slope is allowed for.
        rest = games.margin - slope * games.gap
        totals = games.by_player(rest)
        totals[first], totals[second] = np.array([[1, 1], [1, -1]]) @ totals[np.stack([first, second])] / sqrt(2)
        beliefs = _weigh(rest, shrunk, shrunk @ totals**2, no_slope, no_slope)
        weight = beliefs.weight.sum(axis=0)
        noise, ridge = float(weight @ beliefs.noise[0]), float(weight @ _WIDTHS) ** -2
        from_gap = _solve(games, games.gap, ridge)
        slope, slope_variance = _slope(games.gap - games.margins(from_gap), games, noise)

    own = _solve(games, games.margin - slope * games.gap, ridge)
    variance, mate, shared = noise * weight @ shrunk, np.full(games.players, -1), np.zeros(games.players)
    mate[first], mate[second] = second, first
    shared[first] = shared[second] = (variance[first] - variance[second]) / 2
    variance[first] = variance[second] = (variance[first] + variance[second]) / 2
    variance += slope_variance * games.centred(games.experience - from_gap) ** 2
    mean, expected = games.centred(own + slope * games.experience), games.margins(own) + slope * games.gap
    return Ratings(mean, variance, sqrt(noise), slope, games.experience, expected, None, mate, shared)


def _slope(spare_gap: Array, games: _Games, noise: float) -> tuple[float, float]:
    """The slope's mean and variance, from what ratings cannot explain of the gaps in experience."""
    squares, pull = spare_gap @ games.gap, spare_gap @ games.margin
    widths = _SLOPE_WIDTHS.ravel() ** 2
    share = widths / (1 + widths * squares)
    evidence = (share * pull**2 / noise - np.log1p(widths * squares)) / 2
    weight = np.exp(evidence - evidence.max())
    weight /= weight.sum()
    slope = float(weight @ share * pull)
    return slope, float(weight @ (share * noise + (share * pull - slope) ** 2))
