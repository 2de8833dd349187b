"""A page's recipes: what its markup states, mended and completed from what it shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields, replace

from pagecomb.nlp.models import Language, Models
from pagecomb.page import Page
from pagecomb.recipes.facts import with_facts
from pagecomb.recipes.ingredients import parse_ingredient
from pagecomb.recipes.locating import Locator
from pagecomb.recipes.markup import marked_recipes
from pagecomb.recipes.mending import is_poor, likeness, mended
from pagecomb.recipes.reading.entries import split_run_on
from pagecomb.recipes.reading.reader import shown_recipes
from pagecomb.recipes.reading.rows import make_rows
from pagecomb.recipes.reading.sheet import stems
from pagecomb.recipes.recipe import MIN_INGREDIENTS, Recipe, own_lines
from pagecomb.recipes.wording import key, wording_of

_SAME_RECIPE = 0.7  # the likeness from which two items of markup describe one recipe
_SAME_DESPITE_TITLES = 0.95
_MAX_LOCATED = 50  # each costs a search through the page


def find_recipes(page: Page, models: Models) -> list[Recipe]:
    """The recipes on a page, its main one first."""
    language = models.language(page.language)
    rows = make_rows(page)
    recipes = _distinct(marked_recipes(page, language))
    if recipes:
        locator = Locator(rows, language)
        recipes = _without_teasers([*map(locator.located, recipes[:_MAX_LOCATED]), *recipes[_MAX_LOCATED:]])
    if not recipes or any(map(is_poor, recipes)):
        recipes = mended(recipes, shown_recipes(page, rows, language))
    rooms = _rooms(recipes, len(page.lines))
    finished = [
        _parsed(with_facts(recipe, page, language, room), language) for recipe, room in zip(recipes, rooms, strict=True)
    ]
    return _main_first(finished, page)


def _distinct(recipes: Sequence[Recipe]) -> list[Recipe]:
    """One recipe where a page states it twice, as in both JSON-LD and microdata. The second fills the first's gaps."""
    distinct: list[Recipe] = []
    for recipe in recipes:
        for index, known in enumerate(distinct[:_MAX_LOCATED]):
            if _are_one(known, recipe):
                gaps = [field.name for field in fields(Recipe) if not getattr(known, field.name)]
                distinct[index] = replace(known, **{name: getattr(recipe, name) for name in gaps})
                break
        else:
            distinct.append(recipe)
    return distinct


def _are_one(one: Recipe, other: Recipe) -> bool:
    if one.title and other.title and key(one.title) != key(other.title):
        return likeness(one, other) > _SAME_DESPITE_TITLES
    return not (one.ingredients and other.ingredients) or likeness(one, other) >= _SAME_RECIPE


def _without_teasers(recipes: list[Recipe]) -> list[Recipe]:
    """Markup also describes recipes that the page only links to."""
    stated = [recipe for recipe in recipes if recipe.ingredients or recipe.steps]
    return [recipe for recipe in stated if own_lines(recipe)] or stated or recipes


def _rooms(recipes: Sequence[Recipe], count: int) -> list[range]:
    """For each recipe, the lines from its own beginning to the next one's."""
    starts = [min([*recipe.lines.get("title", ()), *own_lines(recipe)[:1]], default=0) for recipe in recipes]
    ordered = sorted(set(starts))
    ends = dict(zip(ordered, [*ordered[1:], count], strict=False))
    return [range(start if start > ordered[0] else 0, ends[start]) for start in starts]


def _parsed(recipe: Recipe, language: Language) -> Recipe:
    lines = recipe.ingredients
    if len(lines) == 1:  # markup with the whole list in one string, on a page that shows it no better
        lines = tuple(split_run_on(lines[0], MIN_INGREDIENTS, wording_of(language)))
    parsed = (replace(parse_ingredient(line.text, language), group=line.group, lines=line.lines) for line in lines)
    return replace(recipe, ingredients=tuple(parsed))


def _main_first(recipes: list[Recipe], page: Page) -> list[Recipe]:
    """The main recipe is the one that the page is named after, or else the first."""
    named = stems(page.title or "")
    return sorted(recipes, key=lambda recipe: not ((own := stems(recipe.title or "")) and own <= named))
