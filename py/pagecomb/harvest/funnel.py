"""`harvest.json`: how much a harvest kept at each stage, and how much it dropped for each reason."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path

from pagecomb.harvest.errors import RunError

VERSION = 1
FILE_NAME = "harvest.json"

Funnel = dict[str, Counter[str]]


def dump_funnel(funnel: Funnel) -> bytes:
    return json.dumps({"version": VERSION, "counts": funnel}, indent=2).encode() + b"\n"


def read_funnel(corpus: Path) -> Funnel:
    """Empty for a corpus that no harvest made."""
    path = corpus / FILE_NAME
    if not path.exists():
        return {}
    try:
        data = json.loads(path.read_bytes())
        if data["version"] > VERSION:
            raise RunError(f"{path} has format {data['version']}, newer than {VERSION}; upgrade pagecomb")
        stages = data["counts"].items()
        return {stage: Counter({reason: int(n) for reason, n in counts.items()}) for stage, counts in stages}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RunError(f"{path} is damaged; delete it, or run the harvest again to rewrite it") from error
