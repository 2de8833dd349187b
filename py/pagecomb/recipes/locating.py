"""Where a page shows the recipe that its markup states, and what the markup left out there."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from pagecomb.nlp.models import Language
from pagecomb.nlp.numbers import VULGAR_FRACTIONS
from pagecomb.nlp.words import split_words
from pagecomb.recipes.groups import groups_of, subheadings_among
from pagecomb.recipes.ingredients import unit_of
from pagecomb.recipes.reading.entries import ingredients_of, steps_of
from pagecomb.recipes.reading.rows import Row
from pagecomb.recipes.recipe import Ingredient, Recipe, Step
from pagecomb.recipes.wording import wording_of

_MAX_GAP = 12  # rows between two ingredients
_MAX_STARTS = 6  # places tried for the beginning of a list
_REWORDED_REACH = 4  # rows from an ingredient to its reworded neighbour
_OPENING_LETTERS = 40
_ALIKE = 0.5  # the share of words that a reworded ingredient keeps
_MAX_ENTRIES = 500  # a longer list is no recipe that a page shows line by line
_CUT_SHORT = 0.6  # markup that holds no more than this share of a list has lost the rest
_AMOUNT_DIGIT = re.compile(rf"(?<!^0)[1-9{VULGAR_FRACTIONS}]")  # "05" counts lines
_DECIMAL = re.compile(r"\d+\.\d")
_FRACTION = re.compile(rf"(?:\d+ ?)?(?:[{VULGAR_FRACTIONS}]|\d/\d)")


class Locator:
    """Rows are compared by their letters alone, since markup and page differ in spaces, brackets and fractions."""

    def __init__(self, rows: Sequence[Row], language: Language) -> None:
        self._rows = rows
        self._language = language
        self._wording = wording_of(language)
        letters = [_letters(row.text) for row in rows]
        self._text = "".join(letters)
        self._starts = list(accumulate(map(len, letters), initial=0))
        self._places: dict[str, list[int]] = {}
        for index, own in enumerate(letters):
            self._places.setdefault(own, []).append(index)
        self._places.pop("", None)

    def located(self, recipe: Recipe) -> Recipe:
        """The recipe with its source lines, and with the groups, amounts and steps that only the page shows."""
        places = self._ingredient_rows([_letters(line.text) for line in recipe.ingredients[:_MAX_ENTRIES]])
        self._fill_gaps(places, recipe.ingredients)
        first = min(places.values(), default=0)
        ingredients = self._ingredients(recipe.ingredients, places)
        steps = self._steps(recipe.steps, self._step_rows(recipe.steps, first))
        titles = self._places.get(_letters(recipe.title or ""), [])
        title = max(titles, key=lambda index: (index < first, bool(self._rows[index].level), index), default=None)
        is_mended = (ingredients, steps) != (recipe.ingredients, recipe.steps)
        return replace(
            recipe,
            ingredients=ingredients,
            steps=steps,
            origin="both" if is_mended else recipe.origin,
            lines={} if title is None else {"title": self._rows[title].indexes},
        )

    def _ingredient_rows(self, wanted: Sequence[str]) -> dict[int, int]:
        """The row of each ingredient that is found, in the longest and tightest run."""
        found = [(number, self._places[own]) for number, own in enumerate(wanted) if own in self._places]
        runs = []
        for start in sorted({index for _, places in found[:2] for index in places[-_MAX_STARTS:]}):
            run, last, last_number = {}, start - 1, 0
            for number, places in found:
                following = bisect_right(places, last)
                if following < len(places) and places[following] - last <= _MAX_GAP + number - last_number:
                    run[number] = last = places[following]
                    last_number = number
            runs.append((len(run), start - last, start, run))
        return max(runs, key=lambda scored: scored[:3])[3] if runs else {}

    def _fill_gaps(self, places: dict[int, int], ingredients: Sequence[Ingredient]) -> None:
        """An ingredient that the page words differently stands next to its neighbour in the list."""
        count = min(len(ingredients), _MAX_ENTRIES)
        taken = set(places.values())
        for step, numbers in ((1, range(count)), (-1, reversed(range(count)))):
            for number in numbers:
                if number in places or number - step not in places:
                    continue
                words = _words(ingredients[number].text)
                for index in range(places[number - step] + step, places[number - step] + _REWORDED_REACH * step, step):
                    if index in taken or not 0 <= index < len(self._rows):
                        break
                    shown = _words(self._rows[index].text)
                    if len(words & shown) > _ALIKE * (len(words) + len(shown)) / 2:
                        places[number] = index
                        taken.add(index)
                        break

    def _ingredients(self, ingredients: Sequence[Ingredient], places: dict[int, int]) -> tuple[Ingredient, ...]:
        if len(places) == len(ingredients) and (whole := self._whole_list(sorted(places.values()))):
            return ingredients_of(self._rows, whole, self._language) or tuple(ingredients)
        rows = [self._rows[places[number]] if number in places else None for number in range(len(ingredients))]
        groups = [line.group for line in ingredients]
        numbers = list(range(len(ingredients)))
        if len(places) == len(ingredients) and not any(groups):
            flags = subheadings_among([line.text for line in ingredients], self._wording, rows)
            numbers = [number for number in numbers if not flags[number]]
            shown = groups_of(self._rows, [places[number] for number in numbers], self._wording)
            for number, group in zip(numbers, shown, strict=True):
                groups[number] = group
        return tuple(
            Ingredient(text=self._measured(ingredients[number].text, row), group=groups[number], lines=row.indexes)
            if (row := rows[number])
            else ingredients[number]
            for number in numbers
        )

    def _measured(self, stated: str, row: Row) -> str:
        """An ingredient as the page shows it, where that adds just a number or a unit, or has ⅓ for 0.333."""
        if stated == row.text:
            return stated
        ours, theirs = _words(stated), _words(row.text)
        if not ours <= theirs or not all(unit_of(word, self._language) for word in theirs - ours):
            return stated
        gains_number = _AMOUNT_DIGIT.search(row.text) and not any(map(str.isnumeric, stated))
        is_aside = row.text.count("(") > stated.count("(")  # "1 onion (200 g)"
        gains_unit = theirs - ours and not is_aside and not any(unit_of(word, self._language) for word in ours)
        gains_fraction = ours == theirs and _DECIMAL.match(stated) and _FRACTION.match(row.text)
        return row.text if gains_number or gains_unit or gains_fraction else stated

    def _step_rows(self, steps: Sequence[Step], after: int) -> list[range]:
        """The rows of each step, looked for from the ingredients on, or else from the top."""
        spans: list[range] = []
        position = self._starts[after]
        for step in steps[:_MAX_ENTRIES]:
            letters = _letters(step.text)
            start = self._text.find(letters[:_OPENING_LETTERS], position)
            if start < 0 and position == self._starts[after]:
                start = self._text.find(letters[:_OPENING_LETTERS])
            if start < 0:
                spans.append(range(0))
                continue
            position = start + (len(letters) if self._text.startswith(letters, start) else 1)
            spans.append(range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, position - 1)))
        return spans + [range(0)] * (len(steps) - len(spans))

    def _steps(self, steps: Sequence[Step], spans: Sequence[range]) -> tuple[Step, ...]:
        shown = sorted({index for span in spans for index in span})
        whole = self._whole_list(shown) if all(spans) else None
        if whole or (len(steps) == 1 and len(shown) > 1):
            return steps_of(self._rows, whole or shown, self._wording) or tuple(steps)
        groups = [step.group for step in steps]
        if all(spans) and not any(groups):
            by_row = dict(zip(shown, groups_of(self._rows, shown, self._wording), strict=True))
            groups = [by_row[span[0]] for span in spans]
        return tuple(
            Step(text=step.text, group=group, lines=tuple(line for index in span for line in self._rows[index].indexes))
            for step, span, group in zip(steps, spans, groups, strict=True)
        )

    def _whole_list(self, indexes: Sequence[int]) -> list[int] | None:
        """The rows of the list that these rows only begin, if they do."""
        if not indexes:
            return None
        first = self._rows[indexes[0]]
        item = next(
            (element for element in (first.element, first.element.parent) if element and element.tag == "li"), None
        )
        if not item or not item.parent or item.parent.start != first.start:
            return None
        rows = range(indexes[0], bisect_left(self._rows, item.parent.end, key=lambda row: row.start))
        look = first.element.tag, first.element.depth
        alike = [index for index in rows if (self._rows[index].element.tag, self._rows[index].element.depth) == look]
        is_cut = len(indexes) <= _CUT_SHORT * len(item.parent.child_elements()) and alike[: len(indexes)] == indexes
        return alike if is_cut and len(alike) > len(indexes) else None


def _letters(text: str) -> str:
    return "".join(split_words(text.lower()))


def _words(text: str) -> set[str]:
    return set(split_words(text.lower()))
