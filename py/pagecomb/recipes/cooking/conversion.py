"""A recipe in metric or in US measures. Spoons belong to both, and stay."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pagecomb.nlp.models import Language, Models
from pagecomb.recipes.cooking.amounts import LOOSE, Amount, tidied
from pagecomb.recipes.cooking.pantry import LIQUIDS, grams_in_a_millilitre, pantry_of, staple_of
from pagecomb.recipes.cooking.rewriting import Edit, rewritten, written
from pagecomb.recipes.cooking.stated import names_a_package, other_measures, with_addition
from pagecomb.recipes.cooking.temperatures import convert_temperatures
from pagecomb.recipes.ingredients.measures import Measure
from pagecomb.recipes.ingredients.parser import Line, read_line
from pagecomb.recipes.ingredients.units import GRAMS, METRIC, MILLILITRES, US
from pagecomb.recipes.ingredients.vocabulary import pack_for
from pagecomb.recipes.recipe import Recipe

_SPOONS = frozenset({"tsp", "tbsp"})
_CUPS_IN_A_STICK_OF_BUTTER = 0.5
# A quarter of an ounce. Less is weighed in grams everywhere.
_FEWEST_GRAMS = 7


def convert(
    recipe: Recipe,
    language: str | Language | None = None,
    *,
    to: Literal["metric", "us"],
    models: Models | None = None,
) -> Recipe:
    """The recipe with its ingredients, and the temperatures in its steps, in the other system.

    Weight and volume are exchanged only for staples of known density, and such an amount begins with "≈".
    """
    if to not in ("metric", "us"):
        raise ValueError(f"there are no {to!r} measures; choose metric or us")
    pack, metric = pack_for(language, models), to == "metric"
    ingredients = []
    for ingredient in recipe.ingredients:
        converted = rewritten(ingredient, _edits(read_line(ingredient.text, pack), metric), pack)
        text = convert_temperatures(converted.text, pack, metric)
        ingredients.append(rewritten(converted, [Edit(0, len(converted.text), text)], pack))
    steps = (replace(step, text=convert_temperatures(step.text, pack, metric)) for step in recipe.steps)
    return replace(recipe, ingredients=tuple(ingredients), steps=tuple(steps))


def _edits(line: Line, metric: bool) -> Iterator[Edit]:
    tokens, main, _ = line
    totals, sizes = other_measures(line)
    totals = [main, *totals] if main else totals
    wanted, unwanted = (METRIC, US | {"stick"}) if metric else (US | _SPOONS, METRIC)
    for measures in (totals, sizes):
        for index, measure in enumerate(measures):
            if measure.unit not in unwanted or (measure.low is None and measure.unit != "cup"):
                continue
            twin = next((other for other in _twins(line, measures, index) if other.unit in wanted), None)
            if twin is None:
                is_size = measures is sizes or names_a_package(tokens, measure)
                yield from _converted(line, measure, metric, by_density=not is_size and _is_of_name(line, measure))
            elif measure is main:
                yield from _swapped(line, measure, twin)


def _twins(line: Line, measures: list[Measure], index: int) -> Iterator[Measure]:
    """The measures that say the same in other units: those with no "or" or "plus" on the way to them."""
    for other in measures[max(index - 3, 0) : index] + measures[index + 1 : index + 4]:
        first, second = sorted((measures[index], other), key=lambda measure: measure.start)
        between = line.tokens[with_addition(line.tokens, first)[1] : second.start]
        is_added = second.start < with_addition(line.tokens, first)[1]
        joins = [token for token in between if token.roles & {"alternatives", "plus", "notes"} - {"about"}]
        if not is_added and all("about" in token.roles or len(between) == 1 for token in joins):
            yield other


def _is_of_name(line: Line, measure: Measure) -> bool:
    """Not so the second measure in "1 cup sugar, dissolved in 1 cup water"."""
    return measure is line.amount or measure.start < line.name.start or not line.tokens.at(measure.stop).is_word


def _span(line: Line, measure: Measure) -> tuple[int, int]:
    tokens = line.tokens
    first = measure.start - ("articles" in tokens.at(measure.start - 1).roles)
    return tokens[first].start, tokens[with_addition(tokens, measure)[1] - 1].end


def _swapped(line: Line, main: Measure, twin: Measure) -> Iterator[Edit]:
    """The author's own figure beats ours: "1 cup (120 g)" becomes "120 g (1 cup)"."""
    first, second = _span(line, main), _span(line, twin)
    yield Edit(*first, line.tokens.text[slice(*second)])
    yield Edit(*second, line.tokens.text[slice(*first)])


def _converted(line: Line, measure: Measure, metric: bool, by_density: bool) -> Iterator[Edit]:
    language = line.tokens.language
    amount, _ = with_addition(line.tokens, measure)
    staple = staple_of(line) if by_density else None
    if amount.unit == "oz" and by_density and line.name and "poured" in line.tokens[line.name[-1]].roles:
        amount = amount._replace(unit="fl oz")
    converted = _in_metric(amount, staple, language) if metric else _in_us(amount, staple)
    if converted:
        start, end = _span(line, measure)
        is_marked = any("about" in token.roles for token in line.tokens[: measure.start][-1:] if not token.is_word)
        converted = converted._replace(approximate=converted.approximate and not is_marked)
        yield Edit(start, end, written(tidied(converted, LOOSE, cups=True), language))


def _in_metric(amount: Amount, staple: str | None, language: Language) -> Amount | None:
    if amount.unit == "stick":
        if staple != "butter":
            return None
        amount = amount.times(_CUPS_IN_A_STICK_OF_BUTTER)._replace(unit="cup")
    if amount.unit in GRAMS:
        return amount.expressed_in("g")
    volume = in_millilitres(amount, language)
    if staple is None or staple in LIQUIDS:
        return volume
    return volume.times(grams_in_a_millilitre(staple))._replace(unit="g", approximate=True)


def in_millilitres(amount: Amount, language: Language) -> Amount:
    """A cup is not the same size in every country."""
    cup = pantry_of(language).cup_millilitres / MILLILITRES["cup"] if amount.unit == "cup" else 1
    return amount.expressed_in("ml").times(cup)


def _in_us(amount: Amount, staple: str | None) -> Amount | None:
    if amount.unit in MILLILITRES:
        return amount.expressed_in("cup")
    grams = amount.expressed_in("g")
    if staple:
        return grams.times(1 / grams_in_a_millilitre(staple))._replace(unit="ml", approximate=True).expressed_in("cup")
    return grams.expressed_in("oz") if grams.low >= _FEWEST_GRAMS else None
