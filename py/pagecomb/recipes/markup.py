"""Recipes as a page's markup states them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pagecomb.nlp.models import Language
from pagecomb.page import Page
from pagecomb.page.markup import Item, Value
from pagecomb.recipes.facts.servings import servings_of_yields
from pagecomb.recipes.facts.times import minutes_of
from pagecomb.recipes.groups import MAX_SUBHEADING_WORDS, under_subheadings
from pagecomb.recipes.reading.rows import without_bullet
from pagecomb.recipes.recipe import Ingredient, Recipe, Step
from pagecomb.recipes.steps import is_step_number, tidy_steps
from pagecomb.recipes.wording import Wording, key, wording_of

_MAX_FACT_CHARS = 200
_OPENING_CHARS = 15
_BRACKETED_TWICE = re.compile(r"\( ?\(([^()]*)\) ?\)")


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
        servings=servings_of_yields(_yields(item), language),
        prep_minutes=_minutes(item, "prepTime", language),
        cook_minutes=_minutes(item, "cookTime", language),
        total_minutes=_minutes(item, "totalTime", language),
        ingredients=_ingredients(item, wording),
        steps=tuple(under_subheadings(tidy_steps(_steps(item, wording), wording), wording)),
        origin="markup",
    )


def _name(value: Value | Item) -> str | None:
    name = value.text("name") if isinstance(value, Item) else value.text.replace("\n", " ")
    return name if name and "://" not in name else None


def _address(value: Value | Item) -> str | None:
    return value.text("url", "contentUrl") if isinstance(value, Item) else value.text


def _yields(item: Item) -> list[str]:
    values = item.values("recipeYield", "yield")
    texts = [value.text("value") if isinstance(value, Item) else value.text for value in values]
    return [text[:_MAX_FACT_CHARS] for text in texts if text]


def _minutes(item: Item, name: str, language: Language) -> int | None:
    text = item.text(name) or next((range_.text("maxValue", "minValue") for range_ in item.items(name)), None)
    return minutes_of(text[:_MAX_FACT_CHARS], language) if text else None


def _ingredients(item: Item, wording: Wording) -> tuple[Ingredient, ...]:
    values = item.values("recipeIngredient", "recipeIngredients", "ingredients", "ingredient")
    texts = [text for value in values for text in _ingredient_texts(value, alone=len(values) == 1)]
    listed = [text for text in map(without_bullet, texts) if text and wording.heading(text) != "ingredients"]
    return tuple(under_subheadings([Ingredient(text=_tidied(text)) for text in listed], wording))


def _tidied(text: str) -> str:
    """Plug-ins put brackets around a note even where it has its own, or begins with a comma."""
    return _BRACKETED_TWICE.sub(r"(\1)", text).replace("(, ", "(") if "(" in text else text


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
            texts = [_step_text(value)]
        for text in texts:
            if wording.heading(text) != "steps":
                yield Step(text=without_bullet(text), group=group)


def _step_text(step: Item) -> str:
    """A step's text. Its name is mostly a label or the text's beginning, but some sites put an instruction there."""
    text, name = " ".join(step.texts("text", "description")).replace("\n", " "), step.text("name") or ""
    if not text or name.count(" ") < MAX_SUBHEADING_WORDS or key(name)[:_OPENING_CHARS] in key(text):
        return text or name
    return f"{name}{':' * name[-1].isalnum()} {text}"
