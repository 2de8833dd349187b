"""A line with another amount in it, and its words in the forms that the new number asks for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Language
from pagecomb.nlp.words import WORD, stop_words
from pagecomb.recipes.cooking.amounts import Amount, written_numbers
from pagecomb.recipes.cooking.grammar import form_of, grammar_of, in_case_of, with_ending
from pagecomb.recipes.cooking.stated import amount_of
from pagecomb.recipes.ingredients import parse_ingredient, unit_of
from pagecomb.recipes.ingredients.measures import Measure
from pagecomb.recipes.ingredients.parser import Line
from pagecomb.recipes.ingredients.tokens import Tokens
from pagecomb.recipes.ingredients.units import METRIC
from pagecomb.recipes.ingredients.vocabulary import Noun, vocabulary_of
from pagecomb.recipes.recipe import Ingredient

_COMPOUND = re.compile(rf"{WORD.pattern}(?:-{WORD.pattern})*(?:'s\b|(\([a-z]{{1,2}}\)|/e?n\b))?")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made. Of two that overlap, the first counts."""
    pieces = []
    position = 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        if start >= position:
            pieces += [text[position:start], replacement]
            position = end
    return "".join(pieces) + text[position:]


def rewritten(ingredient: Ingredient, edits: Iterable[Edit], language: Language) -> Ingredient:
    text = edited(ingredient.text, edits)
    if text == ingredient.text:
        return ingredient
    return replace(parse_ingredient(text, language), group=ingredient.group, lines=ingredient.lines)


def written(amount: Amount, language: Language, noun: Noun | None = None) -> str:
    """An amount in full: "5 stroužků"."""
    grammar = grammar_of(language)
    numbers = written_numbers(amount, grammar.decimal_mark)
    if amount.unit is None:
        return numbers
    return f"{numbers} {form_of(noun or spelling(amount.unit, language), grammar.plural(amount.most))}"


def spelling(unit: str, language: Language) -> Noun:
    return vocabulary_of(language).spellings.get(unit, Noun((unit,)))


def restated(line: Line, measure: Measure, amount: Amount) -> Iterator[Edit]:
    """The edits that put an amount in a measure's place."""
    tokens, grammar = line.tokens, grammar_of(line.tokens.language)
    first = measure.start - ("articles" in tokens.at(measure.start - 1).roles)
    numbers = written_numbers(amount, grammar.decimal_mark)
    if measure.low is None or measure.numbers_stop == measure.start:
        yield Edit(tokens[first].start, tokens[measure.start].start, f"{numbers} ")
    else:
        # "half a cup" loses its article, and "0.5l" gains a space.
        last = tokens.skip(measure.numbers_stop, "articles", "of") - 1
        last = last if tokens[measure.start].is_spelled or measure.unit else measure.numbers_stop - 1
        is_glued = tokens[last].end == tokens.at(last + 1).start and measure.unit_index == last + 1
        space = " " * (is_glued and amount.unit != measure.unit and amount.unit not in METRIC)
        yield Edit(tokens[first].start, tokens[last].end, numbers + space)
    after_of = "part_of" in tokens.at(first - 1).roles and first > 1
    old, new = (grammar.plural(count, after_of=after_of) for count in (amount_of(measure).most, amount.most))
    if measure.unit_index is not None and amount.unit:
        yield from _unit_edits(tokens, measure, measure.unit_index, amount.unit, old, new)
    elif measure is line.amount and measure.start < line.name.start:
        yield from food_edits(line, tokens[measure.numbers_stop].start, old, new)


def _unit_edits(tokens: Tokens, measure: Measure, index: int, unit: str, old: int, new: int) -> Iterator[Edit]:
    token = tokens[index]
    was = tokens.text[token.start : token.end]
    noun = token.noun if unit == measure.unit and token.noun else _like(was, unit, tokens)
    is_kept = unit == measure.unit and (len(noun.forms) == 1 or (old == new and measure.low is not None))
    word = was if is_kept else form_of(noun, new)
    word = in_case_of(was, word) if unit == measure.unit and measure.low is not None else word
    # Up to the measure's end, since "a cup and a half" has a number after its unit.
    yield Edit(token.start, max(token.end, tokens[measure.stop - 1].end), word)
    for size in tokens[measure.numbers_stop : index]:
        if size.roles & {"sizes", "amount_sizes"}:
            yield from _adjective_edits(tokens, _words(tokens.text, size.start, size.end), noun, old, new)


def _like(was: str, unit: str, tokens: Tokens) -> Noun:
    """A spelling of another unit, in full if the old one was."""
    spelled_out = tokens.vocabulary.full_spellings.get(unit) if len(was.rstrip(".")) > len("tbsp") else None
    return spelled_out if spelled_out and unit not in METRIC else spelling(unit, tokens.language)


def food_edits(line: Line, start: int, old: int, new: int) -> Iterator[Edit]:
    """The edits that put a counted food, and the adjectives from `start` on, into another plural."""
    tokens, grammar = line.tokens, grammar_of(line.tokens.language)
    if old == new or not line.name:
        return
    noun_first = tokens.vocabulary.noun_first
    stop = tokens.skip(line.name.stop, "sizes", "preparations", "manners") if noun_first else line.name.stop
    name = _phrase(tokens, tokens[line.name.start].start, tokens[stop - 1].end)
    known = [word for word in name if fold(_bare(word)) in grammar.foods]
    candidates = name[:1] if noun_first else name[-1:] if grammar.noun_endings else known[:1]
    for head in candidates:
        word, noun = _bare(head), grammar.foods.get(fold(_bare(head)))
        if not noun and not grammar.noun_endings:
            return
        form = in_case_of(word, form_of(noun, new)) if noun else with_ending(word, grammar.noun_endings, old, new)
        yield Edit(*head.span(), form)
        adjectives = _words(tokens.text, start, tokens[line.name.start].start) + name
        yield from _adjective_edits(tokens, [word for word in adjectives if word is not head], noun, old, new)


def _bare(word: re.Match[str]) -> str:
    """Without a plural in brackets."""
    return word[0].removesuffix(word[1] or "")


def _words(text: str, start: int, end: int) -> list[re.Match[str]]:
    return list(_COMPOUND.finditer(text, start, end))


def _phrase(tokens: Tokens, start: int, end: int) -> list[re.Match[str]]:
    """A name's words up to a preposition, after which nothing agrees with the number."""
    words = _words(tokens.text, start, end)
    for index, word in enumerate(words[1:], 1):
        if word[0].lower() in stop_words(tokens.language) and not _has_role(tokens, word, "alternatives", "manners"):
            return words[:index]
    return words


def _adjective_edits(
    tokens: Tokens, words: list[re.Match[str]], noun: Noun | None, old: int, new: int
) -> Iterator[Edit]:
    grammar = grammar_of(tokens.language)
    like_nouns = grammar.noun_endings if tokens.vocabulary.noun_first else ()
    endings = grammar.adjective_endings.get(noun.gender if noun else "", like_nouns)
    for word in words if old != new else ():
        is_known = _has_role(tokens, word, "sizes", "preparations", "plain")
        # Capitals mark a variety or a brand, which doesn't inflect.
        is_other = word[0].islower() and word[0] not in stop_words(tokens.language) and not _is_noun(tokens, word)
        if (is_known or is_other) and not _has_role(tokens, word, "manners"):
            yield Edit(*word.span(), with_ending(_bare(word), endings, old, new))


def _is_noun(tokens: Tokens, word: re.Match[str]) -> bool:
    return fold(word[0]) in grammar_of(tokens.language).foods or bool(unit_of(word[0], tokens.language))


def _has_role(tokens: Tokens, word: re.Match[str], *roles: str) -> bool:
    meaning = tokens.vocabulary.meanings.get(fold(word[0]))
    return bool(meaning and not meaning.roles.isdisjoint(roles))
