"""Recipes read from the visible text."""
