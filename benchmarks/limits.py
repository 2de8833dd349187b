"""Time and memory on odd pages, each at a size and at ten times that, and refusals past the limits. Needs Linux."""

from __future__ import annotations

import gzip
import json
import re
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.processes import timed
from benchmarks.tables import print_table
from benchmarks.yardstick import extractor
from tooling.setup import ROOT

_MOST_BYTES, _MOST_SECONDS = 2_000_000_000, 120
_RECIPE = "<h1>Leek soup</h1><h2>Ingredients</h2><ul>{}</ul><h2>Method</h2><p>Boil it all for 20 minutes and serve.</p>"
_EVENT = "<h1>Barn dance</h1><p>When: 9 March 2027, 19:00</p><p>Where: The Old Barn</p>{}"


def _samples() -> str:
    pages = (path.read_text(encoding="utf-8") for path in sorted((ROOT / "web" / "samples").glob("*.html")))
    return "".join(re.split("<body[^>]*>|</body>", page)[1] for page in pages)


def _comments(size: int) -> str:
    comment = "<p>Reader {:06} thinks that this was really quite lovely, thanks.</p>"
    return "".join(comment.format(number) for number in range(size // len(comment) + 1))


def _cyclic(count: int) -> str:
    sections = [
        {"@id": f"#{n}", "@type": "HowToSection", "itemListElement": [{"@id": f"#{(n + 1) % count}"}] * 2}
        for n in range(count)
    ]
    recipe = {"@type": "Recipe", "recipeIngredient": ["1 leek", "1 l water"], "recipeInstructions": {"@id": "#0"}}
    return f'<script type="application/ld+json">{json.dumps([recipe, *sections])}</script><h1>Soup</h1>'


# Each page as a function of its size, and the larger of the two sizes.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "bytes of comments": (lambda n: _RECIPE.format("<li>1 leek<li>1 l water") + _comments(n), 20_000_000),
    "bytes of recipes and events": (lambda n: (page := _samples()) * (n // len(page.encode()) + 1), 2_000_000),
    "characters in one line": (lambda n: _RECIPE.format("<li>" + "2 cups flour, 9 May 7pm " * (n // 24)), 5_000_000),
    "letters in one word": (lambda n: _RECIPE.format("<li>1 leek<li>2 " + "a" * n) + _EVENT.format(""), 5_000_000),
    "digits in one run": (lambda n: _RECIPE.format("<li>1 leek<li>" + "7" * n) + _EVENT.format("7" * n), 2_000_000),
    "list items": (lambda n: _RECIPE.format("".join(f"<li>{i % 900 + 1} g flour" for i in range(n))), 100_000),
    "dated list items": (
        lambda n: (
            "<h1>Programme</h1><ul>" + "".join(f"<li>{i % 28 + 1} May 2027 19:00 <a>Act {i}</a>" for i in range(n))
        ),
        100_000,
    ),
    "levels of nesting": (lambda n: "<div><p>9 March 2027: add 2 cups of flour</p>" * n, 1_900),
    "levels of microdata": (lambda n: '<div itemscope itemtype="Event" itemprop="name">9 March 2027' * n, 1_900),
    "nodes of cyclic JSON-LD": (_cyclic, 50_000),
    "quotes in broken JSON-LD": (lambda n: '<script type="application/ld+json">{"a": "' + '" , ' * n, 500_000),
}
PAST_LIMITS: dict[str, Callable[[], bytes]] = {
    "60 MB": lambda: b"<p>" + b"a " * 30_000_000,
    "4 GB, gzipped": lambda: gzip.compress(b"<p>a" * 2_500_000) * 400,
    "1,000,000 levels": lambda: b"<div>" * 1_000_000,
    "10,000,000 elements": lambda: b"<br>" * 10_000_000,
    "600,000 lines": lambda: b"<p>a" * 600_000,
    "20,000,000 lines of text": lambda: b"a\n" * 20_000_000,
}


def main() -> None:
    # Another process writes the pages, so that this one stays small.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        page = Path(folder, "page.html")

        def cost(name: str, size: int | None = None) -> str:
            writer.submit(_write, page, name, size).result()
            run = timed(extractor(str(page)), most_bytes=_MOST_BYTES, most_seconds=_MOST_SECONDS)
            if run.status == 0 if size else b"too large" in run.output:
                return f"{run.seconds:.1f}, {run.megabytes:.0f}"
            return f"FAILED ({run.status}) {run.output[:200]!r}"

        rows = ([f"{size:,} {name}", cost(name, size // 10), cost(name, size)] for name, (_, size) in SHAPES.items())
        print_table("Below the limits", ["Page", "A tenth: seconds, MB", "Whole: seconds, MB"], rows)
        print_table(
            "Past the limits", ["Page", "Refused in: seconds, MB"], ([name, cost(name)] for name in PAST_LIMITS)
        )


def _write(page: Path, name: str, size: int | None) -> None:
    page.write_bytes(SHAPES[name][0](size).encode() if size else PAST_LIMITS[name]())


if __name__ == "__main__":
    main()
