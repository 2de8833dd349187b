"""`harvest.json`: how much a harvest kept at each stage, and how much it dropped for each reason."""

from __future__ import annotations

import json
from collections import Counter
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


def read_funnel(corpus: Path) -> Funnel:
    """Empty for a corpus that no harvest made."""
    path = corpus / FILE_NAME
    if not path.exists():
        return {}
    try:
        stages = read_versioned(path.read_bytes(), path, VERSION, _REMEDY)["counts"].items()
        return {stage: Counter({reason: int(n) for reason, n in counts.items()}) for stage, counts in stages}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RunError(f"{path} is damaged; {_REMEDY}") from error
