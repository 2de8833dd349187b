"""The steps of the site's build that must run in Pyodide's own Python. snapshot.js runs them."""

from __future__ import annotations

import gc
import importlib
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

WORK = Path("/work")
# Each pack adds 150 kB to the download. The others load when a page needs them, which takes a moment.
WARM_LANGUAGES = ("cs", "en", None)
# The spares hold these whole, as their modules are chosen by name or by Python itself when a file needs them.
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
    """Import and load all that a usual click would otherwise wait for. The snapshot is taken after this."""
    job = json.loads((WORK / "job.json").read_bytes())
    dispatch = importlib.import_module("dispatch")
    sys.modules["bridge"].warm_up(job["samples"])
    _use_languages(WARM_LANGUAGES, job["samples"])
    dispatch.expect_library(job["library"])
    dispatch.forget_zip_file()
    gc.collect()
    gc.freeze()


def pack_spares() -> None:
    """Write the modules that the snapshot is without, but that a rarer page or file needs, to a zip of their own."""
    frozen = set(sys.modules)
    job = json.loads((WORK / "job.json").read_bytes())
    _use_languages(sys.modules["pagecomb.nlp.models"].BUNDLED.languages, job["samples"])
    for name in _wanted(job["library"], job["late_imports"]):
        importlib.import_module(name)
    files = {getattr(sys.modules[name], "__file__", "").partition(".zip/")[2] for name in sys.modules.keys() - frozen}

    import zipfile

    with zipfile.ZipFile(WORK / "library.zip") as library, zipfile.ZipFile(WORK / "spares.zip", "w") as spares:
        for name in sorted(files - {""}):
            spares.writestr(zipfile.ZipInfo(name), library.read(name))


def _wanted(library: list[str], late_imports: dict[str, list[str]]) -> Iterator[str]:
    """The modules named in WHOLE, then those that the loaded modules of ours import only when a function runs."""
    available = set(library).difference(LEFT_OUT)
    yield from (name for name in sorted(available) if any(f"{name}.".startswith(f"{whole}.") for whole in WHOLE))
    while loaded := sorted(late_imports.keys() & sys.modules.keys()):
        for importer in loaded:
            yield from (name for name in late_imports.pop(importer) if name in available)


def _use_languages(codes: Iterable[str | None], samples: list[dict[str, Any]]) -> None:
    """Read every sample as if it were in each language, which loads and compiles that language's pack."""
    from pagecomb import extract, read_page
    from pagecomb.nlp.models import BUNDLED
    from pagecomb.nlp.stemming import stemmer

    for code in codes:
        stemmer(BUNDLED.language(code))
        for sample in samples:
            page = read_page(sample)
            page.language = code
            extract(page)
