"""A recipe for more people, or for fewer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pagecomb.nlp.models import Language, Models
from pagecomb.recipes.cooking.amounts import CLOSE, Amount, tidied, written_numbers
from pagecomb.recipes.cooking.grammar import form_of, grammar_of
from pagecomb.recipes.cooking.rewriting import Edit, food_edits, restated, rewritten, written
from pagecomb.recipes.cooking.stated import amount_of, names_a_package, other_measures
from pagecomb.recipes.ingredients.measures import Measure
from pagecomb.recipes.ingredients.parser import Line, read_line
from pagecomb.recipes.ingredients.vocabulary import pack_for
from pagecomb.recipes.recipe import Recipe

_LARGEST_FACTOR = 10_000


def scale(
    recipe: Recipe,
    language: str | Language | None = None,
    *,
    servings: int | None = None,
    factor: float | None = None,
    models: Models | None = None,
) -> Recipe:
    """The recipe for this many `servings`, or multiplied by `factor`. The steps and times stay as they are."""
    factor = _factor(recipe, servings, factor)
    if factor == 1:
        return recipe
    pack = pack_for(language, models)
    lines = [read_line(ingredient.text, pack) for ingredient in recipe.ingredients]
    cups = any(line.amount and line.amount.unit == "cup" for line in lines)
    ingredients = (
        rewritten(ingredient, _edits(line, factor, cups), pack)
        for ingredient, line in zip(recipe.ingredients, lines, strict=True)
    )
    servings = recipe.servings and max(round(recipe.servings * factor), 1)
    return replace(recipe, servings=servings, ingredients=tuple(ingredients))


def _factor(recipe: Recipe, servings: int | None, factor: float | None) -> float:
    if servings is not None and factor is None:
        if not recipe.servings:
            raise ValueError("the recipe doesn't say how many it serves; scale it by a factor")
        factor = servings / recipe.servings
    elif servings is not None or factor is None:
        raise ValueError("give either servings or a factor")
    if not 1 / _LARGEST_FACTOR <= factor <= _LARGEST_FACTOR:
        raise ValueError(f"a recipe can't be multiplied by {factor:g}")
    return factor


def _edits(line: Line, factor: float, cups: bool) -> Iterator[Edit]:
    tokens, main, _ = line
    if main is None:
        yield from _one_of_it(line, factor)
    elif names_a_package(tokens, main):
        yield from _packages(line, main, factor)
        return
    for measure in filter(None, (main, *other_measures(line).totals)):
        amount = tidied(amount_of(measure).times(factor), CLOSE, cups=cups)
        if amount != amount_of(measure):
            yield from restated(line, measure, amount)


def _one_of_it(line: Line, factor: float) -> Iterator[Edit]:
    """ "An onion" is one onion."""
    first = line.tokens.at(0)
    if "one" in first.roles and line.name:
        count, grammar = tidied(Amount(factor, None, None), CLOSE), grammar_of(line.tokens.language)
        yield Edit(first.start, first.end, written(count, line.tokens.language))
        yield from food_edits(line, first.end, grammar.plural(1), grammar.plural(count.most))


def _packages(line: Line, size: Measure, factor: float) -> Iterator[Edit]:
    """Twice "400 g tin" is "2 × 400 g tins"."""
    tokens, grammar = line.tokens, grammar_of(line.tokens.language)
    start, package = tokens[size.start].start, tokens[size.stop]
    count = tidied(Amount(factor, None, package.unit), CLOSE)
    if count.low != 1 and package.noun:
        yield Edit(start, start, f"{written_numbers(count, grammar.decimal_mark)} × ")
        yield Edit(package.start, package.end, form_of(package.noun, grammar.plural(count.most)))
