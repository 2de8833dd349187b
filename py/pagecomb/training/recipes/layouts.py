"""Recipes known only as text, set in varied layouts: pages of small sites, wikis, Markdown and plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from html import escape
from random import Random
from typing import Any

from pagecomb.nlp.models import Language
from pagecomb.nlp.sentences import split_sentences
from pagecomb.recipes import wording

Record = dict[str, Any]


class Typesetter:
    """Sets one page, whose style it draws at random. `filler` is text from real pages that is part of no recipe."""

    def __init__(self, language: Language, filler: Sequence[str], random: Random) -> None:
        self._language = language
        self._phrases = language.load("recipes", wording.VERSION, wording.phrase_lists)
        self._filler = filler
        self._random = random
        self._plain = random.random() < 0.4
        self._headed = random.random() < 0.7
        self._width = random.choice([0, 0, 0, 60, 72, 80]) if self._plain else 0
        self._title, self._heading, self._ingredients, self._steps = (
            random.choice(styles) for styles in (_PLAIN_STYLES if self._plain else _HTML_STYLES)
        )

    def page(self, recipes: Sequence[Record]) -> str:
        blocks = self._chatter(0.3)
        for recipe in recipes:
            blocks += self._recipe(recipe, alone=len(recipes) == 1)
        if self._random.random() < 0.4:
            blocks += [*self._announce("asides"), *self._chatter(1)]
        if self._plain:
            return self._random.choice(["\n\n", "\n\n", "\n"]).join(blocks)
        title = self._random.choice([recipes[0]["title"], recipes[0]["title"], ""])
        return f"<title>{escape(title)}</title><div>{''.join(blocks)}</div>"

    def _recipe(self, recipe: Record, *, alone: bool) -> list[str]:
        title = self._title if alone else self._title.replace("h1", "h2")
        blocks = [title.format(self._safe(recipe["title"])), *self._chatter(0.25)]
        if self._random.random() < 0.3 and self._phrases["servings_labels"]:
            facts = [
                f"{self._phrase('servings_labels')}: {self._random.randint(2, 8)}",
                f"{self._phrase('total')}: 30 min",
            ]
            blocks.append(self._list(self._random.choice([self._ingredients, self._paragraphs]), facts))
        blocks += self._announce("ingredients")
        ingredients = recipe["ingredients"]
        if len(ingredients) > 6 and self._random.random() < 0.25 and self._phrases["group"]:
            cut = self._random.randint(3, len(ingredients) - 3)
            group = f"{self._phrase('group')} {self._random.choice(recipe['title'].lower().split())}:"
            blocks += [self._list(self._ingredients, ingredients[:cut]), self._list(self._paragraphs, [group])]
            ingredients = ingredients[cut:]
        steps = recipe["steps"]
        if self._random.random() < 0.3:
            steps = [sentence for step in steps for sentence in split_sentences(step, self._language)]
        return [
            *blocks,
            self._list(self._ingredients, ingredients),
            *self._announce("steps"),
            self._list(self._steps, steps),
        ]

    @property
    def _paragraphs(self) -> tuple[str, str, str]:
        return ("{}", "{}", "\n\n") if self._plain else ("{}", "<p>{}</p>", "")

    def _announce(self, kind: str) -> list[str]:
        return [self._heading.format(self._phrase(kind))] if self._headed and self._phrases[kind] else []

    def _phrase(self, kind: str) -> str:
        phrases = self._phrases[kind] or [""]
        return self._random.choice(phrases[: self._random.choice([2, len(phrases)])]).capitalize()

    def _chatter(self, likelihood: float) -> list[str]:
        if not self._filler or self._random.random() > likelihood:
            return []
        return [self._list(self._paragraphs, self._random.choices(self._filler, k=self._random.randint(1, 3)))]

    def _list(self, style: tuple[str, str, str], texts: Sequence[str]) -> str:
        frame, item, between = style
        items = [item.format(self._safe(text), number=number) for number, text in enumerate(texts, 1)]
        return frame.format(between.join(textwrap.fill(item, self._width) if self._width else item for item in items))

    def _safe(self, text: str) -> str:
        return " ".join(text.replace("<", " ").split()) if self._plain else escape(text)


# Styles for the title, for headings, and (frame, item, separator) for ingredients and for steps.
_HTML_STYLES: tuple[list[Any], ...] = (
    ["<h1>{}</h1>", "<h1>{}</h1>", "<h1>{}</h1>", "<h2>{}</h2>", "<p><b>{}</b></p>"],
    ["<h2>{}</h2>", "<h3>{}</h3>", "<h3>{}:</h3>", "<p><b>{}:</b></p>", "<p>{}:</p>", "<div>{}</div>"],
    [
        ("<ul>{}</ul>", "<li>{}</li>", ""),
        ("<ul>{}</ul>", "<li>{}</li>", ""),
        ("<p>{}</p>", "{}", "<br>"),
        ("<p>{}</p>", "- {}", "<br>"),
        ("{}<br>", "{}", "<br>"),
        ("{}", "<p>{}</p>", ""),
        ("<div>{}</div>", "<div>{}</div>", ""),
        ("<table>{}</table>", "<tr><td>{}</td></tr>", ""),
        ("<p>{}</p>", "{}", ", "),
    ],
    [
        ("<ol>{}</ol>", "<li>{}</li>", ""),
        ("<ul>{}</ul>", "<li>{}</li>", ""),
        ("{}", "<p>{}</p>", ""),
        ("{}", "<p>{}</p>", ""),
        ("{}", "<p>{number}. {}</p>", ""),
        ("{}<br>", "{}", "<br>"),
        ("<p>{}</p>", "{}", " "),
    ],
)
_PLAIN_STYLES: tuple[list[Any], ...] = (
    ["{}", "{}", "# {}", "**{}**"],
    ["{}", "{}:", "{}:", "## {}", "**{}**"],
    [
        ("{}", "{}", "\n"),
        ("{}", "{}", "\n"),
        ("{}", "{}", "\n"),
        ("{}", "- {}", "\n"),
        ("{}", "* {}", "\n"),
        ("{}", "{}", ", "),
    ],
    [("{}", "{}", "\n"), ("{}", "{}", "\n\n"), ("{}", "{number}. {}", "\n"), ("{}", "- {}", "\n"), ("{}", "{}", " ")],
)
