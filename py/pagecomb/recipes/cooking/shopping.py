"""Several recipes' ingredients as one list, with the same food added up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple, Protocol

from pagecomb.nlp.models import Language, Models
from pagecomb.recipes.cooking.amounts import EXACT, LOOSE, Amount, tidied
from pagecomb.recipes.cooking.conversion import in_millilitres
from pagecomb.recipes.cooking.grammar import grammar_of
from pagecomb.recipes.cooking.pantry import Food, food_of, grams_in_a_millilitre, staple_of
from pagecomb.recipes.cooking.rewriting import edited, food_edits, written
from pagecomb.recipes.cooking.stated import amount_of, names_a_package, other_measures, with_addition
from pagecomb.recipes.ingredients.parser import Line, read_line, text_of
from pagecomb.recipes.ingredients.units import GRAMS, METRIC, MILLILITRES, SIZES
from pagecomb.recipes.ingredients.vocabulary import Noun, pack_for
from pagecomb.recipes.recipe import Recipe


class Page(Protocol):
    """Recipes with their language, as a `Result` has them."""

    @property
    def recipes(self) -> Sequence[Recipe]: ...
    @property
    def language(self) -> str | None: ...


@dataclass(frozen=True, kw_only=True)
class ShoppingItem:
    """One food to buy. `text` is the line to show, and `recipes` are the titles of those that need it."""

    text: str
    name: str
    amounts: tuple[str, ...] = ()
    recipes: tuple[str, ...] = ()


class _Need(NamedTuple):
    """An amount of a food, and the line whose words it is written in."""

    line: Line
    amount: Amount
    noun: Noun | None
    size: str  # of each package, as written


def shopping_list(
    recipes: Iterable[Recipe | Page], language: str | Language | None = None, *, models: Models | None = None
) -> list[ShoppingItem]:
    """What to buy for the recipes, in the order of first mention. Each `Result` among them brings its own language."""
    lines: dict[tuple[str | None, Food], list[Line]] = defaultdict(list)
    titles: dict[tuple[str | None, Food], dict[str, None]] = defaultdict(dict)
    for given in recipes:
        pack = pack_for(language if isinstance(given, Recipe) else given.language or language, models)
        for recipe in [given] if isinstance(given, Recipe) else given.recipes:
            for line in (line for ingredient in recipe.ingredients for line in _lines(ingredient.text, pack)):
                food = (pack.code, food_of(line) or (line.tokens.text,))
                lines[food].append(line)
                titles[food].update(dict.fromkeys(filter(None, [recipe.title])))
    return [_item(lines[food], tuple(titles[food])) for food in lines]


def _lines(text: str, language: Language) -> list[Line]:
    """One line, or one for each food in "salt, pepper and cumin". None for water, which nobody buys."""
    line = read_line(text, language)
    if line.amount is None and line.name:
        parts = [read_line(part, language) for part in _parts(line)]
        foods = [part for part in parts if part.name and not part.tokens[part.name.start].roles & _NO_FOOD]
        if any(part.name and "seasonings" in part.tokens[part.name[-1]].roles for part in foods):
            return foods
    return [line] if text.strip() and staple_of(line) != "water" else []


_NO_FOOD = frozenset({"notes", "preparations", "manners", "alternatives", "about"})


def _parts(line: Line) -> Iterator[str]:
    tokens = line.tokens
    start = index = line.name.start
    while index < len(tokens) and "notes" not in tokens[index].roles:
        if tokens[index].key == "," or "conjunctions" in tokens[index].roles:
            yield text_of(tokens, range(start, index))
            start = index + 1
        index = tokens.after_brackets(index)
    yield text_of(tokens, range(start, index))


def _item(lines: list[Line], titles: tuple[str, ...]) -> ShoppingItem:
    needs = _summed([need for line in lines if (need := _need(line))])
    if not lines[0].name:
        text = lines[0].tokens.text.strip()
        return ShoppingItem(text=f"{len(lines)} × {text}" if len(lines) > 1 else text, name=text, recipes=titles)
    if not needs:
        name = _name(lines[0])
        # A comma may have hidden another food in the note.
        has_more = lines[0].tokens.at(lines[0].name.stop).key == "," and len(lines) == 1
        is_food = has_more and not lines[0].tokens.at(lines[0].name.stop + 1).roles
        text = text_of(lines[0].tokens, range(lines[0].name.start, len(lines[0].tokens))) if is_food else name
        return ShoppingItem(text=text, name=name, recipes=titles)
    amounts = tuple(_written(need) for need in needs)
    line, amount = needs[-1].line, needs[-1].amount
    if _is_name_first(line):
        name = _name(line)
        return ShoppingItem(text=f"{name}: {' + '.join(amounts)}", name=name, amounts=amounts, recipes=titles)
    name = _name(line) if amount.unit else _counted_name(line, amount)
    text = f"{' + '.join(amounts)} {_joint(line) if amount.unit else ''}{name}"
    return ShoppingItem(text=text, name=name, amounts=amounts, recipes=titles)


def _need(line: Line) -> _Need | None:
    tokens, measure, _ = line
    if measure is None:
        return _Need(line, Amount(1, None, None), None, "") if "one" in tokens.at(0).roles else None
    if names_a_package(tokens, measure):
        package = tokens[measure.stop]
        return _Need(line, Amount(1, None, package.unit), package.noun, written(amount_of(measure), tokens.language))
    sizes = [] if measure.unit in SIZES else other_measures(line).sizes
    size = written(amount_of(sizes[0]), tokens.language) if sizes else ""
    noun = None if measure.unit_index is None else tokens[measure.unit_index].noun
    return _Need(line, with_addition(tokens, measure)[0], noun, size)


def _summed(needs: list[_Need]) -> list[_Need]:
    """One need for each kind of amount that adds up. A bare count comes last, where the name agrees with it."""
    kinds: dict[tuple[str | None, str], list[_Need]] = defaultdict(list)
    is_weighed = any(need.amount.unit in GRAMS for need in needs)
    for need in needs:
        need = _weighed(need) if is_weighed else need
        unit = need.amount.unit
        kind = "g" if unit in GRAMS else "ml" if unit in MILLILITRES else None if unit == "piece" else unit
        kinds[kind, need.size].append(need)
    return [_sum(kinds[kind]) for kind in sorted(kinds, key=lambda kind: kind[0] is None)]


def _weighed(need: _Need) -> _Need:
    staple = staple_of(need.line) if need.amount.unit in MILLILITRES else None
    if staple is None:
        return need
    grams = in_millilitres(need.amount, need.line.tokens.language).times(grams_in_a_millilitre(staple))
    return need._replace(amount=grams._replace(unit="g", approximate=True), noun=None)


def _sum(needs: list[_Need]) -> _Need:
    """In metric units if any line has them, and in the words of a line that reads as "amount of food"."""
    model = min(needs, key=lambda need: (_is_name_first(need.line), need.amount.unit == "piece"))
    language = model.line.tokens.language
    amounts = [need.amount for need in needs]
    units = {amount.unit for amount in amounts}
    if units & METRIC:
        amounts = [in_millilitres(a, language) if a.unit in MILLILITRES.keys() - METRIC else a for a in amounts]
        amounts.sort(key=lambda amount: amount.unit not in METRIC)
    total = reduce(Amount.plus, amounts)
    total = total if total.unit in SIZES else total._replace(unit=model.amount.unit)
    is_mixed = total.approximate or bool(units & METRIC and units - METRIC)
    if len(needs) > 1:
        total = tidied(total, LOOSE if is_mixed else EXACT, cups="cup" in units)
    return model._replace(amount=total, noun=model.noun if total.unit == model.amount.unit else None)


def _written(need: _Need) -> str:
    text = written(need.amount, need.line.tokens.language, need.noun)
    return f"{text} ({need.size})" if need.size else text


def _is_name_first(line: Line) -> bool:
    return line.amount is not None and line.amount.start > line.name.start


def _name(line: Line) -> str:
    return text_of(line.tokens, line.name).rstrip(".")


def _counted_name(line: Line, count: Amount) -> str:
    tokens, measure, name = line
    grammar = grammar_of(tokens.language)
    start, end = tokens[name.start].start, tokens[name[-1]].end
    after_of = measure is not None and "part_of" in tokens.at(measure.start - 1).roles
    old = grammar.plural(amount_of(measure).most if measure else 1, after_of=after_of)
    edits = [edit for edit in food_edits(line, start, old, grammar.plural(count.most)) if edit.end <= end]
    return edited(tokens.text[:end], edits)[start:].rstrip(".")


def _joint(line: Line) -> str:
    """The "de " of "200 g de farine"."""
    token = line.tokens.at(line.name.start - 1)
    joint = (
        line.tokens.text[token.start : token.end] if "of" in token.roles and line.tokens.vocabulary.noun_first else ""
    )
    return joint if not joint or token.key.endswith("'") else f"{joint} "
