"""The steps of the site's build that must run in Pyodide's own Python. snapshot.js runs them."""

from __future__ import annotations

import gc
import importlib
import sys
from pathlib import Path

WORK = Path("/work")
# Python imports these only when a file needs them: an old charset, or MHTML.
LATE_IMPORTS = ("email.parser", "email.message", "quopri", "encodings")
OTHER_PLATFORMS = (
    "encodings._win_cp_codecs", "encodings.mbcs", "encodings.oem",
    "pagecomb.nlp.html.lexbor", "pagecomb.nlp.http.sockets",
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
    for name in ("pagecomb", "dispatch", *LATE_IMPORTS):
        _import_all(name)
    sys.modules["bridge"].warm_up([path.read_text("utf-8") for path in sorted(Path("/web/samples").glob("*.html"))])
    _load_language_packs()
    # The browser will have another zip file at the library's path.
    importlib.invalidate_caches()
    gc.collect()
    gc.freeze()


def _import_all(name: str) -> None:
    import pkgutil

    for found in pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", []), f"{name}."):
        if found.name not in OTHER_PLATFORMS:
            _import_all(found.name)


def _load_language_packs() -> None:
    """Read every sample as if it were in each language, which loads and compiles that language's pack."""
    from pagecomb import extract
    from pagecomb.nlp.models import BUNDLED
    from pagecomb.nlp.stemming import stemmer
    from pagecomb.page import read_page

    for code in (*BUNDLED.languages, None):
        stemmer(BUNDLED.language(code))
        for sample in sorted(Path("/web/samples").glob("*.html")):
            page = read_page(sample.read_bytes())
            page.language = code
            extract(page)
