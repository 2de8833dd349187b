"""The recipes that a page shows, whatever its markup says."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pagecomb.nlp.models import Language
from pagecomb.page import Page
from pagecomb.recipes.reading.blocks import Outliner
from pagecomb.recipes.reading.entries import ingredients_of, steps_of
from pagecomb.recipes.reading.model import VERSION, RecipeModel, Scores
from pagecomb.recipes.reading.outline import Outline
from pagecomb.recipes.reading.rows import Row
from pagecomb.recipes.reading.sheet import MAX_TITLE_CHARS, Sheet, chance
from pagecomb.recipes.reading.titles import Titles
from pagecomb.recipes.recipe import MIN_INGREDIENTS, Ingredient, Recipe, Step

_MIN_CONFIDENCE = 0.5
_SITE_NAME = re.compile(r" [|–—·•»-] | :: ")


def shown_recipes(page: Page, rows: Sequence[Row], language: Language) -> list[Recipe]:
    """In page order. Ingredient lines are not parsed yet, and facts such as times are not read."""
    model = language.models.load("recipes", VERSION, RecipeModel)
    sheet = Sheet(page, rows, model.words, language)
    if not sheet.rows:
        return []
    columns, scores = model.judge(sheet)
    titles = Titles(sheet, columns, model.title)
    recipes: list[Recipe] = []
    after = -1
    for outline in Outliner(sheet, scores, titles).outlines():
        ingredients = ingredients_of(sheet.rows, outline.ingredients, language)
        steps = _in_parts(steps_of(sheet.rows, outline.steps, sheet.wording), ingredients)
        confidence = _confidence(outline, scores)
        if len(ingredients) >= MIN_INGREDIENTS and steps and confidence >= _MIN_CONFIDENCE:
            recipe = Recipe(ingredients=ingredients, steps=steps, confidence=confidence)
            if (title := titles.title(after, outline)) is not None:
                row = sheet.rows[title]
                recipe = replace(recipe, title=row.text.strip(":# "), lines={"title": row.indexes})
            recipes.append(recipe if recipe.title or recipes else replace(recipe, title=_page_title(page)))
            after = outline.last
    return recipes


def _in_parts(steps: Sequence[Step], ingredients: Sequence[Ingredient]) -> tuple[Step, ...]:
    """Where each group of ingredients has its own steps right under it, those steps are of that group."""
    if not steps or not ingredients or ingredients[-1].lines < steps[0].lines:
        return tuple(steps)
    grouped: list[Step] = []
    group = None
    entries: list[Ingredient | Step] = [*ingredients, *steps]
    for entry in sorted(entries, key=lambda entry: entry.lines[0]):
        if isinstance(entry, Ingredient):
            group = entry.group
        else:
            grouped.append(replace(entry, group=entry.group or group))
    return tuple(grouped)


def _confidence(outline: Outline, scores: Scores) -> float:
    ingredients, steps = (
        sum(chance(scores[kind][index]) for index in rows) / len(rows)
        for kind, rows in (("ingredient", outline.ingredients), ("step", outline.steps))
    )
    return round(ingredients * steps, 2)


def _page_title(page: Page) -> str | None:
    return _SITE_NAME.split(page.title or "")[0][:MAX_TITLE_CHARS] or None
