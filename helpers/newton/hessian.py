"""The objective's second derivatives, and two ways to solve with them exactly."""

from typing import NamedTuple

import numpy as np

from helpers.arrays import Floats


class Hessian(NamedTuple):
    """A diagonal, plus a term for each point.

    The term of a point with features z and curvatures q is the Kronecker product of
    diag(q) - qqᵀ/sum(q) and zzᵀ. ``diagonal`` is a column, the same for every class.
    """

    Z: Floats
    q: Floats
    diagonal: Floats


def written_out(Z: Floats, q: Floats, penalty: Floats) -> Floats:
    """The Hessian as a matrix, with a block for each pair of classes."""
    d, K = Z.shape[1], q.shape[1]
    q = q / np.sqrt(q.sum(axis=1, keepdims=True))
    qZ = (q.T[:, None] * Z.T.copy()).reshape(K * d, len(Z))
    blocks = -(qZ @ qZ.T).reshape(K, d, K, d)
    # Each row of blocks sums to 0, which gives the diagonal block with no cancellation.
    own = np.einsum("kikj->kij", blocks)
    own[...] = 0
    own[...] = penalty - blocks.sum(axis=2)
    return blocks.reshape(K * d, K * d)


def by_coefficients(hessian: Hessian, target: Floats) -> Floats:
    """Few coefficients: one equation for each."""
    Z, q, diagonal = hessian
    matrix = written_out(Z, q, np.diag(diagonal[:, 0]))
    return np.linalg.solve(matrix, target.T.ravel()).reshape(target.T.shape).T


def by_points(hessian: Hessian, target: Floats) -> Floats:
    """Few points: the Hessian is diagonal + AᵀA, so invert it through AAᵀ (Woodbury).

    A point with m classes in play gives A m - 1 rows, each the outer product of its
    features and a row of C. They satisfy CᵀC = diag(q) - qqᵀ/sum(q).
    """
    Z, q, diagonal = hessian
    one_hot = np.eye(q.shape[1])
    top = one_hot[q.argmax(axis=1)]
    i, k = np.nonzero(q * (1 - top))
    root = np.sqrt(q / q.sum(axis=1, keepdims=True))
    mirror = root * (root + top) / (1 + root.max(axis=1, keepdims=True))
    C = np.sqrt(q[i, k])[:, None] * (one_hot[k] - mirror[i])

    unit = np.sqrt(diagonal)  # in these units, the diagonal is the identity
    Z, target = Z / unit.T, target / unit
    gram = (Z @ Z.T).take(i, axis=0).take(i, axis=1)
    gram *= C @ C.T.copy()
    gram.flat[:: len(i) + 1] += 1
    u = np.linalg.solve(gram, ((Z @ target)[i] * C).sum(axis=1))
    pull = np.zeros(q.shape)
    np.add.at(pull, i, u[:, None] * C)
    return (target - Z.T @ pull) / unit
