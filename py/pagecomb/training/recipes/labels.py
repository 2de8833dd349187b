"""Which rows of a page show its labelled recipe."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pagecomb.nlp.folding import fold
from pagecomb.nlp.words import WORD
from pagecomb.recipes.reading.model import best_block
from pagecomb.recipes.reading.rows import Row

_TOKEN = re.compile(rf"{WORD.pattern}|\d+")
_ALIKE = 0.7  # the share of words that a row and a label must have in common
_SAME = 0.95
_SLACK = 0.1
_GAP_COST = 0.1
_MIN_COVERAGE = 0.7  # a page that shows less of its label than this teaches nothing


@dataclass(frozen=True)
class Labels:
    """Rows by what they are. `unsure` rows repeat the recipe outside its block, or may be a part left unlabelled."""

    rows: dict[str, set[Row]]
    unsure: set[Row]


def label_rows(rows: Sequence[Row], recipes: Sequence[dict[str, Any]]) -> Labels | None:
    """None where the rows don't show the recipes."""
    labels = Labels({"ingredient": set(), "step": set(), "title": set()}, set())
    tokens = [_tokens(row.text) for row in rows]
    for recipe in recipes:
        ingredients = _ingredient_matches(tokens, recipe["ingredients"])
        steps = _step_matches(tokens, recipe["steps"])
        ingredient_rows = _in_best_block(ingredients)
        step_rows = [
            index
            for index in _in_best_block(steps)
            if ingredients[index] < steps[index] or index not in ingredient_rows
        ]
        ingredient_rows = _without_reminders(tokens, ingredient_rows, step_rows)
        if not _covers(tokens, ingredient_rows, recipe["ingredients"]) or not _covers(
            tokens, step_rows, recipe["steps"]
        ):
            return None
        title = set(_tokens(recipe.get("title") or ""))
        labels.rows["step"].update(rows[index] for index in step_rows)
        labels.rows["ingredient"].update(rows[index] for index in set(ingredient_rows) - set(step_rows))
        labels.rows["title"].update(row for row, own in zip(rows, tokens, strict=True) if _dice(set(own), title) > 0.85)
        repeated = [max(pair) >= _SAME and len(own) > 1 for own, *pair in zip(tokens, ingredients, steps, strict=True)]
        labels.unsure.update(row for row, repeats in zip(rows, repeated, strict=True) if repeats)
    labels.unsure.difference_update(*labels.rows.values())
    return labels


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(text[:3000]))


def _dice(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _ingredient_matches(rows: Sequence[list[str]], ingredients: Sequence[str]) -> list[float]:
    """For each row, how well it shows an ingredient, a part of one, or several run together."""
    wanted = [set(_tokens(text)) for text in ingredients]
    known = set().union(*wanted)
    near = {index: own for index, own in enumerate(map(set, rows)) if own and len(own & known) >= len(own) / 3}
    matches = [0.0] * len(rows)
    for ingredient in wanted:
        likeness = {index: _dice(own, ingredient) for index, own in near.items()}
        best = max(likeness.values(), default=0)
        for index, own in near.items():
            if likeness[index] >= max(best - _SLACK, _ALIKE - _SLACK):
                matches[index] = max(matches[index], likeness[index], _ALIKE + _SLACK)
            elif best < _SAME and (own <= ingredient or (ingredient <= own and len(own & known) > _ALIKE * len(own))):
                matches[index] = max(matches[index], _ALIKE)
    return matches


def _step_matches(rows: Sequence[list[str]], steps: Sequence[str]) -> list[float]:
    """For each row, the share of its word pairs that the steps have. A short row must be a whole step."""
    wanted = [_TOKEN.findall(fold(step)) for step in steps]
    pairs = {pair for step in wanted for pair in pairwise(step)}
    matches = []
    for own in rows:
        words = own[1:] if own and own[0].isdigit() else own
        if len(words) > 3:
            matches.append(sum(pair in pairs for pair in pairwise(words)) / (len(words) - 1))
        else:
            is_step = any(word.isalpha() for word in words) and not words[-1].isdigit() and words in wanted
            matches.append(0.9 * is_step)
    return matches


def _in_best_block(matches: Sequence[float]) -> list[int]:
    logits = [12 * (match - _ALIKE) + 0.01 for match in matches]
    return [index for index in best_block(logits, _GAP_COST) if logits[index] > 0]


def _without_reminders(tokens: Sequence[list[str]], ingredients: list[int], steps: list[int]) -> list[int]:
    """Some sites repeat beside each step the ingredients that it needs."""
    listed = [index for index in ingredients if not steps or index < steps[0]]
    known = {frozenset(tokens[index]) for index in listed}
    later = ingredients[len(listed) :]
    repeats = sum(frozenset(tokens[index]) in known for index in later)
    return listed if 2 * repeats > len(later) else ingredients


def _covers(tokens: Sequence[list[str]], rows: Sequence[int], wanted: Sequence[str]) -> bool:
    words = set(_TOKEN.findall(fold(" ".join(wanted))))
    return len(words.intersection(word for index in rows for word in tokens[index])) >= _MIN_COVERAGE * len(words) > 0
