"""Ingredient lines, taken apart into quantity, unit, name and note."""

from pagecomb.recipes.ingredients.parser import parse_ingredient
from pagecomb.recipes.ingredients.vocabulary import unit_of

__all__ = ["parse_ingredient", "unit_of"]
