"""Recipes as a page's markup states them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pagecomb.nlp.dates import parse_duration
from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Language
from pagecomb.nlp.numbers import find_numbers
from pagecomb.page import Page
from pagecomb.page.markup import Item, Value
from pagecomb.recipes.facts import MAX_MINUTES, MAX_SERVINGS, SERVINGS_BY_UNIT
from pagecomb.recipes.reading.rows import without_bullet
from pagecomb.recipes.recipe import Ingredient, Recipe, Step
from pagecomb.recipes.steps import is_step_number, tidy_steps
from pagecomb.recipes.wording import Wording, wording_of

_MAX_FACT_CHARS = 200
_MEASURE = re.compile(r" ?(?:[kmcd]?[gl]|oz|lbs?|cm|%)\b", re.I)  # a yield of "500 g" counts no servings


def marked_recipes(page: Page, language: Language) -> list[Recipe]:
    """One recipe for each item of the markup, however little it states. Ingredient lines are not parsed yet."""
    return [_recipe(item, page, language) for item in page.items_of({"Recipe"})]


def _recipe(item: Item, page: Page, language: Language) -> Recipe:
    wording = wording_of(language)
    return Recipe(
        title=item.text("name", "headline"),
        author=", ".join(dict.fromkeys(filter(None, map(_name, item.values("author", "creator"))))) or None,
        image=next(
            filter(None, (page.link(_address(image)) for image in item.values("image", "photo", "thumbnailUrl"))), None
        ),
        servings=_servings(item, language, wording),
        prep_minutes=_minutes(item, "prepTime", language),
        cook_minutes=_minutes(item, "cookTime", language),
        total_minutes=_minutes(item, "totalTime", language),
        ingredients=tuple(_ingredients(item, wording)),
        steps=tidy_steps(_steps(item, wording), wording),
        origin="markup",
    )


def _name(value: Value | Item) -> str | None:
    name = value.text("name") if isinstance(value, Item) else value.text.replace("\n", " ")
    return name if name and "://" not in name else None


def _address(value: Value | Item) -> str | None:
    return value.text("url", "contentUrl") if isinstance(value, Item) else value.text


def _servings(item: Item, language: Language, wording: Wording) -> int | None:
    values = item.values("recipeYield", "yield")
    texts = [(value.text("value") if isinstance(value, Item) else value.text) or "" for value in values]
    texts = [text[:_MAX_FACT_CHARS] for text in texts]
    named = [float(found[1]) for text in texts if (found := wording.pattern(SERVINGS_BY_UNIT).search(fold(text)))]
    plain = [
        number.value
        for text in texts
        if (number := next(find_numbers(text, language), None)) and not _MEASURE.match(text, number.end)
    ]
    return next((round(count) for count in (*named, *plain) if 1 <= count <= MAX_SERVINGS), None)


def _minutes(item: Item, name: str, language: Language) -> int | None:
    text = item.text(name) or next((range_.text("maxValue", "minValue") for range_ in item.items(name)), None)
    text = (text or "")[:_MAX_FACT_CHARS]
    minutes = int(text) if text.isdecimal() else parse_duration(text, language)
    return round(minutes) if minutes and 1 <= minutes <= MAX_MINUTES else None


def _ingredients(item: Item, wording: Wording) -> Iterator[Ingredient]:
    values = item.values("recipeIngredient", "recipeIngredients", "ingredients", "ingredient")
    texts = [text for value in values for text in _ingredient_texts(value, alone=len(values) == 1)]
    group = None
    for text in filter(None, map(without_bullet, texts)):
        if wording.heading(text) == "ingredients":
            continue
        if text.endswith(":") and not any(map(str.isnumeric, text)):
            group = text.rstrip(": ")
        else:
            yield Ingredient(text=text, group=group)


def _ingredient_texts(value: Value | Item, *, alone: bool) -> list[str]:
    if isinstance(value, Value):
        is_list = alone or (value.element is not None and value.element.tag in ("ul", "ol"))
        return value.text.split("\n") if is_list else [value.text.replace("\n", " ")]
    if listed := value.values("itemListElement"):
        return [text for entry in listed if (text := _name(entry))]
    parts = (value.text("value", "amount", "requiredQuantity"), value.text("unitText"), value.text("name", "text"))
    return [" ".join(filter(None, parts))]


def _steps(item: Item, wording: Wording) -> Iterator[Step]:
    waiting: list[tuple[Value | Item, str | None]] = [
        (value, None) for value in reversed(item.values("recipeInstructions", "instructions", "step"))
    ]
    seen = {item}
    while waiting:
        value, group = waiting.pop()
        if isinstance(value, Value):
            texts = value.text.split("\n")
        elif value in seen:
            continue
        else:
            seen.add(value)
            parts = value.values("itemListElement", "steps", "step", "item")
            if parts and ("HowToSection" in value.types or not value.texts("text")):
                name = value.text("name") if "HowToStep" not in value.types else None
                named = name and not is_step_number(name, wording) and wording.heading(name) != "steps"
                waiting += [(part, name.rstrip(": ") if name and named else group) for part in reversed(parts)]
                continue
            texts = [" ".join(value.texts("text", "description")).replace("\n", " ") or value.text("name") or ""]
        for text in texts:
            if wording.heading(text) != "steps":
                yield Step(text=without_bullet(text), group=group)
