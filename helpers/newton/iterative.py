"""Solve with the Hessian approximately, using only its products with a vector.

SciPy has conjugate gradients too, but the site's exercises run without SciPy.
"""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Floats
from helpers.newton.hessian import Hessian, written_out


def conjugate_gradients(
    hessian: Hessian, target: Floats, most: int
) -> tuple[Floats, int]:
    """A step with about a tenth of the error left, and the iterations that it took."""
    # Half the digits, at twice the speed. The gradient keeps all of its own.
    Z, q, diagonal = hessian.Z.astype(np.float32), hessian.q, hessian.diagonal
    p = q / q.sum(axis=1, keepdims=True)
    roughly_solve = _preconditioner(Hessian(Z, q, diagonal), p)

    def times_hessian(V: Floats) -> Floats:
        change = q * np.asfortranarray(Z @ V.astype(Z.dtype))
        change -= p * change.sum(axis=1, keepdims=True)
        return Z.T @ change.astype(Z.dtype) + diagonal * V

    step, left = np.zeros(target.shape), target
    direction = roughly_solve(left)
    error = first = np.vdot(left, direction)
    count = 0
    while count < most and error > 0.01 * first:
        count += 1
        bend = times_hessian(direction)
        length = error / np.vdot(direction, bend)
        step, left = step + length * direction, left - length * bend
        new = roughly_solve(left)
        last, error = error, np.vdot(left, new)
        direction = new + error / last * direction
    return step, count


def _preconditioner(hessian: Hessian, p: Floats) -> Callable[[Floats], Floats]:
    """A cheap stand-in for the Hessian's inverse. The closer, the fewer iterations.

    Curvature is most uneven along the directions between the classes' means, so it is
    exact there. Elsewhere it takes the features to be uncorrelated.
    """
    Z, q, diagonal = hessian
    K = q.shape[1]
    usual = diagonal + 2 * (q * (1 - p)).sum() / K
    if K > 16:  # the exact part has K² unknowns
        return lambda R: R / usual
    U = np.linalg.qr(Z.T @ p.astype(Z.dtype) / np.sqrt(usual))[0] / np.sqrt(usual)
    every = 1 + len(Z) // 2000
    along = Z[::every] @ U.astype(Z.dtype)
    inverse = np.linalg.inv(
        written_out(along, every * q[::every], U.T @ (diagonal * U))
    )

    def roughly_solve(R: Floats) -> Floats:
        R = R - R.mean(axis=1, keepdims=True)  # 0 but for rounding, which would grow
        part = R.T @ U
        return R / usual + U @ ((inverse @ part.ravel()).reshape(K, -1) - part).T

    return roughly_solve
