import gzip
import json
import subprocess
import sys

import pytest

from examples import classic_recipes

MENU = ["Home", "About us", "Subscribe to our newsletter", "Privacy policy"]
PANCAKES = {
    "ingredients": ["200 g flour", "2 eggs", "300 ml milk", "1 tbsp sugar", "50 g butter"],
    "steps": ["Whisk everything together until it is smooth.", "Heat the pan, then fry until golden and serve."],
}
SCONES = {
    "ingredients": ["350 g flour", "80 g butter", "175 ml milk"],
    "steps": ["Heat the oven and mix everything together.", "Bake until golden, then serve."],
}


def page(*lines):
    return ("<h1>Tea time</h1>" + "".join(f"<p>{line}</p>" for line in [*MENU, *lines, *MENU])).encode()


@pytest.fixture
def run(tmp_path):
    def run(*pages):
        command = [sys.executable, classic_recipes.__file__, ".", *pages]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def test_it_learns_from_a_corpus_and_prints_a_result_for_each_page(run, tmp_path):
    site = tmp_path / "recipes" / "example.org"
    site.mkdir(parents=True)
    (site / "1.json").write_text(json.dumps({"recipes": [PANCAKES]}))
    (site / "1.html.gz").write_bytes(gzip.compress(page(*PANCAKES["ingredients"], *PANCAKES["steps"])))
    far_teaser = ["2 eggs", "100 g sugar", "10 g butter", *MENU * 5]
    (tmp_path / "scones.html").write_bytes(page(*far_teaser, *SCONES["ingredients"], *SCONES["steps"]))
    (tmp_path / "menu.html").write_bytes(page())

    scones, missing, menu = map(json.loads, run("scones.html", "missing.html", "menu.html").stdout.splitlines())

    wanted = {part: [{"text": text} for text in texts] for part, texts in SCONES.items()}
    assert (scones["source"], scones["recipes"]) == ("scones.html", [{"title": "Tea time", **wanted}])
    assert "missing.html" in missing["error"]
    assert (menu["error"], menu["recipes"]) == (None, [])


def test_an_empty_corpus_is_refused(run):
    done = run("page.html")
    assert done.returncode == 2
    assert "cannot learn from" in done.stderr
