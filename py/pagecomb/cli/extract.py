"""`pagecomb extract`: pages in; cards, JSON or an export out."""

from __future__ import annotations

import argparse
import gc
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, tzinfo
from pathlib import Path
from typing import BinaryIO

from pagecomb import exports
from pagecomb.cli import crawl, inputs
from pagecomb.cli.card import Terminal, card
from pagecomb.cli.errors import CommandError
from pagecomb.cli.output import json_bytes, open_output
from pagecomb.page.links import web_link
from pagecomb.result import Result

_WIDEST_CARD = 100
# A page is thousands of objects that die together; collecting as often as Python would costs a fifth of the run.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="*", metavar="PAGE", help="a file, folder, URL or WARC; - or nothing for standard input")
    add("--format", choices=("text", "json", "jsonl", *exports.FORMATS), help="default: text; jsonl for a WARC")
    add("-o", "--output", type=Path, metavar="PATH", help="write here instead of to standard output")
    add("--only", choices=("recipes", "events"), help="look for nothing else")
    add("--today", type=_day, metavar="YYYY-MM-DD", help="the day from which dates without a year are read")
    add("--base-url", type=_address, metavar="URL", help="a saved page's address, for its relative links")
    add("--time-zone", type=_zone, metavar="NAME", help="for ics: the zone of times that state none")
    add("--reminder", type=_minutes, metavar="MINUTES", help="for ics: an alarm this long before each event")
    inputs.add_models_argument(parser)
    crawl.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    inputs.models_in(arguments.models)
    arguments.sources = inputs.list_sources(arguments.sources)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if crawl.wanted(arguments):
        return crawl.run(arguments)
    options = inputs.Options(arguments.today, arguments.base_url, arguments.only, arguments.models)
    return write_results((inputs.extract_source(source, options) for source in arguments.sources), arguments)


def write_results(results: Iterable[Result], arguments: argparse.Namespace) -> int:
    """Write results in the chosen format as they come, and give the exit status."""
    failures = 0

    def counted() -> Iterator[Result]:
        nonlocal failures
        for result in results:
            failures += result.error is not None
            yield result

    with open_output(arguments.output) as output:
        for piece in _formatted(counted(), arguments, output):
            output.write(piece)
            output.flush()
    return 1 if failures else 0


def _formatted(results: Iterable[Result], arguments: argparse.Namespace, output: BinaryIO) -> Iterable[bytes]:
    if arguments.format == "jsonl":
        return (json_bytes(result.to_dict()) for result in results)
    if arguments.format == "json":
        return [json_bytes([result.to_dict() for result in results], indent=2)]
    if arguments.format in exports.FORMATS:
        return [_exported(list(results), arguments, output)]
    if not output.isatty():
        return (card(result, Terminal()).encode(errors="replace") for result in results)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM", "dumb") == "dumb"
    terminal = Terminal(min(shutil.get_terminal_size().columns, _WIDEST_CARD), styled=not plain)
    return (card(result, terminal).encode(sys.stdout.encoding, "replace") for result in results)


def _exported(results: list[Result], arguments: argparse.Namespace, output: BinaryIO) -> bytes:
    for result in results:
        if result.error:
            print(f"pagecomb: {result.source}: {result.error}", file=sys.stderr)
    try:
        file = exports.export(
            results,
            arguments.format,
            time_zone=arguments.time_zone,
            reminder_minutes=arguments.reminder,
            stamp=datetime.now(UTC),
            models=inputs.models_in(arguments.models),
        )
    except exports.ExportError as error:
        raise CommandError(str(error)) from error
    if not file.is_text and output.isatty():
        raise CommandError(f'this export is a zip file; add --output "{file.name}"')
    if not file.is_text and arguments.output and arguments.output.suffix in (".json", ".jsonld", ".md", ".cook"):
        raise CommandError(f"several were found, so this export is a zip file; name it {arguments.output.stem}.zip")
    return file.data


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2027-03-09") from None


def _address(text: str) -> str:
    if not web_link(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not an address that begins with http:// or https://")
    return text


def _zone(text: str) -> tzinfo:
    from zoneinfo import ZoneInfo  # slow to import, and few runs need it

    try:
        return ZoneInfo(text)
    except (KeyError, ValueError, OSError):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time zone such as Europe/Prague") from None


def _minutes(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of minutes")
    return int(text)
