"""`pagecomb extract`: pages in; cards, JSON or an export out."""

from __future__ import annotations

import argparse
import gc
from datetime import date, tzinfo
from pathlib import Path

from pagecomb import exports
from pagecomb.cli import crawl, inputs
from pagecomb.cli.counts import count
from pagecomb.cli.results import write_results
from pagecomb.page.links import web_link

# A page is thousands of objects that die together; collecting as often as Python would is wasted work.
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
    add("--reminder", type=count, metavar="MINUTES", help="for ics: an alarm this long before each event")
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
