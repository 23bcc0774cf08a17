"""Time each feature beside its peer, check their answers, and print Markdown tables."""

import argparse
import os
import warnings
from importlib import import_module

from course import NO_PROGRESS_BARS

PARTS = ["metrics", "fits", "files", "waits", "pages", "grading"]

parser = argparse.ArgumentParser("python -m scripts.benchmark", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"{', '.join(PARTS)} (default: all)")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part called {min(unknown)}")
os.environ.update(NO_PROGRESS_BARS)
warnings.simplefilter("ignore")  # the peers warn when they stop early
for part in parts:
    print(f"\n## {part}\n")
    import_module(f"scripts.benchmark.{part}").main()
