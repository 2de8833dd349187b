"""What food a name means: the same across its inflections, and for staples, how heavy."""

from __future__ import annotations

from pagecomb.nlp.folding import fold
from pagecomb.nlp.models import Json, Language
from pagecomb.nlp.stemming import stemmer
from pagecomb.recipes.cooking.grammar import grammar_of
from pagecomb.recipes.ingredients.parser import Line
from pagecomb.recipes.ingredients.tokens import Tokens
from pagecomb.recipes.ingredients.units import MILLILITRES
from pagecomb.recipes.ingredients.vocabulary import VERSION, listed

Food = tuple[str, ...]

# Spooned in and levelled; brown sugar is packed.
GRAMS_IN_A_CUP = {
    "flour": 125, "wholemeal flour": 120, "coarse flour": 145, "starch": 125, "semolina": 170, "ground almonds": 100,
    "sugar": 200, "brown sugar": 215, "icing sugar": 120, "honey": 340, "cocoa": 85, "chocolate chips": 170,
    "butter": 227, "peanut butter": 255, "rice": 190, "oats": 90, "milk": 245, "oil": 220, "water": 240,
}  # fmt: skip
LIQUIDS = frozenset({"milk", "oil", "water"})


class Pantry:
    def __init__(self, pack: Json) -> None:
        self.cup_millilitres = float(pack.get("cup_ml", MILLILITRES["cup"]))
        self.free_word_order = bool(pack.get("free_word_order"))
        self._names = {name: staple for staple, names in pack.get("staples", {}).items() for name in listed(names)}
        self._staples: dict[Food, str] = {}
        if unknown := set(self._names.values()) - set(GRAMS_IN_A_CUP):
            raise ValueError(f"no density is known for {', '.join(sorted(unknown))}")
        if not self.cup_millilitres > 0:
            raise ValueError("a cup holds nothing")

    def staple(self, food: Food, language: Language) -> str | None:
        if not self._staples:
            for name, staple in self._names.items():
                tokens = Tokens(name, language)
                self._staples[food_of(Line(tokens, None, range(len(tokens))))] = staple
        return self._staples.get(food)


def pantry_of(language: Language) -> Pantry:
    return language.load("ingredients", VERSION, Pantry)


def food_of(line: Line) -> Food:
    """A name's stems, without the words that don't change what to buy: "fresh", "cold"."""
    text, language = line.tokens.text, line.tokens.language
    words = [line.tokens[index] for index in line.name if line.tokens[index].key[:1].isalnum()]
    telling = [token for token in words if token.roles.isdisjoint(("plain", "of"))] or words
    foods, stem = grammar_of(language).foods, stemmer(language)
    stems = []
    for token in telling:
        for word in text[token.start : token.end].partition("(")[0].replace("-", " ").split():
            noun = foods.get(fold(word := word.strip(".'’")))
            stems.append(noun.forms[0] if noun else fold(stem(word)))
    return tuple(sorted(stems) if pantry_of(language).free_word_order else stems)


def staple_of(line: Line) -> str | None:
    """Only a whole name counts: rice, but neither rice vinegar nor cooked rice."""
    if any("cooked" in token.roles for token in line.tokens):
        return None
    return pantry_of(line.tokens.language).staple(food_of(line), line.tokens.language)


def grams_in_a_millilitre(staple: str) -> float:
    return GRAMS_IN_A_CUP[staple] / MILLILITRES["cup"]
