"""Recipes: finding them on a page, parsing their ingredients and cooking with them."""

from pagecomb.recipes.finding import find_recipes

__all__ = ["find_recipes"]
