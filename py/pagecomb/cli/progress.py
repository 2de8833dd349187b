"""What a long run tells the user on standard error."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm


def progress_bar(title: str, total: int, unit: str) -> Any:
    """A bar that is drawn only on a terminal."""
    return tqdm(desc=title, total=total, unit=unit, unit_scale=unit == "B", disable=None, leave=False)


def print_counts(title: str, counts: Mapping[str, int]) -> None:
    print(title, file=sys.stderr)
    for reason, number in counts.items():
        if number:
            print(f"{number:>12,}  {reason}", file=sys.stderr)
