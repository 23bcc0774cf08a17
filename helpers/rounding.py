"""Keep rounding error out of the fits. None of this changes the mathematics."""

import numpy as np

from helpers.arrays import Floats

# Numbers that differ by less than this fraction may differ by rounding alone.
NOISE = 16 * np.finfo(float).eps


def centre(
    X: Floats, share: Floats, out: Floats | None = None
) -> tuple[Floats, Floats]:
    """X less its columns' means, and those means. The rows' ``share`` sums to 1."""
    mean = share @ X
    centred = np.subtract(X, mean, out=out)
    # Where the offset dwarfs the spread, the mean has lost digits: find them again.
    close = abs(centred[0]) < 1e-4 * abs(mean)
    if close.any():
        part = centred[:, close]
        drift = share @ part
        part -= drift
        mean[close] += drift
        # A column that is constant but for rounding must not pass for a small feature.
        centred[:, close] = part * (share @ part**2 > (NOISE * mean[close]) ** 2)
    return centred, mean


def well_conditioned(gram: Floats, penalty: float = 0) -> bool:
    """Whether a system with this matrix can be solved to many digits.

    A ``penalty`` that is part of its diagonal may be large enough to make sure of it.
    """
    least = 1e-8 * gram.diagonal().max()
    if penalty > least:
        return True
    try:
        pivots = np.linalg.cholesky(gram).diagonal() ** 2
    except np.linalg.LinAlgError:
        return False
    return bool(pivots.min() > least)


def whitening(X: Floats, penalty: Floats, offset: Floats) -> Floats:
    """A matrix T with Tᵀ (XᵀX + diag(penalty)) T = I, found without forming XᵀX.

    The columns of X have length at most 1, and have had ``offset`` taken off.
    Directions in which they differ by no more than rounding are left out of T.
    """
    R = np.linalg.qr(np.vstack([X, np.diag(np.sqrt(penalty))]), mode="r")
    _, lengths, directions = np.linalg.svd(R)
    real = lengths > NOISE * (np.abs(directions) @ (np.abs(offset) + np.sqrt(len(X))))
    return directions[real].T / lengths[real]


def refuse_extremes(X: Floats, scale: Floats, alpha: float) -> None:
    """Refuse a column whose scale comes from a few values that dwarf all the others.

    The others then differ only in their last digits, and Newton's method stalls.
    """
    if scale.max() ** 2 <= 1e9 * alpha:  # then no column can meet both tests below
        return
    sample = X[:: 1 + len(X) // 128]
    gaps = np.sort(np.abs(sample - np.sort(sample, axis=0)[len(sample) // 2]), axis=0)
    usual = gaps[-1 - (gaps > 0).sum(axis=0) // 10, np.arange(X.shape[1])]
    # Differences that the penalty ignores anyway are no loss.
    lost = (scale > 1e6 * usual) & (usual**2 > 1e-3 * alpha)
    if lost.any():
        j = int(lost.argmax())
        row = int(np.abs(X[:, j] - np.median(X[:, j])).argmax())
        raise ValueError(
            f"Column {j} of X holds {X[row, j]:g}, over a million times farther out "
            "than its usual values. If that is a code for a missing value, replace "
            "it; otherwise clip the column or take its logarithm."
        )
