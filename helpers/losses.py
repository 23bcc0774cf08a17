"""The joint classifiers' losses, for scores S and one-hot labels Y.

Each gives every point's loss, slope and curvature, as ``helpers.newton`` needs them.
"""

import numpy as np

from helpers.arrays import Floats


def softmax(S: Floats) -> tuple[Floats, Floats]:
    """The probabilities for each row of scores, and log Σₖ exp(sₖ)."""
    top = S.max(axis=1)  # taking it off gives the same probabilities, with no overflow
    P = np.exp(S - top[:, None])
    total = P.sum(axis=1)
    P /= total[:, None]
    return P, top + np.log(total)


def softmax_loss(S: Floats, Y: Floats) -> tuple[Floats, Floats, Floats]:
    """-log of the true class's probability."""
    P, log_total = softmax(S)
    return log_total - _true_score(S, Y), P - Y, P


def shortfalls(S: Floats, Y: Floats) -> Floats:
    """1 + each rival's score - the true class's score; 0 for the true class itself."""
    return (1 - Y) + (S - _true_score(S, Y)[:, None])


def rounded_hinge_loss(
    S: Floats, Y: Floats, last: Floats, rounding: float, same: bool = False
) -> tuple[Floats, Floats, Floats]:
    """The hinge, with its corners rounded.

    The hinge puts all the blame on the worst shortfall. Here the blame is split into
    shares P, which pay for moving away from the ``last`` round's shares. With ``same``,
    it goes to the same classes as then.
    """
    V = shortfalls(S, Y)
    wish = last + V / rounding
    P = shares_among(wish, np.sign(last)) if same else nearest_shares(wish)
    losses = (P * V - rounding / 2 * (P - last) ** 2).sum(axis=1)
    return losses, P - Y, (P != 0) / rounding


def nearest_shares(V: Floats) -> Floats:
    """For each row, the nearest row of numbers that are 0 or more and sum to 1."""
    V = V - V.max(axis=1, keepdims=True)
    sums = np.sort(V, axis=1)[:, ::-1].cumsum(axis=1)
    level = ((sums - 1) / np.arange(1, V.shape[1] + 1)).max(axis=1, keepdims=True)
    return np.maximum(V - level, 0)


def shares_among(V: Floats, chosen: Floats) -> Floats:
    """For each row, the nearest row that sums to 1 and is 0 outside ``chosen``."""
    level = ((chosen * V).sum(axis=1) - 1) / chosen.sum(axis=1)
    return chosen * (V - level[:, None])


def _true_score(S: Floats, Y: Floats) -> Floats:
    return np.einsum("ik,ik->i", S, Y)
