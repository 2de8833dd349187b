"""Two recipes of our own, and the pieces to set them in any layout."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from pagecomb import Recipe, extract


@dataclass(frozen=True)
class Dish:
    title: str
    parts: tuple[tuple[str, str, str], ...]  # each ingredient's number, unit and name
    steps: tuple[str, ...]
    words: dict[str, str]

    @property
    def ingredients(self) -> list[str]:
        return [" ".join(filter(None, part)) for part in self.parts]

    def each_ingredient(self, template: str, between: str = "") -> str:
        return between.join(
            template.format(text=text, number=number, unit=unit, name=name, amount=f"{number} {unit}".strip())
            for text, (number, unit, name) in zip(self.ingredients, self.parts, strict=True)
        )

    def each_step(self, template: str, between: str = "") -> str:
        return between.join(template.format(text=text, n=n, **self.words) for n, text in enumerate(self.steps, 1))

    def page(self, template: str, **blocks: str) -> str:
        """`{I}` and `{S}` are the two lists, `{card}` the whole recipe, and other fields are the dish's words."""
        fields = {
            "title": self.title,
            "I": f"<ul>{self.each_ingredient('<li>{text}</li>')}</ul>",
            "S": f"<ol>{self.each_step('<li>{text}</li>')}</ol>",
            **self.words,
            **blocks,
        }
        card = "<h2>{ingredients}</h2>{I}<h2>{method}</h2>{S}".format_map(fields)
        return template.format(card=card, **fields)

    def markup(self, **changes: Any) -> str:
        stated = {"name": self.title, "recipeIngredient": self.ingredients, "recipeInstructions": self.steps}
        return json_ld(**stated | changes)


def json_ld(**properties: Any) -> str:
    item = {"@context": "https://schema.org", "@type": "Recipe", **properties}
    return f'<script type="application/ld+json">{json.dumps(item)}</script>'


def recipes_in(page: str) -> tuple[Recipe, ...]:
    return extract(page, base_url="https://example.com/dish/", only="recipes").recipes


def recipe_in(page: str) -> Recipe:
    (recipe,) = recipes_in(page)
    return recipe


def texts(recipe: Recipe) -> tuple[list[str], list[str]]:
    return [line.text for line in recipe.ingredients], [step.text for step in recipe.steps]


SOUP = Dish(
    "Leek and barley soup",
    (
        ("2", "", "leeks"),
        ("30", "g", "butter"),
        ("150", "g", "pearl barley"),
        ("1", "l", "vegetable stock"),
        ("2", "tbsp", "chopped parsley"),
        ("", "", "black pepper"),
    ),
    (
        "Slice the leeks and soften them in the butter over a low heat.",
        "Add the barley and the stock, cover and simmer for 40 minutes.",
        "Season with pepper, stir in the parsley and serve hot.",
    ),
    {
        "ingredients": "Ingredients",
        "method": "Method",
        "step": "Step",
        "notes": "Notes",
        "note": "Leftovers keep for three days in the fridge. Add a little water when you reheat them.",
        "nutrition": "Nutrition",
        "nutrients": "<tr><td>Calories</td><td>240 kcal</td></tr><tr><td>Fat</td><td>7 g</td></tr>"
        "<tr><td>Protein</td><td>6 g</td></tr><tr><td>Sugar</td><td>3 g</td></tr>",
        "comments": "Comments",
        "comment": "I added 2 carrots and simmered it for an hour. We all loved it!",
        "related": "Related recipes",
        "teasers": '<li><a href="/a">5 minute tomato soup</a></li><li><a href="/b">3 bean stew</a></li>',
        "advert": "Advertisement",
        "caption": "The leeks after ten minutes in the pan",
        "story": "My grandmother made this whenever the first frost came, and I still think of her when I smell it.",
        "equipment": "Equipment",
        "tools": "<li>1 large saucepan</li><li>1 wooden spoon</li>",
        "group": "For the base",
        "other_group": "To finish",
    },
)
PANCAKES = Dish(
    "Jablečné lívance",
    (
        ("2", "", "jablka"),
        ("250", "g", "hladké mouky"),
        ("300", "ml", "mléka"),
        ("1", "lžička", "skořice"),
        ("2", "lžíce", "cukru"),
        ("", "", "olej na smažení"),
    ),
    (
        "Mouku smícháme s mlékem a cukrem a necháme deset minut odpočinout.",
        "Jablka oloupeme, nastrouháme a vmícháme do těsta.",
        "Na pánvi smažíme lívance z obou stran dozlatova a posypeme je skořicí.",
    ),
    {
        "ingredients": "Suroviny",
        "method": "Postup",
        "step": "Krok",
        "notes": "Poznámky",
        "note": "Lívance vydrží v lednici dva dny. Místo jablek můžete použít hrušky.",
        "nutrition": "Nutriční hodnoty",
        "nutrients": "<tr><td>Energie</td><td>310 kcal</td></tr><tr><td>Tuky</td><td>9 g</td></tr>"
        "<tr><td>Bílkoviny</td><td>8 g</td></tr><tr><td>Cukry</td><td>14 g</td></tr>",
        "comments": "Komentáře",
        "comment": "Přidala jsem 2 vejce a smažila na másle. Moc nám chutnaly!",
        "related": "Podobné recepty",
        "teasers": '<li><a href="/a">Tvarohové knedlíky</a></li><li><a href="/b">5 rychlých večeří</a></li>',
        "advert": "Reklama",
        "caption": "Těsto po přidání jablek",
        "story": "Babička je dělala každou neděli a já si na ni vzpomenu pokaždé, když ucítím skořici.",
        "equipment": "Pomůcky",
        "tools": "<li>1 velká pánev</li><li>1 struhadlo</li>",
        "group": "Na těsto",
        "other_group": "Na dokončení",
    },
)
SALAD = Dish(
    "Warm potato salad",
    (("600", "g", "new potatoes"), ("1", "", "red onion"), ("3", "tbsp", "olive oil"), ("1", "tsp", "mustard")),
    (
        "Boil the potatoes in salted water until tender, then drain them.",
        "Whisk the oil with the mustard, add the sliced onion and toss with the potatoes.",
    ),
    SOUP.words,
)
