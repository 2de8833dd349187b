"""Nextcloud Cookbook: a zip with a folder for each recipe. Mealie and Tandoor import it too."""

from __future__ import annotations

import re
from dataclasses import replace

from pagecomb.exports.contents import Contents, ExportedFile, Found, Options, known, with_headings
from pagecomb.exports.files import collection_stem, shortened, stems, zipped
from pagecomb.exports.jsonld import serialized
from pagecomb.exports.labels import labels_for
from pagecomb.nlp.models import Json
from pagecomb.recipes.recipe import Ingredient, Recipe, Step

_LONGEST_NAME_BYTES = 256


def write(contents: Contents, options: Options) -> ExportedFile:
    members = [
        (f"{stem}/recipe.json", serialized(_recipe(found, options)).encode())
        for stem, found in zip(stems(contents), contents.recipes, strict=True)
    ]
    return zipped(f"{collection_stem(contents)}.zip", members, options.stamp)


def _recipe(found: Found[Recipe], options: Options) -> Json:
    recipe, url, language = found
    # Tandoor needs each of these, and a step to which it can attach the ingredients.
    required = {
        "@context": "http://schema.org",
        "@type": "Recipe",
        "name": shortened(recipe.title or labels_for(language, options.models)["recipe"], _LONGEST_NAME_BYTES),
        "description": "",
        "url": url or "",
        "recipeYield": recipe.servings or 1,
        "recipeIngredient": _entries(recipe.ingredients),
        "recipeInstructions": [{"@type": "HowToStep", "name": "", "text": t} for t in _entries(recipe.steps) or [""]],
    }
    optional = {
        "author": recipe.author and {"@type": "Person", "name": recipe.author},
        "image": recipe.image,
        # Without a preparation time, Tandoor skips the cooking time too.
        "prepTime": _duration(recipe.prep_minutes or (0 if recipe.cook_minutes else None)),
        "cookTime": _duration(recipe.cook_minutes),
        "totalTime": _duration(recipe.total_minutes),
    }
    return required | known(optional)


def _entries(lines: tuple[Ingredient | Step, ...]) -> list[str]:
    """A heading is an entry that begins with "## ", so no other may."""
    return list(with_headings((replace(line, text=re.sub("^(## )+", "", line.text)) for line in lines), "## {}"))


def _duration(minutes: int | None) -> str | None:
    return None if minutes is None else f"PT{minutes // 60}H{minutes % 60}M0S"
