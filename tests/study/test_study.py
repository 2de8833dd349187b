"""The study, on styled pages of our own that a real harvest rendered, and on plain ones."""

import gzip
import json
import random
import re
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

from pagecomb.cli.main import main
from pagecomb.page import read_page
from pagecomb.study import comparison
from pagecomb.study.comparison import AT_RANDOM, BY_SITE, balanced, compare
from pagecomb.study.features import LAYOUT
from pagecomb.study.fields import locate
from pagecomb.study.table import build_table
from tests.harvest import pages

COLUMNS = Path(__file__).parents[1] / "formats" / "samples" / "elements-1.json"
STYLE = """<style>
    body { margin: 0; font-size: 16px } nav { height: 100px }
    h1 { margin: 0; font-size: 40px; font-weight: 700; color: rgb(200, 10, 20); text-align: center }
    .where { margin-left: 700px; width: 300px } footer p:last-child { font-size: 0 }
</style>"""


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    records = [
        pages.warc_record(f"http://site{n}.example/", pages.page(pages.event_body(item), item, head=STYLE))
        for n, item in enumerate(map(pages.event, range(7)))
    ]
    (folder / "crawl.warc.gz").write_bytes(b"".join([*records, pages.warc_record("http://a.example/", "<p>Hello")]))
    corpus = str(folder / "<i>corpus")
    options = ["--render", "--timeout", "240", "--workers", "0"]
    assert main(["harvest", str(folder / "crawl.warc.gz"), "--out", corpus, *options]) == 0
    assert main(["study", corpus, "--out", str(folder)]) == 0
    return folder


def write_corpus(folder, sites, pages_each=1, change=lambda html, _: html):
    for number in range(sites * pages_each):
        item, path = pages.recipe(number), folder / "recipes" / f"site{number % sites}.example" / f"{number}.json"
        recipe = {"title": item["name"], "ingredients": item["recipeIngredient"], "steps": item["recipeInstructions"]}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"kind": "recipe", "recipes": [recipe]}))
        path.with_suffix(".html.gz").write_bytes(gzip.compress(change(pages.recipe_page(number), number).encode()))
    return folder


def test_the_table_has_each_field_and_as_many_negatives(studied):
    rows = pd.read_parquet(studied / "elements.parquet")
    assert rows["field"].value_counts().to_dict() == {
        "other": 28,
        "name": 7,
        "date": 7,
        "location": 7,
        "description": 7,
    }
    assert set(rows.loc[rows["field"] == "other", "text"]) == {
        "Home",
        "About us",
        "Archive",
        "Contact",
        "Thanks for reading.",
    }
    date = rows[(rows["field"] == "date") & (rows["site"] == "site0.example")].iloc[0]
    assert date[["text", "length", "tag", "depth", "siblings", "children"]].tolist() == [
        "1 March 2027, 18:30",
        19,
        "p",
        3,
        3,
        0,
    ]
    assert date[["digits", "capitals", "punctuation"]].tolist() == pytest.approx([9 / 19, 1 / 19, 2 / 19])


def test_rendered_pages_give_position_size_font_colour_and_alignment(studied):
    first = pd.read_parquet(studied / "elements.parquet").groupby("field").first()
    shown = ["x", "width", "font_size", "font_weight", "red", "green", "blue", "centred", "align"]
    assert first.loc["name", shown].tolist() == [0, 1280, 40, 700, 200, 10, 20, 1, "center"]
    assert first.loc["location", ["x", "width", "centred"]].tolist() == [700, 300, 0]
    assert 100 <= first.loc["name", "y"] < first.loc["date", "y"] < first.loc["location", "y"]


def test_the_table_keeps_its_version_and_columns(studied):
    schema = pq.read_schema(studied / "elements.parquet")
    kinds = {field.name: "text" if "string" in str(field.type) else "number" for field in schema}
    assert schema.metadata[b"version"] == b"1"
    assert json.loads(COLUMNS.read_text()).items() <= kinds.items()


def test_the_report_is_one_file_with_every_plot(studied):
    html = (studied / "report.html").read_text(encoding="utf-8")
    report = read_page(html)
    assert all(address.startswith("data:image/png") for address in re.findall(r'(?:src|href)="([^"]*)', html))
    plots = " ".join(image.get("alt") for image in report.tagged("img"))
    for subject in (
        "Harvest: pages",
        "Box plots",
        "rendered pages",
        "PCA and t-SNE",
        "important",
        "by site and at random",
    ):
        assert subject in plots
    for model in ("Logistic regression", "SVM", "Random forest", "Extra trees", "Boosted trees", "Flattered by"):
        assert model in report.text
    assert report.lines[0].text == "A study of <i>corpus"


def test_big_sites_are_capped_and_outliers_trimmed(tmp_path):
    def with_outlier(html, number):
        return html.replace("<h1>", "<h1>" + "<i></i>" * 5000) if number == 0 else html

    table = build_table([write_corpus(tmp_path, 10, 4, with_outlier)], ["recipes"], 3)
    assert table.pages == {"kept": 30, "over the site's cap": 10}
    assert table.rows["children"].max() < 5000
    assert table.rows[list(LAYOUT)].isna().all(axis=None)


def test_a_value_is_located_beside_the_rest_and_its_copies_are_no_negatives():
    page = read_page("<h1>Spring fair</h1><p>Menu<p>Login<p>Spring fair<p>Stalls, music and games for all<p>Bye")
    values = [("name", "Spring fair"), ("description", "Stalls, music and games for all"), ("location", "Old Mill")]
    chosen, missing, mentioning = locate(page, values)
    assert ([line.index for line in chosen["name"]], missing, mentioning) == ([3], 1, {0, 3, 4})


def test_folds_that_ignore_sites_flatter_a_model_that_only_remembers_them(tmp_path, monkeypatch):
    monkeypatch.setattr(comparison, "MODELS", {"random forest": comparison.MODELS["random forest"]})
    row = build_table([write_corpus(tmp_path, 1)], ["recipes"], 1).rows.iloc[0].to_dict()
    fields = random.Random(0).sample(["title", "other"] * 15, 30)
    rows = pd.DataFrame(
        row | {"site": str(site), "page": f"{site}/{number}", "depth": site, "field": field}
        for site, field in enumerate(fields)
        for number in range(8)
    )
    assert balanced(rows.iloc[:-20], "title").mean() == 0.5
    f1 = compare(rows, ("title",)).scores.set_index("split")["f1"]
    assert f1[AT_RANDOM] > 0.95 > 0.75 > f1[BY_SITE]


def test_too_few_sites_still_give_a_report(tmp_path):
    corpora = [write_corpus(tmp_path / "one", 1), write_corpus(tmp_path / "two", 2)]
    assert main(["study", *map(str, corpora), "--out", str(tmp_path)]) == 0
    assert "at least 5 sites" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("corpus", "label", "message"),
    [(".", None, "did you mean"), ("train", "{", "0.json is not JSON"), ("train", "{}", "0.json is not a label")],
)
def test_a_bad_corpus_is_named(tmp_path, capsys, corpus, label, message):
    write_corpus(tmp_path / "train", 1)
    if label:
        next(tmp_path.rglob("0.json")).write_text(label)
    assert main(["study", str(tmp_path / corpus), "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
