"""Cooking with a recipe: scaling, converting measures, and shopping."""

from pagecomb.recipes.cooking.conversion import convert
from pagecomb.recipes.cooking.scaling import scale
from pagecomb.recipes.cooking.shopping import ShoppingItem, shopping_list

__all__ = ["ShoppingItem", "convert", "scale", "shopping_list"]
