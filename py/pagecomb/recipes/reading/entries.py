"""From chosen rows to ingredients and steps: amounts joined to their names, run-on lists split, groups named."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Language
from pagecomb.nlp.words import split_words
from pagecomb.recipes.ingredients import unit_of
from pagecomb.recipes.reading.rows import Row, is_amount, is_bold
from pagecomb.recipes.recipe import Ingredient, Step
from pagecomb.recipes.steps import is_step_number, tidy_steps
from pagecomb.recipes.wording import Wording, key, wording_of

_MAX_GROUP_CHARS = 60
_HEADING_REACH = 2  # rows above a list
_SEPARATOR = re.compile(r"\([^()]*\)|(?P<cut>[;•·|] ?|, |(?<!\d),|,(?!\d))")
_LABEL = re.compile(r"([^\d:,]{2,40}): ?(?=\S)")
_MIN_RUN_ON = 3


def ingredients_of(rows: Sequence[Row], chosen: Sequence[int], language: Language) -> tuple[Ingredient, ...]:
    wording = wording_of(language)
    chosen = [index for index in chosen if not wording.heading(rows[index].text) and not _is_label(rows[index].text)]
    groups = groups_of(rows, chosen, wording)
    found = [
        Ingredient(text=rows[index].text, group=group, lines=rows[index].indexes)
        for index, group in zip(chosen, groups, strict=True)
    ]
    whole = _with_amounts_joined([*_without_second_copy(found)], language)
    return tuple(part for ingredient in whole for part in split_run_on(ingredient, len(whole), wording))


def steps_of(rows: Sequence[Row], chosen: Sequence[int], wording: Wording) -> tuple[Step, ...]:
    chosen = [
        index
        for index in chosen
        if not wording.heading(rows[index].text) and not is_step_number(rows[index].text, wording)
    ]
    groups = groups_of(rows, chosen, wording)
    found = [
        Step(text=_unlabelled(rows[index].text, wording), group=group, lines=rows[index].indexes)
        for index, group in zip(chosen, groups, strict=True)
    ]
    return tidy_steps(found, wording)


def groups_of(rows: Sequence[Row], chosen: Sequence[int], wording: Wording) -> list[str | None]:
    """For each chosen row, the subheading that it stands under."""
    groups: list[str | None] = []
    headings: list[Row | None] = []
    for before, index in zip([-1, *chosen], chosen, strict=False):
        between = rows[max(before + 1, index - _HEADING_REACH) : index]
        headings.append(_subheading(between, rows[index], wording))
    later = [heading for heading in headings[1:] if heading]
    # Above the first row stands the list's own heading or the title, unless it is like the later subheadings.
    if headings and (first := headings[0]) and not (later and _look(first) == _look(later[0])):
        headings[0] = None
    group = None
    for heading in headings:
        group = heading.text.strip(": ") if heading else group
        groups.append(group)
    return groups


def _subheading(between: Sequence[Row], item: Row, wording: Wording) -> Row | None:
    for row in reversed(between):
        text = row.text
        if wording.heading(text) in ("ingredients", "steps"):
            return None
        if (
            len(text) > _MAX_GROUP_CHARS
            or wording.heading(text)
            or not text[0].isalpha()
            or is_step_number(text, wording)
        ):
            continue
        leads_a_list = item.element.tag == "li" != row.element.tag or item.bulleted > row.bulleted
        is_marked = (
            row.level
            or text[-1] == ":"
            or text.isupper()
            or is_bold(row)
            or wording.pattern(r"<group> ").match(fold(text))
        )
        if is_marked or (leads_a_list and row is between[-1] and text[-1] not in ".!?"):
            return row
    return None


def _look(row: Row) -> tuple[str, int, bool]:
    return row.element.tag, row.level, is_bold(row)


def _is_label(text: str) -> bool:
    return text[-1] == ":" and not any(map(str.isnumeric, text))


def _unlabelled(text: str, wording: Wording) -> str:
    """A row without the "Ingredients:" or "Method:" that opens it."""
    label = _LABEL.match(text)
    return text[label.end() :] if label and wording.opening(label[1]) in ("ingredients", "steps") else text


def _without_second_copy(ingredients: Sequence[Ingredient]) -> Sequence[Ingredient]:
    """A page may list everything twice in a row: for phones and desktops, or in metric and US measures."""
    half = len(ingredients) // 2
    words = [set(key(ingredient.text).split()) for ingredient in ingredients]
    alike = sum(
        2 * len(one & other) >= min(len(one), len(other))
        for one, other in zip(words[:half], words[half:], strict=False)
    )
    same = sum(len(one & other) > 0 for one, other in zip(words[:half], words[half:], strict=False))
    return ingredients[:half] if half > 1 and min(alike, same) >= 0.8 * half else ingredients


def _with_amounts_joined(ingredients: Sequence[Ingredient], language: Language) -> list[Ingredient]:
    """An amount on a line of its own belongs to the name after it, or before it where the list ends with an amount."""
    bare = [_is_bare_amount(ingredient.text, language) for ingredient in ingredients]
    name_first = bool(bare) and bare[-1] and not bare[0]
    joined: list[Ingredient] = []
    for index, ingredient in enumerate(ingredients):
        if index and (bare[index] if name_first else bare[index - 1]):
            last = joined[-1]
            joined[-1] = replace(last, text=f"{last.text} {ingredient.text}", lines=last.lines + ingredient.lines)
        else:
            joined.append(ingredient)
    return [ingredient for ingredient in joined if any(map(str.isalpha, ingredient.text))]


def _is_bare_amount(text: str, language: Language) -> bool:
    return is_amount(text) and all(unit_of(word, language) for word in split_words(text))


def split_run_on(ingredient: Ingredient, count: int, wording: Wording) -> Iterator[Ingredient]:
    """The ingredients that one line of `count` runs together, or that line alone."""
    text, group = _unlabelled(ingredient.text, wording), ingredient.group
    cuts = [found.span() for found in _SEPARATOR.finditer(text) if found["cut"]]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    parts = [part for start, end in zip(starts, ends, strict=True) if (part := text[start:end].strip())]
    measured = sum(part[0].isnumeric() for part in parts)
    if not (
        count == 1 or (len(parts) >= _MIN_RUN_ON and (measured >= _MIN_RUN_ON or (count < _MIN_RUN_ON and measured)))
    ):
        yield replace(ingredient, text=text)
        return
    for part in parts:
        if (label := _LABEL.match(part)) and part is parts[0] and measured:
            group, part = label[1], part[label.end() :]
        yield replace(ingredient, text=part.rstrip(".") if part is parts[-1] else part, group=group)
