"""The data of the course: simulated clusters, recorded vowels and blood cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.arrays import Floats, Ints
from helpers.inputs import feature_matrix
from helpers.language import _

CENTERS = ((0.0, 0.0), (2.6, 0.3), (1.3, 2.2))
SPREAD = 0.95
DATA = Path(__file__).parent / "data"


def gaussian_classes(
    seed: int | Sequence[int] | np.random.Generator = 11,
    sizes: int | Sequence[int] = 40,
    centers: ArrayLike = CENTERS,
    spread: float = SPREAD,
) -> tuple[Floats, Ints]:
    """Simulate one round cloud of points per class, and return ``X, y``.

    Class k has ``sizes[k]`` points (one number serves every class), scattered about
    ``centers[k]`` with standard deviation ``spread``. Rows come class by class. The
    defaults give the book's running example.

    >>> X, y = gaussian_classes(sizes=(40, 40, 8))
    >>> X.shape, np.bincount(y).tolist()
    ((88, 2), [40, 40, 8])
    """
    centers = np.asarray(centers, dtype=float)
    counts = np.asarray(sizes)
    if centers.ndim != 2 or not np.isfinite(centers).all():
        raise ValueError("centers must be one point per class, like [(0, 0), (5, 0)].")
    if counts.dtype.kind not in "iu" or (counts < 0).any():
        raise ValueError(f"sizes must be whole numbers, 0 or more, not {sizes}.")
    if counts.shape not in ((), (len(centers),)):
        raise ValueError(f"There are {counts.size} sizes for {len(centers)} centers.")
    if not 0 <= spread < np.inf:
        raise ValueError(f"spread must be a number, 0 or more, not {spread}.")

    y = np.repeat(np.arange(len(centers)), counts)
    noise = np.random.default_rng(seed).standard_normal((len(y), centers.shape[1]))
    return centers[y] + spread * noise, y


def best_rule(
    X: ArrayLike,
    sizes: float | Sequence[float] = 1,
    centers: ArrayLike = CENTERS,
    spread: float = SPREAD,
) -> Ints:
    """Classify simulated points by the rule with the highest accuracy possible.

    It knows how ``gaussian_classes`` works, and picks the class most likely to have
    produced each point. Only the proportions of ``sizes`` matter; when they are equal,
    the nearest centre wins.

    >>> best_rule([[1.0, 1.5]]).tolist(), best_rule([[1.0, 1.5]], (40, 40, 8)).tolist()
    ([2], [0])
    """
    X, centers = feature_matrix(X), np.asarray(centers)
    if X.shape[1:] != centers.shape[1:]:
        raise ValueError(f"X has shape {X.shape}, but centers has {centers.shape}.")
    offsets = X[:, None, :] - centers
    scores = np.log(sizes) - (offsets**2).sum(axis=2) / (2 * spread**2)
    winner: Ints = scores.argmax(axis=1)
    return winner


@dataclass(frozen=True)
class Vowels:
    """990 sounds: 6 brief slices of each of 165 recordings (15 speakers, 11 vowels)."""

    X: Floats
    """Ten measurements of each sound."""
    y: Ints
    """The vowel, 0 to 10."""
    names: tuple[str, ...]
    """For each vowel, the word that it was spoken in."""
    feature_names: tuple[str, ...]
    is_test: NDArray[np.bool_]
    """True for the 462 sounds of the 7 test speakers."""
    speaker: Ints
    """Who spoke, 0 to 14."""


def load_vowels() -> Vowels:
    """Load David Deterding's vowel data (credit and terms: data/README.md).

    >>> vowels = load_vowels()
    >>> vowels.X[~vowels.is_test].shape, vowels.names[:3]
    ((528, 10), ('heed', 'hid', 'head'))
    """
    table = np.loadtxt(DATA / "vowels.csv", delimiter=",", skiprows=1, encoding="utf-8")
    words = "heed hid head had hard hud hod hoard hood who'd heard"
    return Vowels(
        X=table[:, 3:13],
        y=table[:, 13].astype(np.int64),
        names=tuple(words.split()),
        feature_names=tuple(f"x{j}" for j in range(1, 11)),
        is_test=table[:, 0] == 1,
        speaker=table[:, 1].astype(np.int64),
    )


@dataclass(frozen=True)
class BloodCells:
    """700 white blood cells from one donor, and how active 765 genes are in each."""

    X: Floats
    """log(1 + count), after scaling every cell to the same total count."""
    y: Ints
    """The cell type, 0 to 9. It was itself assigned from the RNA."""
    names: tuple[str, ...]
    """For each type, a name short enough for a figure."""
    full_names: tuple[str, ...]
    """For each type, its name in the source, with the proteins that define it."""
    feature_names: tuple[str, ...]
    """The genes. They were chosen for their variance over all the cells."""


def load_blood_cells() -> BloodCells:
    """Load 10x Genomics' single-cell RNA-seq data (credit and terms: data/README.md).

    >>> cells = load_blood_cells()
    >>> cells.X.shape, cells.names[1], int((cells.y == 1).sum())
    ((700, 765), 'CD4 naive', 8)
    """
    names = (
        *(_("CD4 reg"), _("CD4 naive"), _("CD4 memory")),
        *(_("CD8 cytotoxic"), _("CD8 naive")),
        *(_("monocyte"), "B", "CD34", "NK", _("dendritic")),
    )
    with np.load(DATA / "blood_cells.npz") as file:
        return BloodCells(
            X=file["thousandths"] / 1000,
            y=file["cell_type"].astype(np.int64),
            names=names,
            full_names=tuple(file["cell_types"].tolist()),
            feature_names=tuple(file["genes"].tolist()),
        )
