"""The steps of the site's build that must run in Pyodide's own Python. snapshot.js runs them."""

from __future__ import annotations

import gc
import importlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

WORK = Path("/work")
# The snapshot holds these whole, as their modules are chosen by name or by Python itself when a file needs them.
WHOLE = (
    "pagecomb.page", "pagecomb.recipes", "pagecomb.events", "pagecomb.exports",
    "encodings", "email.message", "email.parser", "_strptime",
)  # fmt: skip
# Windows's codecs, and the HTML parsers: the browser does the parsing.
LEFT_OUT = (
    "encodings._win_cp_codecs", "encodings.mbcs", "encodings.oem",
    "pagecomb.nlp.html.lexbor", "pagecomb.nlp.html.soup",
)  # fmt: skip


def compile_sources() -> None:
    import importlib.util
    import marshal
    import zipfile

    header = importlib.util.MAGIC_NUMBER + bytes(12)
    with zipfile.ZipFile(WORK / "library.zip", "a") as library:
        for path in sorted((WORK / "sources").rglob("*.py")):
            name = path.relative_to(WORK / "sources").as_posix()
            code = compile(path.read_bytes(), name, "exec", dont_inherit=True, optimize=2)
            library.writestr(zipfile.ZipInfo(f"{name}c"), header + marshal.dumps(code))


def warm_up() -> None:
    """Import and load all that a click would otherwise wait for."""
    job = json.loads((WORK / "job.json").read_bytes())
    dispatch = importlib.import_module("dispatch")
    for name in _wanted(job["library"], job["late_imports"]):
        importlib.import_module(name)
    sys.modules["bridge"].warm_up(job["samples"])
    _load_language_packs(job["samples"])
    dispatch.expect_library(job["library"])
    # The browser will have another zip file at the library's path.
    importlib.invalidate_caches()
    gc.collect()
    gc.freeze()


def _wanted(library: list[str], late_imports: dict[str, list[str]]) -> Iterator[str]:
    """The modules named in WHOLE, then those that the loaded modules of ours import only when a function runs."""
    available = set(library).difference(LEFT_OUT)
    yield from (name for name in sorted(available) if any(f"{name}.".startswith(f"{whole}.") for whole in WHOLE))
    while loaded := sorted(late_imports.keys() & sys.modules.keys()):
        for importer in loaded:
            yield from (name for name in late_imports.pop(importer) if name in available)


def _load_language_packs(samples: list[dict[str, Any]]) -> None:
    """Read every sample as if it were in each language, which loads and compiles that language's pack."""
    from pagecomb import extract, read_page
    from pagecomb.nlp.models import BUNDLED
    from pagecomb.nlp.stemming import stemmer

    for code in (*BUNDLED.languages, None):
        stemmer(BUNDLED.language(code))
        for sample in samples:
            page = read_page(sample)
            page.language = code
            extract(page)
