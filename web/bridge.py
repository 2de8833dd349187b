"""What the site's pages ask of Python. The worker calls these by name, with JSON values in and out."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import Any

import pagecomb
from pagecomb.page import read_page

Json = dict[str, Any]

_SAMPLES = Path(__file__).parent / "samples"


def extract(source: Json | str, today: str, base_url: str | None = None) -> Json:
    """A capture's or a text's result, with the lines that its fields point at."""
    page = read_page(source, base_url=base_url)
    return {
        "result": pagecomb.extract(page, today=date.fromisoformat(today)).to_dict(),
        "lines": [{"text": line.text, "element": line.element.index} for line in page.lines],
    }


def warm_up() -> None:
    """Run everything once, so that the build's memory snapshot holds what it imports and compiles."""
    extract("Pancakes\n2 eggs\n250 ml milk\nWhisk the eggs with the milk.", "2027-01-01")
