import gzip
import json

import pytest

from pagecomb.training.corpus import CorpusError, examples, records, site_fold

PAGE = """<meta property="og:title" content="Soup"><script type="application/ld+json">{"@type": "Recipe", "name": "A"}
</script><div class="card h-recipe" itemscope itemtype="Recipe"><a id="b" itemprop="name" href="/soup">Soup</a></div>"""


@pytest.fixture
def site(tmp_path):
    (site := tmp_path / "recipes" / "example.org").mkdir(parents=True)
    (site / "a.json").write_text(json.dumps({"url": "https://example.org/a"}))
    (site / "a.html.gz").write_bytes(gzip.compress(PAGE.encode()))
    return site


@pytest.mark.parametrize(
    ("condition", "has_markup", "link"),
    [
        ("as-is", True, {"id": "b", "itemprop": "name", "href": "/soup"}),
        ("no-markup", False, {"id": "b", "href": "/soup"}),
        ("bare", False, {"href": "#"}),
    ],
)
def test_a_condition_hides_all_but_the_text(tmp_path, site, condition, has_markup, link):
    [example] = examples(tmp_path, "recipes")
    page = example.page(condition)
    assert (example.name, page.text, page.tagged("a")[0].attributes) == ("example.org/a", "Soup", link)
    assert bool(page.items) == bool(page.meta) == has_markup


@pytest.mark.parametrize(("label", "words"), [("{", "not JSON"), ("[]", "not a label"), ('{"version": 2}', "upgrade")])
def test_a_bad_label_is_refused_by_name(tmp_path, site, label, words):
    (site / "a.json").write_text(label)
    with pytest.raises(CorpusError, match=rf"a\.json.*{words}"):
        examples(tmp_path, "recipes")


def test_a_missing_page_is_refused_by_name(tmp_path, site):
    (site / "a.html.gz").unlink()
    with pytest.raises(CorpusError, match=r"a\.json"):
        examples(tmp_path, "recipes")[0].page()


def test_a_bad_record_is_refused_by_its_line(tmp_path):
    (tmp_path / "recipe-text").mkdir()
    (tmp_path / "recipe-text" / "cs.jsonl").write_text('{"title": "A"}\n\n{')
    with pytest.raises(CorpusError, match=r"cs\.jsonl, line 3"):
        list(records(tmp_path, "recipe-text"))


def test_sites_spread_over_all_folds():
    assert {site_fold(f"site-{number}.example", 5) for number in range(50)} == set(range(5))
