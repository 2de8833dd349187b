"""Servings, times, author and image, from the short lines around a recipe."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from pagecomb.nlp.dates import find_durations
from pagecomb.nlp.folding import fold
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.models import Language
from pagecomb.page import Page
from pagecomb.recipes.recipe import Recipe
from pagecomb.recipes.wording import wording_of

MAX_SERVINGS = 500
MAX_MINUTES = 60 * 24 * 90

_COUNT = r"(?<![\d.,/])(\d{1,3})(?: ?(?:[-–]|[^\W\d]{1,3}) ?\d{1,3})?(?![\d/]|[.,]\d)"
SERVINGS_BY_UNIT = _COUNT + r" ?<servings_units>\b"
_SERVINGS_BY_LABEL = (
    r"\b(?!<group> \d+ ?\w)<servings_labels>\b\W{0,4}?(?:[^\W\d]{2,5}\.? )?"
    + _COUNT
    + r"(?! ?(?:[kmcd]?[gl]|oz|cm|min\w*|kcal)\b)"
)
_SERVINGS_ABOVE_UNIT = r"(?m)^" + _COUNT + r"\n(?:\+\n)?<servings_units>$"
_TIME_LABEL = r"\b(?:(?P<prep_minutes><prep>)|(?P<cook_minutes><cook>)|(?P<total_minutes><total>))\b"
_BYLINE = r"(?m)(?:^|[|·•] )<author>(?: ?:\s|\s)([^\n|·•,\d(]{3,40}?)(?= ?[\n|·•,(]| [-–] |$| \w+ \w* ?\d)"
_BETWEEN = re.compile(r"[\s:~≈.–-]*(?:[^\W\d]{2,7}\.? )?")  # "Time: about 20 min"

_MAX_FACT_CHARS = 140
_LINES_BEFORE, _LINES_AFTER, _LINES_UNDER_TITLE = 30, 4, 20
_MAX_NAME_WORDS = 4
_MIN_IMAGE_PIXELS = 150

Found = Iterator[tuple[str, Any, int]]  # a field, its value, and where in the text it stands


def with_facts(recipe: Recipe, page: Page, language: Language, room: range) -> Recipe:
    """The recipe with the fields that it lacks read from the page. `room` is the lines that no other recipe has."""
    lines = _lines_around(recipe, page, room)
    text = "\n".join([line.text for line in lines])
    starts = list(accumulate([len(line.text) + 1 for line in lines], initial=0))
    values: dict[str, Any] = {}
    sources = dict(recipe.lines)
    for name, value, position in (*_servings(text, language), *_times(text, language), *_author(text, language)):
        if name not in sources and getattr(recipe, name) in (None, value):
            values[name], sources[name] = value, (lines[bisect_right(starts, position) - 1].index,)
    is_alone = len(room) == len(page.lines)
    values["author"] = values.get("author") or recipe.author or _declared_author(page)
    values["image"] = (
        recipe.image or (page.link(page.meta.get("og:image")) if is_alone else None) or _image(recipe, page)
    )
    return replace(recipe, lines=sources, **values)


def own_lines(recipe: Recipe) -> list[int]:
    """The lines of the ingredients and steps, in order."""
    return sorted({line for entries in (recipe.ingredients, recipe.steps) for entry in entries for line in entry.lines})


def _lines_around(recipe: Recipe, page: Page, room: range) -> list[Line]:
    own = own_lines(recipe)
    if not own:
        return []
    title = recipe.lines.get("title", own)[0]
    near = range(max(own[0] - _LINES_BEFORE, min(title, own[0] - _LINES_AFTER)), own[-1] + 1 + _LINES_AFTER)
    under_title = range(title, min(title + _LINES_UNDER_TITLE, near.start))
    taken = {*own, *recipe.lines.get("title", ())}
    lines = [page.lines[index] for index in (*near, *under_title) if index in room and index not in taken]
    return [line for line in lines if len(line.text) <= _MAX_FACT_CHARS]


def _servings(text: str, language: Language) -> Found:
    folded = fold(text)
    for template in (SERVINGS_BY_UNIT + r"(?!:| \d)", _SERVINGS_BY_LABEL, _SERVINGS_ABOVE_UNIT):
        for found in wording_of(language).pattern(template).finditer(folded):
            if 1 <= int(found[1]) <= MAX_SERVINGS:
                yield "servings", int(found[1]), found.start(1)


def _times(text: str, language: Language) -> Found:
    """Durations beside their labels. A page puts all its labels before the durations, or all after them."""
    labels = list(wording_of(language).pattern(_TIME_LABEL).finditer(fold(text)))
    marks: list[tuple[int, int, str | float]] = [(*label.span(), str(label.lastgroup)) for label in labels]
    marks = sorted(marks + _durations(text, language) if labels else [], key=lambda mark: mark[0])
    label_first, label_last = [], []
    for (start, end, one), (next_start, _, other) in pairwise(marks):
        if _BETWEEN.fullmatch(text, end, next_start):
            if isinstance(one, str) and not isinstance(other, str):
                label_first.append((one, round(other), next_start))
            elif isinstance(other, str) and not isinstance(one, str):
                label_last.append((other, round(one), start))
    yield from (found for found in max(label_first, label_last, key=len) if 1 <= found[1] <= MAX_MINUTES)


def _durations(text: str, language: Language) -> list[tuple[int, int, str | float]]:
    """Hours and minutes count as one even with a word between, as in "1 hour hr 10 minutes mins" for screen readers."""
    spans: list[tuple[int, int, float]] = []
    for duration in find_durations(text, language):
        minutes = duration.minutes_max or duration.minutes
        if (
            spans
            and minutes < 60
            and not spans[-1][2] % 60
            and text[spans[-1][1] : duration.start].strip(" ").isalpha()
        ):
            start, end, hours = spans[-1]
            if duration.start - end <= len(" hrs "):
                spans[-1] = (start, duration.end, hours + minutes)
                continue
        spans.append((duration.start, duration.end, minutes))
    return list(spans)


def _author(text: str, language: Language) -> Found:
    for found in wording_of(language).pattern(_BYLINE).finditer(fold(text)):
        name = text[found.start(1) : found.end(1)].strip()
        words = name.split()
        if (
            words
            and len(words) <= _MAX_NAME_WORDS
            and words[0][0].isupper()
            and words[-1][0].isupper()
            and ":" not in name
        ):
            yield "author", name, found.start(1)


def _declared_author(page: Page) -> str | None:
    name = page.meta.get("author")
    return name if name and "/" not in name else None


def _image(recipe: Recipe, page: Page) -> str | None:
    """The first sizeable picture from just above the title to the end of the recipe."""
    own = own_lines(recipe)
    if not own:
        return None
    title = page.lines[recipe.lines.get("title", own)[0]]
    images = [image for image in page.tagged("img") if title.start - 1 <= image.start <= page.lines[own[-1]].end]
    return next(filter(None, (page.link(address) for image in images if (address := _photo(image)))), None)


def _photo(image: Element) -> str | None:
    sizes: Sequence[float] = [int(size[:6]) for name in ("width", "height") if (size := image.get(name)).isdecimal()]
    if image.layout:
        sizes = [image.layout.width, image.layout.height]
    address = image.get("data-src") or image.get("src")
    is_drawing = address.partition("?")[0].lower().endswith((".svg", ".gif"))
    return None if is_drawing or min(sizes, default=_MIN_IMAGE_PIXELS) < _MIN_IMAGE_PIXELS else address
