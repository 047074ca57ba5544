"""Bradley-Terry ratings, in Luce's form for more than two at a table.

choix fits the same model, but it gives no intervals for it, and would add SciPy to every install.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log, sqrt
from statistics import variance
from typing import Final

MIDDLE: Final = 1500
_POINTS: Final = 400 / log(10)  # Elo's scale: a lead of 400 is odds of ten to one.
# Ratings are expected to spread by 400. That keeps them finite for one who wins or loses everything.
_PRIOR: Final = (_POINTS / 400) ** 2
_Z: Final = 1.959964  # Of a 95% interval.
_MOST_STEPS: Final = 200

Win = tuple[int, tuple[int, ...]]  # The winner, and all who could have won, the winner included.
_Matrix = list[list[float]]


def fit(deals: Sequence[Mapping[Win, int]], weights: Sequence[float]) -> list[tuple[float, float]]:
    """Each rating, with its 95% margin. Both are measured from the mean that has these weights."""
    wins: Counter[Win] = Counter()
    for deal in deals:
        wins.update(deal)
    strengths = [0.0] * len(weights)
    for _ in range(_MOST_STEPS):  # Newton's method.
        slope, information = _derivatives(wins, strengths)
        covariance = _inverse(information)
        step = [_dot(row, slope) for row in covariance]
        longest = max(map(abs, step))
        strengths = [each + change / max(longest, 1) for each, change in zip(strengths, step, strict=True)]
        if longest < 1e-7:
            break
    shares = [weight / sum(weights) for weight in weights]
    mean, with_mean = _dot(shares, strengths), [_dot(row, shares) for row in covariance]
    slopes = [_derivatives(deal, strengths)[0] for deal in deals]
    fitted = []
    for place, row in enumerate(covariance):
        if_independent = row[place] - 2 * with_mean[place] + _dot(shares, with_mean)
        # Every seating plays the same deals, so a deal that suits a bot helps it against many rivals.
        # How far each deal pulls its rating shows that. It is the sandwich estimate, clustered by deal.
        pulls = [_dot(row, slope) - _dot(with_mean, slope) for slope in slopes]
        between_deals = len(pulls) * variance(pulls) if len(pulls) > 1 else 0
        margin = _Z * _POINTS * sqrt(max(if_independent, between_deals, 0))
        fitted.append((MIDDLE + _POINTS * (strengths[place] - mean), margin))
    return fitted


def _derivatives(wins: Mapping[Win, int], strengths: list[float]) -> tuple[list[float], _Matrix]:
    """Of the log posterior: its slope, and its curvature with the sign turned."""
    everyone = range(len(strengths))
    slope = [-_PRIOR * each for each in strengths]
    information = [[_PRIOR * (row == column) for column in everyone] for row in everyone]
    for (winner, field), count in wins.items():
        total = sum(exp(strengths[each]) for each in field)
        chances = {each: exp(strengths[each]) / total for each in field}
        slope[winner] += count
        for one, chance in chances.items():
            slope[one] -= count * chance
            for other in field:
                information[one][other] += count * chance * ((one == other) - chances[other])
    return slope, information


def _inverse(matrix: _Matrix) -> _Matrix:
    """Gauss-Jordan. The matrix is positive definite, so no rows need to be swapped."""
    size = len(matrix)
    rows = [[*row, *(float(place == each) for each in range(size))] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = rows[place] = [each / rows[place][place] for each in rows[place]]
        for other, row in enumerate(rows):
            if other != place and (factor := row[place]):
                rows[other] = [each - factor * part for each, part in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(left * right for left, right in zip(one, other, strict=True))
