"""The classic way to find a recipe, built from the toolkit. It is the baseline in pagecomb's figures.

    python examples/classic_recipes.py CORPUS/train PAGE...

Naive Bayes over stems takes each line for an ingredient, preparation or background. Neighbouring lines of one class
merge into blocks, and the recipe is the best pair of blocks by confidence, size and distance.
"""

import argparse
import json
import math
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from pagecomb import Page, PageError, read_page
from pagecomb.nlp.classifiers.bayes import NaiveBayes
from pagecomb.nlp.numbers import find_numbers
from pagecomb.nlp.stemming import stemmer
from pagecomb.nlp.words import split_words

INGREDIENT, PREPARATION, BACKGROUND = "ingredient", "preparation", "background"
LONGEST_GAP = 1  # lines of another class that a block may pass over
HALVING_DISTANCE = 20  # lines between two blocks at which their pair is worth half
FEWEST_INGREDIENTS = 2


class Line(NamedTuple):
    number: int
    text: str
    label: str
    confidence: float


Block = list[Line]


def terms(text: str, language: str | None) -> list[str]:
    """The stems of a text's words, and one term that stands for every number."""
    return [*map(stemmer(language), split_words(text)), *("#" for _ in find_numbers(text, language, words=False))]


def train(corpus: Path) -> NaiveBayes:
    """Learn from a corpus's labelled recipes. Whatever else their pages say is background."""
    classes: dict[str, list[list[str]]] = {INGREDIENT: [], PREPARATION: [], BACKGROUND: []}
    for path in sorted(corpus.glob("recipes/*/*.json")):
        recipe = json.loads(path.read_bytes())["recipes"][0]
        page = read_page(path.with_suffix(".html.gz").read_bytes())
        classes[INGREDIENT] += [terms(text, page.language) for text in recipe["ingredients"]]
        classes[PREPARATION] += [terms(text, page.language) for text in recipe["steps"]]
        labelled = letters(" ".join(recipe["ingredients"] + recipe["steps"]))
        others = (text for text in dict.fromkeys(page.text.splitlines()) if letters(text) not in labelled)
        classes[BACKGROUND] += [terms(text, page.language) for text in others]
    return NaiveBayes.train(classes)


def letters(text: str) -> str:
    return "".join(split_words(text.lower()))


def classify(page: Page, model: NaiveBayes) -> Iterator[Line]:
    for number, line in enumerate(page.annotations.of_type("line")):
        label, confidence = next(iter(model.scores(terms(line.text, page.language)).items()))
        yield Line(number, line.text, label, confidence)


def blocks(lines: list[Line], label: str) -> list[Block]:
    found: list[Block] = []
    for line in lines:
        if line.label != label:
            continue
        if found and line.number - found[-1][-1].number <= LONGEST_GAP + 1:
            found[-1].append(line)
        else:
            found.append([line])
    return found


def merit(pair: tuple[Block, Block]) -> float:
    ingredients, steps = pair
    confidence = mean(line.confidence for line in ingredients) * mean(line.confidence for line in steps)
    size = math.sqrt(len(ingredients) * sum(len(line.text) for line in steps))
    distance = max(steps[0].number - ingredients[-1].number, ingredients[0].number - steps[-1].number, 0)
    return confidence * size / (1 + distance / HALVING_DISTANCE)


def find_recipes(page: Page, model: NaiveBayes) -> list[dict[str, Any]]:
    """The page's best recipe in pagecomb's result form, or none."""
    lines = list(classify(page, model))
    lists = [block for block in blocks(lines, INGREDIENT) if len(block) >= FEWEST_INGREDIENTS]
    pair = max(product(lists, blocks(lines, PREPARATION)), key=merit, default=None)
    if pair is None:
        return []
    ingredients, steps = ([{"text": line.text} for line in block] for block in pair)
    headline = page.annotations.of_type("element").where(tag="h1").first
    return [{"title": headline and headline.text, "ingredients": ingredients, "steps": steps}]


def result(source: str, model: NaiveBayes) -> dict[str, Any]:
    try:
        page = read_page(Path(source).read_bytes())
    except (OSError, PageError) as error:
        return {"source": source, "language": None, "error": str(error), "recipes": [], "events": []}
    recipes = find_recipes(page, model)
    return {"source": source, "language": page.language, "error": None, "recipes": recipes, "events": []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with labelled pages under recipes/")
    parser.add_argument("pages", nargs="+", metavar="page", help="an HTML file")
    arguments = parser.parse_args()
    try:
        model = train(arguments.corpus)
    except (OSError, ValueError) as error:
        parser.error(f"cannot learn from {arguments.corpus}: {error}")
    for source in arguments.pages:
        print(json.dumps(result(source, model)))


if __name__ == "__main__":
    main()
