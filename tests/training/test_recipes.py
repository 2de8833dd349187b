"""Training the recipe model on a small corpus of our own."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from pagecomb import Models, extract
from pagecomb.nlp.models import BUNDLED, write_model
from pagecomb.page import read_page
from pagecomb.recipes.reading.rows import make_rows
from pagecomb.training.recipes import train
from pagecomb.training.recipes.labels import label_rows
from pagecomb.training.recipes.layouts import Typesetter
from tests.recipes.dishes import PANCAKES, SALAD, SOUP, Dish, texts

FOODS = ["flour", "sugar", "butter", "rice", "carrots", "lentils", "spinach", "cheese", "leeks", "pearl barley"]
VERBS = ["Slice", "Add", "Simmer", "Season", "Stir in", "Fry"]
PAGE = "<nav><a href=/>Home</a></nav><h1>{title}</h1><p>{story}</p>{card}<p>{story}</p><ul>{teasers}</ul>"


def record(dish: Dish) -> dict[str, object]:
    return {"title": dish.title, "ingredients": dish.ingredients, "steps": list(dish.steps)}


def made_up(random: Random) -> Dish:
    foods = random.sample(FOODS, 5)
    parts = tuple((str(random.randint(1, 400)), random.choice(["g", "tbsp", ""]), food) for food in foods)
    steps = tuple(
        f"{random.choice(VERBS)} the {food} and cook for {random.randint(2, 40)} minutes." for food in foods[:3]
    )
    return Dish(f"{foods[0]} with {foods[1]}".capitalize(), parts, steps, SOUP.words)


def write_corpus(folder: Path, sites: int, pages: int = 3) -> Path:
    random = Random(1)
    for number in range(sites * pages):
        dish, site = made_up(random), folder / "recipes" / f"site-{number % sites}.example"
        site.mkdir(parents=True, exist_ok=True)
        (site / f"{number}.html.gz").write_bytes(gzip.compress(dish.page(PAGE).encode()))
        (site / f"{number}.json").write_text(json.dumps({"recipes": [record(dish)]}))
    return folder


def trained(corpus: Path) -> Models:
    write_model(corpus / "models" / "recipes.json", train(corpus, BUNDLED)["recipes"])
    return Models(corpus / "models")


@pytest.mark.parametrize(("sites", "pages"), [(12, 3), (1, 30)])
def test_a_small_corpus_gives_a_model_that_reads_a_new_page(tmp_path: Path, sites: int, pages: int) -> None:
    dish = made_up(Random(99))
    (recipe,) = extract(dish.page(PAGE), models=trained(write_corpus(tmp_path, sites, pages))).recipes
    assert (recipe.title, *texts(recipe)) == (dish.title, dish.ingredients, list(dish.steps))


def test_recipes_without_pages_are_enough(tmp_path: Path) -> None:
    random = Random(1)
    (tmp_path / "recipe-text").mkdir()
    records = [record(made_up(random)) | {"repo": f"book-{number % 6}"} for number in range(90)]
    (tmp_path / "recipe-text" / "en.jsonl").write_text("\n".join(map(json.dumps, records)))
    dish = made_up(random)
    (recipe,) = extract(dish.page("<h1>{title}</h1>{card}"), models=trained(tmp_path)).recipes
    assert texts(recipe) == (dish.ingredients, list(dish.steps))


@pytest.mark.parametrize("pages", [0, 2])
def test_too_few_pages_give_no_model(tmp_path: Path, pages: int) -> None:
    assert train(write_corpus(tmp_path, 1, pages), BUNDLED) == {}


def test_training_gives_the_same_bytes_in_every_process(tmp_path: Path) -> None:
    corpus = write_corpus(tmp_path / "corpus", 8)
    for seed in "12":
        command = [
            sys.executable,
            "-m",
            "pagecomb",
            "train",
            str(corpus),
            "--only",
            "recipes",
            "--out",
            str(tmp_path / seed),
        ]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed, "OMP_NUM_THREADS": seed}, check=True)
    assert (tmp_path / "1" / "recipes.json").read_bytes() == (tmp_path / "2" / "recipes.json").read_bytes()


def test_labels_find_the_card_and_doubt_its_echo() -> None:
    echo = f"<p>{SOUP.steps[0]}</p>" + "<p>{story}</p>" * 20
    rows = make_rows(read_page(SOUP.page("<h1>{title}</h1>" + echo + "{card}")))
    labels = label_rows(rows, [record(SOUP)])
    assert labels is not None
    shown = {kind: [row.text for row in rows if row in own] for kind, own in labels.rows.items()}
    assert shown == {"ingredient": SOUP.ingredients, "step": list(SOUP.steps), "title": [SOUP.title]}
    assert labels.unsure == {rows[1]}
    assert label_rows(rows, [record(SALAD)]) is None


@pytest.mark.parametrize("seed", range(20))
def test_a_typeset_page_shows_its_recipe(seed: int) -> None:
    source = Typesetter(BUNDLED.language("cs"), [PANCAKES.words["story"]], Random(seed)).page([record(PANCAKES)])
    assert label_rows(make_rows(read_page(source)), [record(PANCAKES)]) is not None
