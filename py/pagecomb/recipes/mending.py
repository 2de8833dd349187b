"""Poor markup made whole from the recipe that the page shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pagecomb.recipes.reading.sheet import stems
from pagecomb.recipes.recipe import MIN_INGREDIENTS, Ingredient, Recipe, Step

_MEASURED = 0.3  # a list with a smaller share of amounts has probably lost them
_SHOWN = 0.7  # markup of which the page shows less may be stale or garbled
_RELATED = 0.3  # the likeness from which a shown recipe is the marked one
_SURE = 0.8  # the confidence from which a shown recipe may replace a marked one
_UNCHECKED = 0.9  # the confidence in markup that the page doesn't show
_PARTIAL = 0.6  # and in a recipe that still lacks its ingredients or its steps


def likeness(one: Recipe, other: Recipe) -> float:
    """The share of words that two recipes' ingredients have in common, or else their steps."""
    has_ingredients = one.ingredients and other.ingredients
    ours, theirs = (_stems(recipe.ingredients if has_ingredients else recipe.steps) for recipe in (one, other))
    return len(ours & theirs) / (max(len(ours), len(theirs)) or 1)


def is_poor(recipe: Recipe) -> bool:
    """Whether it is worth reading the page for this recipe."""
    return (
        not recipe.title
        or len(recipe.ingredients) < MIN_INGREDIENTS
        or len(recipe.steps) < 2
        or _measured(recipe.ingredients) < _MEASURED
        or _shown(recipe.ingredients) < _SHOWN
    )


def mended(marked: Sequence[Recipe], shown: Sequence[Recipe]) -> list[Recipe]:
    """The marked recipes, each with what its shown twin does better; the shown ones where markup states none."""
    stated = [recipe for recipe in marked if recipe.ingredients or recipe.steps]
    if not stated:
        return [_merged(marked[0], shown[0]), *shown[1:]] if len(marked) == 1 and shown else list(shown)
    if shown and shown[0].confidence >= _SURE and all(_is_stale(recipe, shown) for recipe in stated):
        return list(shown)
    recipes = []
    for recipe in stated:
        twin = max(shown, key=lambda other: likeness(recipe, other), default=None)
        if twin and (len(stated) == len(shown) == 1 or likeness(recipe, twin) >= _RELATED):
            recipe = _merged(recipe, twin)
        if recipe.ingredients and recipe.steps:
            recipes.append(recipe if _shown(recipe.ingredients) else replace(recipe, confidence=_UNCHECKED))
        elif len(recipe.ingredients) >= MIN_INGREDIENTS:
            recipes.append(replace(recipe, confidence=_PARTIAL))
    return recipes


def _is_stale(marked: Recipe, shown: Sequence[Recipe]) -> bool:
    """A site that changes pages by script may keep the markup of the page before."""
    titled = stems(marked.title or "")
    if not titled or marked.lines or _shown(marked.steps) or not marked.ingredients:
        return False
    return all(
        other.title and not titled & stems(other.title) and likeness(marked, other) < _RELATED for other in shown
    )


def _merged(marked: Recipe, shown: Recipe) -> Recipe:
    takes_ingredients = (
        len(marked.ingredients) < MIN_INGREDIENTS
        or _measured(shown.ingredients) > _measured(marked.ingredients) + _MEASURED
    )
    takes_steps = not marked.steps or (len(marked.steps) == 1 and len(shown.steps) > 1)
    if marked.title and not takes_ingredients and not takes_steps:
        return marked
    return replace(
        marked,
        title=marked.title or shown.title,
        ingredients=shown.ingredients if takes_ingredients else marked.ingredients,
        steps=shown.steps if takes_steps else marked.steps,
        origin="both",
        confidence=round((marked.confidence + shown.confidence) / 2, 2),
        lines=marked.lines if marked.title else shown.lines,
    )


def _stems(entries: Sequence[Ingredient | Step]) -> set[str]:
    return set().union(*[stems(entry.text) for entry in entries])


def _measured(ingredients: Sequence[Ingredient]) -> float:
    return sum(any(map(str.isnumeric, line.text)) for line in ingredients) / (len(ingredients) or 1)


def _shown(entries: Sequence[Ingredient | Step]) -> float:
    return sum(bool(entry.lines) for entry in entries) / (len(entries) or 1)
