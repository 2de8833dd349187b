"""How many a recipe serves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Language
from pagecomb.nlp.numbers import find_numbers, number_at
from pagecomb.recipes.wording import wording_of

_MAX_SERVINGS = 500
_MEASURE = r" ?(?:[kmcd]?[gl]|oz|lbs?|cm|min(?:s|ut\w*)?|kcal|%)(?!\w)"  # a yield of "500 g" counts no servings
_COUNT = r"(?<![\d.,/])(\d{1,3})(?: ?(?:[-–]|[^\W\d]{1,3}) ?\d{1,3})?(?![\d/]|[.,]\d)"
_BY_UNIT = _COUNT + r" ?<servings_units>\b"
_BY_LABEL = r"(?!<group> \d+ ?\w)<servings_labels>\b\W{0,4}?(?:[^\W\d]{2,5}\.?\s)?" + _COUNT + f"(?!{_MEASURE})"
_TEMPLATES = (  # the surest first
    r"(?m)^" + _BY_LABEL,
    _BY_UNIT + r"(?!:| \d)",
    r"\b" + _BY_LABEL,
    r"(?m)^" + _COUNT + r"\n(?:\+\n)?<servings_units>$",
)
_BEFORE_A_WORD = r"(?m)^<servings_labels>:?\s(?=[^\W\d]+(?: <servings_units>)?\.?$)"


def servings_in(text: str, language: Language) -> Iterator[tuple[str, int, int]]:
    """The field's name, each count that a text gives, and where it stands."""
    folded, wording = fold(text), wording_of(language)
    for template in _TEMPLATES:
        for found in wording.pattern(template).finditer(folded):
            if 1 <= int(found[1]) <= _MAX_SERVINGS:
                yield "servings", int(found[1]), found.start(1)
    for found in wording.pattern(_BEFORE_A_WORD).finditer(folded):
        if (number := number_at(text, found.end(), language)) and 1 <= number.value <= _MAX_SERVINGS:
            yield "servings", round(number.value), number.start


def servings_of_yields(yields: Sequence[str], language: Language) -> int | None:
    """From what markup calls the yield: "4 servings" before "1 loaf", and never a weight."""
    wording = wording_of(language)
    named = [float(found[1]) for text in yields if (found := wording.pattern(_BY_UNIT).search(fold(text)))]
    plain = [
        number.value
        for text in yields
        if (number := next(find_numbers(text, language), None))
        and not wording.pattern(_MEASURE).match(fold(text), number.end)
    ]
    return next((round(count) for count in (*named, *plain) if 1 <= count <= _MAX_SERVINGS), None)
