"""Ratings and synergy, from final scores alone.

A game's margin is the two players' ratings less their opponents', plus noise. Ratings come from a normal
prior whose width is learned from the league, which shrinks them on little evidence. The model has no
constant term, so swapping a game's sides changes nothing: the order of a sheet's columns cannot leak in.
"""

from dataclasses import dataclass
from math import erf, sqrt

import numpy as np

from euchre_records.records.arrays import Array

Z = 1.959964
_SIGNS = (1, -1, 1, -1)
# Candidate widths of the prior, as a share of a game's noise, and how likely each is before any game.
_WIDTHS = np.geomspace(0.01, 1.5, 48)
_LOG_WIDTH_PRIOR = -0.5 * (np.log(_WIDTHS / 0.17) / 0.7) ** 2
# A game to 10 has a margin with a spread of about 5.5 points. That is given the weight of a few games.
_USUAL_NOISE, _USUAL_WEIGHT = 5.5, 4
# Synergy is as likely to be slight as to be real: these are its two spreads, as shares of the noise.
_SYNERGY_WIDTHS = np.array([[0.08], [0.35]])
# Past this many players the exact solution needs too much memory, and an iterative one takes over.
_MOST_EXACT = 2000


@dataclass
class Ratings:
    """For each player by number. `covariance` is the whole matrix, or None in a very large league."""

    mean: Array
    variance: Array
    covariance: Array | None
    noise: float

    def chance(self, seated: list[int]) -> float:
        """The chance that North and South win."""
        sides = np.zeros(len(self.mean) + 1)
        np.add.at(sides, seated, _SIGNS)
        sides = sides[:-1]
        doubt = sides @ (self.variance * sides if self.covariance is None else self.covariance @ sides)
        return 0.5 * (1 + erf(sides @ self.mean / sqrt(2 * (self.noise**2 + doubt))))


def _by_player(seated: Array, values: Array, players: int) -> Array:
    """Each player's sum of a value, taken from their own side. Nobody (-1) is dropped."""
    sums = [np.bincount(seats + 1, values, players + 1)[1:] for seats in seated]
    return np.asarray(np.array(_SIGNS) @ np.array(sums))


def _expected(seated: Array, ratings: Array) -> Array:
    north, east, south, west = (np.append(ratings, 0)[seats] for seats in seated)
    return np.asarray(north + south - east - west)


def _meetings(seated: Array, players: int) -> Array:
    """Games together less games against, for each two players; games played on the diagonal."""
    size = players + 1
    total = np.zeros(size * size)
    for one in range(4):
        for other in range(one + 1):
            counts = np.bincount((seated[one] + 1) * size + seated[other] + 1, minlength=size * size)
            total += counts * _SIGNS[one] * _SIGNS[other] / (2 if one == other else 1)
    half = total.reshape(size, size)[1:, 1:]
    return half + half.T


def fit(seated: Array, margin: Array, players: int) -> Ratings:
    """`seated[seat]` has each game's player, or -1; `margin` is N-S less E-W."""
    margin = margin.astype(float)
    totals = _by_player(seated, margin, players)
    played = np.bincount(seated.ravel() + 1, minlength=players + 1)[1:]
    exact = players <= _MOST_EXACT
    # Without the exact solution, the width is learned as if no two players' results overlapped.
    spectrum, basis = np.linalg.eigh(_meetings(seated, players)) if exact else (played.astype(float), None)
    along = totals if basis is None else basis.T @ totals
    shrunk = 1 / (spectrum.clip(0) + _WIDTHS[:, None] ** -2)
    squares = margin @ margin + _USUAL_WEIGHT * _USUAL_NOISE**2
    unexplained = np.maximum(squares - shrunk @ along**2, squares * 1e-3)
    freedom = len(margin) + _USUAL_WEIGHT
    evidence = (
        0.5 * np.log(shrunk / _WIDTHS[:, None] ** 2).sum(axis=1) - freedom / 2 * np.log(unexplained) + _LOG_WIDTH_PRIOR
    )
    weight = np.exp(evidence - evidence.max())
    weight /= weight.sum()
    noise = unexplained / (freedom - 2)

    means, variances = shrunk * along, (weight * noise) @ shrunk
    if basis is None:
        mean = _solve(seated, totals, played, float(weight @ _WIDTHS) ** -2)
        return Ratings(mean - mean[played > 0].mean(), variances, None, sqrt(weight @ noise))
    # Average over the widths, then measure from the average of those who have played.
    centred = basis - (basis[played > 0].mean(axis=0) if played.any() else 0)
    mean = weight @ means
    apart = ((means - mean) * np.sqrt(weight)[:, None]) @ centred.T
    covariance = (centred * variances) @ centred.T + apart.T @ apart
    return Ratings(centred @ mean, covariance.diagonal().copy(), covariance, sqrt(weight @ noise))


def _solve(seated: Array, totals: Array, played: Array, ridge: float) -> Array:
    """Damped steps toward the ridge solution. A game has four players, so steps under a half cannot overshoot."""
    ratings = np.zeros(len(totals))
    for _ in range(60):
        missing = totals - _by_player(seated, _expected(seated, ratings), len(totals)) - ridge * ratings
        step = 0.45 * missing / (played + ridge)
        ratings += step
        if np.abs(step).max() < 1e-3:
            break
    return ratings


def synergies(seated: Array, margin: Array, ratings: Ratings) -> tuple[Array, Array, Array, Array]:
    """Each pair (two rows of players), its games, and the mean and spread of its synergy."""
    players = len(ratings.mean)
    surprise = margin - _expected(seated, ratings.mean)
    sides = np.concatenate([seated, seated[[1, 0, 3, 2]]], axis=1)
    whole = (sides[0] >= 0) & (sides[2] >= 0)
    sides, surprise = sides[:, whole], np.concatenate([surprise, -surprise])[whole]
    codes = np.minimum(sides[0], sides[2]).astype(np.int64) * players + np.maximum(sides[0], sides[2])
    codes, pair, games = np.unique(codes, return_inverse=True, return_counts=True)
    first, second = np.divmod(codes, max(players, 1))

    # The part of a pair's results that the ratings have already absorbed says nothing about synergy.
    # For two who always play together that is nearly all of it.
    absorbed = games**2.0 * (ratings.variance[first] + ratings.variance[second])
    if ratings.covariance is not None:
        absorbed += 2.0 * games**2 * ratings.covariance[first, second]
        busiest = np.argsort(-games, kind="stable")[:3000]  # For the rest, leaving out the opponents matters little.
        place = np.full(len(codes), -1)
        place[busiest] = np.arange(len(busiest))
        met = np.zeros((len(busiest) + 1, players + 1))
        listed = place[pair] >= 0
        for seats, sign in zip(sides, _SIGNS, strict=True):
            np.add.at(met, (place[pair][listed], seats[listed]), sign)
        absorbed[busiest] = ((met[:-1, :-1] @ ratings.covariance) * met[:-1, :-1]).sum(axis=1)
    noise = ratings.noise**2
    information = (games - absorbed / noise).clip(0) / noise
    pull = np.bincount(pair, surprise, len(codes)) / noise

    prior = _SYNERGY_WIDTHS**2 * noise
    variance = 1 / (information + 1 / prior)
    mean = variance * pull
    evidence = 0.5 * (np.log(variance / prior) + mean * pull)
    weight = np.exp(evidence - evidence.max(axis=0))
    weight /= weight.sum(axis=0)
    synergy = (weight * mean).sum(axis=0)
    return (
        np.stack([first, second]),
        games,
        synergy,
        np.sqrt((weight * (variance + (mean - synergy) ** 2)).sum(axis=0)),
    )
