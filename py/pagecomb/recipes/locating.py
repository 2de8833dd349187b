"""Where a page shows the recipe that its markup states, and what the markup left out there."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from pagecomb.nlp.words import split_words
from pagecomb.recipes.reading.entries import groups_of, steps_of
from pagecomb.recipes.reading.rows import Row
from pagecomb.recipes.recipe import Ingredient, Recipe, Step
from pagecomb.recipes.wording import Wording

_MAX_GAP = 12  # rows between two ingredients
_MAX_STARTS = 6  # places tried for the beginning of a list
_OPENING_LETTERS = 40
_ALIKE = 0.5  # the share of words that a reworded ingredient keeps
_MAX_ENTRIES = 500  # a longer list is no recipe that a page shows line by line


class Locator:
    """Rows are compared by their letters alone, since markup and page differ in spaces, brackets and fractions."""

    def __init__(self, rows: Sequence[Row], wording: Wording) -> None:
        self._rows = rows
        self._wording = wording
        letters = [_letters(row.text) for row in rows]
        self._text = "".join(letters)
        self._starts = list(accumulate(map(len, letters), initial=0))
        self._places: dict[str, list[int]] = {}
        for index, own in enumerate(letters):
            self._places.setdefault(own, []).append(index)
        self._places.pop("", None)

    def located(self, recipe: Recipe) -> Recipe:
        """The recipe with its source lines, and with the groups and the division into steps that the page shows."""
        places = self._ingredient_rows([_letters(line.text) for line in recipe.ingredients[:_MAX_ENTRIES]])
        self._fill_gaps(places, recipe.ingredients)
        first = min(places.values(), default=None)
        ingredients = self._ingredients(recipe.ingredients, places)
        steps = self._steps(recipe.steps, first or 0)
        titles = self._places.get(_letters(recipe.title or ""), [])
        title = max(
            titles, key=lambda index: (index < (first or 0), bool(self._rows[index].level), index), default=None
        )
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
            run, last = {}, start - 1
            for number, places in found:
                following = bisect_right(places, last)
                if following < len(places) and places[following] - last <= _MAX_GAP + number - max(run, default=0):
                    run[number] = last = places[following]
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
                words = set(split_words(ingredients[number].text.lower()))
                for index in range(places[number - step] + step, places[number - step] + 4 * step, step):
                    if index in taken or not 0 <= index < len(self._rows):
                        break
                    shown = set(split_words(self._rows[index].text.lower()))
                    if len(words & shown) > _ALIKE * (len(words) + len(shown)) / 2:
                        places[number] = index
                        taken.add(index)
                        break

    def _ingredients(self, ingredients: Sequence[Ingredient], places: dict[int, int]) -> tuple[Ingredient, ...]:
        numbers = sorted(places)
        shown_groups = dict(
            zip(numbers, groups_of(self._rows, [places[n] for n in numbers], self._wording), strict=True)
        )
        takes_groups = len(places) == len(ingredients) and not any(line.group for line in ingredients)
        return tuple(
            replace(
                line,
                group=shown_groups[number] if takes_groups else line.group,
                lines=self._rows[places[number]].indexes if number in places else (),
            )
            for number, line in enumerate(ingredients)
        )

    def _steps(self, steps: Sequence[Step], after: int) -> tuple[Step, ...]:
        spans: list[range] = []
        position = self._starts[after]
        for step in steps[:_MAX_ENTRIES]:
            letters = _letters(step.text)
            start = self._text.find(letters[:_OPENING_LETTERS], position)
            start = (
                start if start >= 0 or position != self._starts[after] else self._text.find(letters[:_OPENING_LETTERS])
            )
            if start < 0:
                spans.append(range(0))
                continue
            position = start + (len(letters) if self._text.startswith(letters, start) else 1)
            spans.append(range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, position - 1)))
        if len(steps) == 1 and len(spans[0]) > 1:
            return steps_of(self._rows, spans[0], self._wording) or tuple(steps)
        spans += [range(0)] * (len(steps) - len(spans))
        groups = [step.group for step in steps]
        if all(spans) and not any(groups):
            shown = sorted({index for span in spans for index in span})
            by_row = dict(zip(shown, groups_of(self._rows, shown, self._wording), strict=True))
            groups = [by_row[span[0]] for span in spans]
        return tuple(
            replace(step, group=group, lines=tuple(line for index in span for line in self._rows[index].indexes))
            for step, span, group in zip(steps, spans, groups, strict=True)
        )


def _letters(text: str) -> str:
    return "".join(split_words(text.lower()))
