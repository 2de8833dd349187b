"""Paprika: a zip of gzipped JSON objects. Mealie and Tandoor import it too."""

from __future__ import annotations

import gzip
import hashlib
import json

from pagecomb.exports.contents import Contents, ExportedFile, Found, Options, with_headings
from pagecomb.exports.files import collection_stem, stems, zipped
from pagecomb.exports.labels import labels_for
from pagecomb.nlp.models import Json
from pagecomb.recipes.recipe import Recipe

# Importers fail on a missing key.
_UNUSED = ("description", "notes", "nutritional_info", "difficulty", "photo", "photo_hash")


def write(contents: Contents, options: Options) -> ExportedFile:
    members = [
        (f"{stem}.paprikarecipe", gzip.compress(_encoded(_recipe(found, options)), mtime=0))
        for stem, found in zip(stems(contents), contents.recipes, strict=True)
    ]
    return zipped(f"{collection_stem(contents)}.paprikarecipes", members, options.stamp)


def _recipe(found: Found[Recipe], options: Options) -> Json:
    recipe, url, language = found
    fields = {
        "name": recipe.title or labels_for(language, options.models)["recipe"],
        "ingredients": "\n".join(with_headings(recipe.ingredients, "{}:")),
        "directions": "\n\n".join(with_headings(recipe.steps, "{}:")),
        "servings": str(recipe.servings or ""),
        "prep_time": _duration(recipe.prep_minutes),
        "cook_time": _duration(recipe.cook_minutes),
        "total_time": _duration(recipe.total_minutes),
        "source": recipe.author or "",
        "source_url": url or "",
        "image_url": recipe.image or "",
        "categories": [],
        "rating": 0,
        **dict.fromkeys(_UNUSED, ""),
    }
    digest = hashlib.sha256(_encoded(fields)).hexdigest()
    # A UUID of version 8, made from the content, so that a repeated export is the same recipe.
    uid = f"{digest[:8]}-{digest[8:12]}-8{digest[13:16]}-8{digest[17:20]}-{digest[20:32]}".upper()
    return fields | {"uid": uid, "hash": digest, "created": f"{options.stamp:%Y-%m-%d %H:%M:%S}"}


def _encoded(fields: Json) -> bytes:
    return json.dumps(fields, ensure_ascii=False).encode()


def _duration(minutes: int | None) -> str:
    """In minutes alone, since Tandoor takes the first number."""
    return f"{minutes} min" if minutes else ""
