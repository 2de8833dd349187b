"""What a long run tells the user on standard error."""

from __future__ import annotations

import sys
from collections import Counter
from typing import Any

from tqdm import tqdm


def progress_bar(title: str, total: int, unit: str) -> Any:
    """A bar that is drawn only on a terminal."""
    return tqdm(desc=title, total=total, unit=unit, unit_scale=unit == "B", disable=None, leave=False)


def print_counts(title: str, counts: Counter[str]) -> None:
    if lines := [f"{number:>12,}  {reason}" for reason, number in (+counts).most_common()]:
        print(title, *lines, sep="\n", file=sys.stderr)
