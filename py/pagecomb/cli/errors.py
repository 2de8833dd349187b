"""Failures that a command reports in one line, without a traceback."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class CommandError(Exception):
    """A command can't go on. The message names the cause and what to do."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into advice on installing it."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'run `pip install ".[{extra}]"` in a checkout of pagecomb'
        raise CommandError(f"this needs {error.name}, from the {extra} extra; {advice}") from error
