"""The recipes that a page shows, whatever its markup says."""

from __future__ import annotations

import re
from collections.abc import Sequence
from statistics import fmean

from pagecomb.nlp.models import Language
from pagecomb.page import Page
from pagecomb.recipes.reading.blocks import Outline, Outliner
from pagecomb.recipes.reading.entries import ingredients_of, steps_of
from pagecomb.recipes.reading.model import VERSION, RecipeModel, title_columns
from pagecomb.recipes.reading.rows import Row
from pagecomb.recipes.reading.sheet import MAX_TITLE_CHARS, Sheet, chance
from pagecomb.recipes.recipe import Recipe
from pagecomb.recipes.wording import wording_of

MIN_INGREDIENTS = 2
_MIN_CONFIDENCE = 0.5
_MIN_TITLE_LOGIT = -3.0
_OWN_TITLE_LOGIT = -1.0
_SITE_NAME = re.compile(r" [|–—·•»-] | :: ")


def shown_recipes(page: Page, rows: Sequence[Row], language: Language) -> list[Recipe]:
    """In page order. Ingredient lines are not parsed yet, and facts such as times are not read."""
    model = language.models.load("recipes", VERSION, RecipeModel)
    sheet = Sheet(page, rows, model.words, wording_of(language))
    return _Reader(sheet, model, language).recipes() if sheet.rows else []


class _Reader:
    def __init__(self, sheet: Sheet, model: RecipeModel, language: Language) -> None:
        self._sheet = sheet
        self._model = model
        self._language = language
        self._columns, self._scores = model.judge(sheet)

    def recipes(self) -> list[Recipe]:
        recipes, after = [], -1
        for outline in Outliner(self._sheet, self._scores, self._has_title).outlines():
            recipe = self._recipe(outline, after)
            if len(recipe.ingredients) >= MIN_INGREDIENTS and recipe.steps and recipe.confidence >= _MIN_CONFIDENCE:
                recipes.append(recipe)
                after = outline.last
        return recipes

    def _recipe(self, outline: Outline, after: int) -> Recipe:
        rows = self._sheet.rows
        logit, title = self._title(after, outline)
        title = title if logit >= _MIN_TITLE_LOGIT else None
        return Recipe(
            title=title.text.rstrip(": ") if title else self._page_title() if after < 0 else None,
            ingredients=ingredients_of(rows, outline.ingredients, self._language),
            steps=steps_of(rows, outline.steps, self._sheet.wording),
            confidence=self._confidence(outline),
            lines={"title": title.indexes} if title else {},
        )

    def _confidence(self, outline: Outline) -> float:
        ingredients = fmean(chance(self._scores["ingredient"][index]) for index in outline.ingredients)
        steps = fmean(chance(self._scores["step"][index]) for index in outline.steps)
        return round(ingredients * steps, 2)

    def _has_title(self, after: int, outline: Outline) -> bool:
        return self._title(after, outline)[0] >= _OWN_TITLE_LOGIT

    def _title(self, after: int, outline: Outline) -> tuple[float, Row | None]:
        """The likeliest title between a row and a recipe's ingredients, with its logit."""
        indexes = range(min(after + 1, outline.ingredients[0]), max(outline.ingredients[:1] + outline.steps[:1]) + 1)
        columns = title_columns(self._sheet, self._columns, indexes, outline.ingredients)
        rows = self._sheet.rows[indexes.start : indexes.stop]
        scored = zip(self._model.title.scores(columns, len(rows)), rows, strict=True)
        candidates = [(logit, row) for logit, row in scored if len(row.text) <= MAX_TITLE_CHARS]
        return max(candidates, key=lambda candidate: candidate[0], default=(float("-inf"), None))

    def _page_title(self) -> str | None:
        return _SITE_NAME.split(self._sheet.page.title or "")[0][:MAX_TITLE_CHARS] or None
