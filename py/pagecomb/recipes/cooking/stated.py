"""All the amounts that a line states, and what each is to the main one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pagecomb.recipes.cooking.amounts import Amount
from pagecomb.recipes.cooking.grammar import grammar_of
from pagecomb.recipes.ingredients.measures import Measure, measure_at
from pagecomb.recipes.ingredients.parser import Line
from pagecomb.recipes.ingredients.tokens import Tokens
from pagecomb.recipes.ingredients.units import CONTAINERS, GRAMS, LENGTHS, METRIC, SIZES


def amount_of(measure: Measure) -> Amount:
    """A unit without a number, as in "a pinch", is one of it."""
    return Amount(measure.low or 1, measure.high, measure.unit)


class Others(NamedTuple):
    """The measures beside a line's main one."""

    totals: list[Measure]  # grow with the recipe: "(7 oz)", "plus 2 tbsp", "or 1 tsp dried"
    sizes: list[Measure]  # of each piece or package: "2 (14 oz) cans", "150 g each"


def other_measures(line: Line) -> Others:
    others = Others([], [])
    for measure in _measures(line):
        if measure.unit in SIZES:
            (others.sizes if _is_size_of_each(line, measure) else others.totals).append(measure)
        elif measure.unit not in LENGTHS and _is_total_count(line, measure):
            others.totals.append(measure)
    return others


def _measures(line: Line) -> Iterator[Measure]:
    tokens, main, _ = line
    index = 0
    while index < len(tokens):
        measure = measure_at(tokens, index) if tokens[index].value else None
        if measure and not (main and measure.start == main.start):
            yield measure
        index = measure.numbers_stop if measure else index + 1


def names_a_package(tokens: Tokens, measure: Measure) -> bool:
    """As in "400 g tin of tomatoes"."""
    return measure.unit in SIZES and tokens.at(measure.stop).unit in CONTAINERS


def _is_size_of_each(line: Line, measure: Measure) -> bool:
    tokens, main, name = line
    if names_a_package(tokens, measure) or tokens.at(measure.stop - 2).key == "-":
        return True
    before = measure.start - 1
    while "about" in tokens.at(before).roles and "each" not in tokens.at(before).roles:
        before -= 1
    if "times" in tokens.at(before).roles or _says_each(tokens, measure.stop):
        return True
    if main is None or main.unit in SIZES or tokens.at(before).roles & {"alternatives", "plus"}:
        return False
    follows_count = main.low is not None and measure.start < (name.start if main.unit is None else main.stop)
    return main.unit in CONTAINERS or follows_count or "each" in tokens.at(before).roles


def _says_each(tokens: Tokens, index: int) -> bool:
    """Not the "de" of "200 g de farine", which elsewhere does introduce a size."""
    roles = tokens.at(index).roles
    return "each" in roles and ("of" not in roles or not tokens.at(index + 1).is_word)


def _is_total_count(line: Line, measure: Measure) -> bool:
    """ "(about 2 large)" and "or 3 shallots" are; "cut into 8 slices" and "(page 81)" are not."""
    tokens, main, _ = line
    before, after = tokens.at(measure.start - 1), tokens.at(measure.stop)
    if after.key == "-" or (tokens[measure.start].is_spelled and not before.roles & {"alternatives", "plus"}):
        return False
    if main and main.unit in SIZES and measure.start == main.stop:
        return True
    if before.roles & {"alternatives", "plus"} and measure.start > line.name.start:
        return bool(measure.unit) or after.is_word
    if before.key in ("/", "(", ",", "=") or before.roles & {"about", "part_of"} or measure.start == line.name.stop:
        grammar = grammar_of(tokens.language)
        name_keys = {tokens[index].key.rstrip("s") for index in line.name}
        is_food = after.key in grammar.foods or after.key.rstrip("s") in name_keys
        return bool(measure.unit or is_food or after.roles & {"sizes", "plain"})
    return False


def with_addition(tokens: Tokens, measure: Measure) -> tuple[Amount, int]:
    """The whole of "1 lb 2 oz" or "1 cup plus 2 tbsp", and the index after it."""
    amount = amount_of(measure)
    added = measure_at(tokens, measure.stop + ("plus" in tokens.at(measure.stop).roles))
    if added and added.low and measure.unit in SIZES and added.unit in SIZES:
        alike = (added.unit in GRAMS) == (measure.unit in GRAMS) and (added.unit in METRIC) == (measure.unit in METRIC)
        if alike and SIZES[added.unit] < SIZES[measure.unit]:
            return amount.plus(amount_of(added)), added.stop
    return amount, measure.stop
