"""Write the two files in book/examples, which chapter 11 reads."""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers import OneVsRest, gaussian_classes, load_vowels

FOLDER = Path(__file__).parents[1] / "book" / "examples"


def predictions() -> pd.DataFrame:
    """The model trained on 40, 40 and 8 simulated points, tested on 88 new ones."""
    model = OneVsRest().fit(*gaussian_classes(sizes=(40, 40, 8)))
    X, y = gaussian_classes(seed=0, sizes=(40, 40, 8))
    names = np.array(["A", "B", "C"])
    return pd.DataFrame({"true": names[y], "predicted": names[model.predict(X)]})


def features() -> pd.DataFrame:
    """Every sound of the first four vowels."""
    vowels = load_vowels()
    table = pd.DataFrame(vowels.X, columns=vowels.feature_names)
    table.insert(0, "vowel", np.array(vowels.names)[vowels.y])
    table.insert(0, "speaker", vowels.speaker)
    return table[vowels.y < 4]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for make in (predictions, features):
        table = make()
        table.insert(0, "id", range(1, len(table) + 1))
        table.to_csv(FOLDER / f"{make.__name__}.csv", index=False, lineterminator="\n")
