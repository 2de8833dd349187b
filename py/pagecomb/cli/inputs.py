"""The pages that a command is given: files, folders, URLs and standard input."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

from pagecomb.cli.errors import CommandError
from pagecomb.extraction import extract
from pagecomb.nlp.models import BUNDLED, ModelError, Models
from pagecomb.page import PageError, files
from pagecomb.page.links import web_link
from pagecomb.result import Result

STDIN = "-"
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt", ".md", ".warc")


class InputError(Exception):
    """One input can't be read; the others still can."""


@dataclass(frozen=True)
class Options:
    """How to extract, in a form that can be sent to another process."""

    today: date | None = None
    base_url: str | None = None
    only: Literal["recipes", "events"] | None = None
    models: Path | None = None


def add_models_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="your own models or language packs")


@cache
def models_in(folder: Path | None) -> Models:
    return BUNDLED if folder is None else Models(folder)


def list_sources(given: Iterable[str]) -> list[str]:
    """The inputs as given, with each folder replaced by the pages under it; standard input where none is given."""
    given = list(given)
    if not given and sys.stdin.isatty():
        raise CommandError("nothing to read; name a file, a folder or a URL, or pipe a page in")
    return [source for argument in given or [STDIN] for source in _expand(argument)]


def _expand(argument: str) -> Iterator[str]:
    folder = Path(argument)
    if argument in (STDIN, "") or is_url(argument) or not _is_folder(folder):
        yield argument
        return
    pages = sorted(path for path in folder.rglob("*") if _is_page(path.relative_to(folder)) and path.is_file())
    yield from map(str, pages) if pages else [argument]


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # reading it will name the cause
        return False


def _is_page(path: Path) -> bool:
    """Leaves out hidden files, and the frames and adverts that "Save page as" puts in `<name>_files`."""
    is_aside = any(part.startswith(".") or part.endswith("_files") for part in path.parts)
    return not is_aside and path.name.lower().removesuffix(".gz").endswith(_PAGE_SUFFIXES)


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def read_source(source: str) -> bytes | files.Unpacked:
    """A file's bytes, or a URL's text and final address. Raises `InputError` or `PageError`."""
    if is_url(source):
        return _fetch(source)
    try:
        if source == STDIN:
            return sys.stdin.buffer.read(files.MAX_BYTES + 1)
        with Path(source).open("rb") as file:
            return file.read(files.MAX_BYTES + 1)
    except OSError as error:
        if _is_folder(Path(source)):
            raise InputError("the folder holds no HTML, MHTML or text file") from error
        raise InputError(f"cannot read the file: {error.strerror}") from error


def _fetch(url: str) -> files.Unpacked:
    from pagecomb.nlp import http  # slow to import, and files don't need it

    try:
        response = http.fetch(url, max_bytes=files.MAX_BYTES)
    except http.HttpError as error:
        raise InputError(f"{error}; open the page in a browser and use the bookmarklet, or save it") from error
    return files.Unpacked(files.decode(response.body, response.charset), response.url)


def extract_source(source: str, options: Options) -> Result:
    """The result for one input. Whatever goes wrong with it becomes its `error`."""
    # Under an ASCII locale, a file name's accents arrive as escaped bytes.
    name = source if source.isprintable() else os.fsencode(source).decode(errors="surrogateescape")
    try:
        return extract_content(name, read_source(source), options)
    except (InputError, PageError) as error:
        return Result(source=name, error=str(error))


def extract_content(source: str, content: bytes | files.Unpacked, options: Options) -> Result:
    """The result for what was read from `source`, or its `error`."""
    page, url = (content, None) if isinstance(content, bytes) else content
    models = models_in(options.models)
    try:
        found = extract(page, base_url=options.base_url or url, today=options.today, only=options.only, models=models)
    except ModelError:
        raise
    except PageError as error:
        return Result(source=source, url=web_link(url), error=str(error))
    except Exception as error:  # a fault of ours on one page must not cost the other pages
        return Result(source=source, url=web_link(url), error=f"pagecomb failed on this page: {error!r}")
    return replace(found, source=source)
