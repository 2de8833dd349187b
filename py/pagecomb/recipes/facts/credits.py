"""A recipe's author and picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pagecomb.nlp.folding import fold
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element
from pagecomb.nlp.models import Language
from pagecomb.page import Page
from pagecomb.recipes.recipe import Recipe, own_lines
from pagecomb.recipes.wording import wording_of

_BYLINE = r"(?m)(?:^|[|·•] |\d{4},? )<author>(?: ?:\s?|\s)([^\n|·•,\d(]{3,80})"
_MAX_NAME_WORDS = 4
_MAX_NAME_CHARS = 60
_PARTICLES = frozenset({"&", "da", "de", "del", "der", "di", "du", "la", "le", "van", "von"})
_MIN_IMAGE_PIXELS = 150


def bylines(text: str, language: Language) -> Iterator[tuple[str, str, int]]:
    """The field's name, each name that follows "by" or "Author:", and where it stands."""
    for found in wording_of(language).pattern(_BYLINE).finditer(fold(text)):
        words = text[found.start(1) : found.end(1)].split()
        is_labelled = ":" in text[found.start() : found.start(1)]
        if not (is_labelled and len(words) == 1):  # a nickname may be in lower case
            words = [*takewhile(lambda word: (word[0].isupper() or word in _PARTICLES) and ":" not in word, words)]
        if 0 < len(words) <= _MAX_NAME_WORDS and words[-1] not in _PARTICLES and ":" not in words[-1]:
            yield "author", " ".join(words), found.start(1)


def declared_author(page: Page, near: Sequence[Line]) -> tuple[str | None, Line | None]:
    """The author that a link near the recipe or the page's head names, and the line of that link."""
    for line in near:
        for run in line.runs:
            link = run.element if run.element.tag == "a" else run.element.parent
            if link and "author" in link.get("rel").split() and link.end - link.start <= _MAX_NAME_CHARS:
                return " ".join(page.text_of(link).split()), line
    name = page.meta.get("author")
    return name if name and "/" not in name else None, None


def picture(recipe: Recipe, page: Page) -> str | None:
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
    address = image.get("data-src") or image.get("data-lazy-src") or image.get("src")
    is_drawing = address.partition("?")[0].lower().endswith((".svg", ".gif"))
    return None if is_drawing or min(sizes, default=_MIN_IMAGE_PIXELS) < _MIN_IMAGE_PIXELS else address
