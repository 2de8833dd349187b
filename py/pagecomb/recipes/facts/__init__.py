"""Servings, times, author and image, from the short lines around a recipe."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, groupby, pairwise
from typing import Any

from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.models import Language
from pagecomb.page import Page
from pagecomb.recipes.facts.credits import bylines, declared_author, picture
from pagecomb.recipes.facts.servings import servings_in
from pagecomb.recipes.facts.times import times_in
from pagecomb.recipes.recipe import Recipe, own_lines

_FINDERS = ((servings_in, 1), (times_in, 3), (bylines, 1))  # each with the number of its fields
_MAX_FACT_CHARS = 140
_LINES_BEFORE, _LINES_AFTER, _LINES_UNDER_TITLE = 30, 4, 20


def with_facts(recipe: Recipe, page: Page, language: Language, room: range) -> Recipe:
    """The recipe with the fields that it lacks read from the page. `room` is the lines that no other recipe has."""
    is_alone = len(room) == len(page.lines)
    lines = _lines_around(recipe, page, room, is_alone=is_alone)
    text = "\n".join([line.text for line in lines])
    starts = list(accumulate([len(line.text) + 1 for line in lines], initial=0))
    values: dict[str, Any] = {}
    sources = dict(recipe.lines)
    for finder, count in _FINDERS:
        for name, value, position in finder(text, language):
            if name not in sources and getattr(recipe, name) in (None, value):
                values[name], sources[name] = value, (lines[bisect_right(starts, position) - 1].index,)
                if not (count := count - 1):
                    break
    if not recipe.author and "author" not in values:
        values["author"], shown = declared_author(page, lines)
        sources |= {"author": (shown.index,)} if shown else {}
    if not recipe.image:
        values["image"] = (page.link(page.meta.get("og:image")) if is_alone else None) or picture(recipe, page)
    recipe = replace(recipe, lines=sources, **values)
    if recipe.total_minutes and recipe.total_minutes < max(recipe.prep_minutes or 0, recipe.cook_minutes or 0):
        sources.pop("total_minutes", None)  # the page contradicts itself, and its parts are more often right
        return replace(recipe, total_minutes=None)
    return recipe


def _lines_around(recipe: Recipe, page: Page, room: range, *, is_alone: bool) -> list[Line]:
    """The lines in and just around the recipe, then those under its title and under the page's own heading."""
    own = own_lines(recipe)
    if not own:
        return []
    title = recipe.lines.get("title", own)[0]
    first = max(own[0] - _LINES_BEFORE, min(title, own[0]) - _LINES_AFTER)
    tops = [title, *(line.index for top in page.tagged("h1")[:2] if is_alone for line in page.lines_of(top)[:1])]
    indexes = chain(range(first, own[-1] + 1 + _LINES_AFTER), *(range(top, top + _LINES_UNDER_TITLE) for top in tops))
    taken = {*own, *recipe.lines.get("title", ())}
    lines = [page.lines[index] for index in dict.fromkeys(indexes) if index in room and index not in taken]
    return _by_column([line for line in lines if len(line.text) <= _MAX_FACT_CHARS])


def _by_column(lines: Sequence[Line]) -> list[Line]:
    """Where a table has a row of labels over a row of values, each value moves next to its label."""
    rows = [[*cells] for _, cells in groupby(lines, lambda line: line.element.parent if _is_cell(line) else line.index)]
    for labels, values in pairwise(rows):
        if len(labels) == len(values) > 1 and not any(map(_has_digit, labels)) and any(map(_has_digit, values)):
            labels[:], values[:] = chain.from_iterable([*zip(labels, values, strict=True)]), []
    return [line for row in rows for line in row]


def _is_cell(line: Line) -> bool:
    return line.element.tag in ("td", "th")


def _has_digit(line: Line) -> bool:
    return any(map(str.isdigit, line.text))
