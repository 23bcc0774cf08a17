"""Least squares needs only a few sums over the points, however many there are."""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import BLOCK, Floats
from helpers.rounding import NOISE, centre


def about_the_means(
    X: Floats, Y: Floats, weights: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """X and Y for a problem with no intercept and no weights, and their means."""
    # The best fit passes through the means, so centring takes b out of the problem.
    total = weights.sum()
    X, x_mean = centre(X, weights / total)
    y_mean = weights @ Y / total
    # Multiplying a row by √weight multiplies its squared error by the weight.
    root = np.sqrt(weights)[:, None]
    X *= root
    return X, root * (Y - y_mean), x_mean, y_mean


@dataclass(frozen=True)
class Sums:
    """The points' total weight, their means, and XᵀX and XᵀY about those means."""

    weight: float
    x_mean: Floats
    y_mean: Floats
    xx: Floats
    xy: Floats

    @staticmethod
    def of(X: Floats, Y: Floats, weights: Floats) -> "Sums":
        """Sum over the rows of X and their targets Y."""
        if len(X) > BLOCK:
            half = len(X) // 2
            first = Sums.of(X[:half], Y[:half], weights[:half])
            return first + Sums.of(X[half:], Y[half:], weights[half:])
        X, Y, x_mean, y_mean = about_the_means(X, Y, weights)
        return Sums(weights.sum(), x_mean, y_mean, X.T @ X, X.T @ Y)

    def __add__(self, other: "Sums") -> "Sums":
        """Pool two sets: the spread within each, plus the spread between them."""
        weight = self.weight + other.weight
        share = other.weight / weight
        dx, dy = other.x_mean - self.x_mean, other.y_mean - self.y_mean
        dx[abs(dx) <= NOISE * abs(self.x_mean)] = 0  # equal but for rounding
        between = self.weight * share * dx[:, None]
        return Sums(
            weight,
            self.x_mean + share * dx,
            self.y_mean + share * dy,
            self.xx + other.xx + between * dx,
            self.xy + other.xy + between * dy,
        )
