"""`harvest.json`: how much a harvest kept at each stage, and how much it dropped for each reason."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pagecomb.harvest.errors import RunError
from pagecomb.harvest.versions import read_versioned

VERSION = 1
FILE_NAME = "harvest.json"

_REMEDY = "delete it, or run the harvest again to rewrite it"

Funnel = dict[str, Counter[str]]


def dump_funnel(funnel: Funnel) -> bytes:
    counts = {stage: dict((+counted).most_common()) for stage, counted in funnel.items()}
    return json.dumps({"version": VERSION, "counts": counts}, indent=2).encode() + b"\n"


def read_funnels(corpora: Iterable[Path]) -> Funnel:
    """The sum over the corpora that a harvest made."""
    total: Funnel = {}
    for path in filter(Path.exists, (corpus / FILE_NAME for corpus in corpora)):
        for stage, counts in _read(path).items():
            total.setdefault(stage, Counter()).update(counts)
    return total


def _read(path: Path) -> Funnel:
    try:
        stages = read_versioned(path.read_bytes(), path, VERSION, _REMEDY)["counts"].items()
        return {stage: Counter({reason: int(n) for reason, n in counts.items()}) for stage, counts in stages}
    except (ValueError, OverflowError, LookupError, TypeError, AttributeError) as error:
        raise RunError(f"{path} is damaged; {_REMEDY}") from error
