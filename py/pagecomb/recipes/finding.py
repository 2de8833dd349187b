"""A page's recipes: what its markup states, completed from what it shows."""

from __future__ import annotations

from dataclasses import replace

from pagecomb.nlp.models import Models
from pagecomb.page import Page
from pagecomb.recipes.ingredients import parse_ingredient
from pagecomb.recipes.markup import marked_recipes
from pagecomb.recipes.recipe import Recipe


def find_recipes(page: Page, models: Models) -> list[Recipe]:
    language = models.language(page.language)
    return [
        replace(recipe, ingredients=tuple(parse_ingredient(line.text, language) for line in recipe.ingredients))
        for recipe in marked_recipes(page, language)
        if recipe.ingredients
    ]
