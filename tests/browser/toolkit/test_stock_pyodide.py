import json
import socket
from datetime import date

import pytest

import pagecomb

CORS = {"Access-Control-Allow-Origin": "*"}

# Python waits for an answer by being suspended or, in a worker, by blocking.
every_way_to_wait = pytest.mark.parametrize(
    "way",
    [{"place": "page"}, {"place": "worker"}, {"place": "worker", "method": "runPython"}],
    ids=["page", "worker", "blocking worker"],
)

FETCH = """
from pagecomb.nlp.http import HttpError, fetch
try:
    response = fetch(url, **limits)
    result = [response.url, response.charset, response.body.decode()]
except HttpError as error:
    result = str(error)
"""


def test_micropip_installed_the_wheel_without_native_code(python):
    platform, home, installed = python("""
        import sys, micropip, pagecomb
        result = sys.platform, pagecomb.__file__, list(micropip.list())
    """)
    assert (platform, "site-packages" in home) == ("emscripten", True)
    assert "pagecomb" in installed
    assert "selectolax" not in installed


@pytest.mark.parametrize(("name", "kind"), [("bramboracka", "recipes"), ("repair-cafe", "events")])
def test_extract_gives_what_it_gives_under_cpython(python, samples, name, kind):
    html = (samples / f"{name}.html").read_bytes()
    found = python(
        """
        import datetime, pagecomb
        result = pagecomb.extract(html, today=datetime.date(2027, 1, 1)).to_dict()
        """,
        html=html,
    )
    assert found[kind]
    assert found == json.loads(json.dumps(pagecomb.extract(html, today=date(2027, 1, 1)).to_dict()))


def test_the_toolkit_annotates(python):
    assert python("""
        from datetime import date
        from pagecomb.nlp.dates import annotate_dates
        from pagecomb.nlp.gazetteer import Gazetteer
        from pagecomb.nlp.html import HtmlDocument
        from pagecomb.nlp.language import annotate_language
        from pagecomb.nlp.sentences import annotate_sentences
        from pagecomb.nlp.stemming import stemmer

        page = HtmlDocument("<p>Přijďte 9. března do <b>městské knihovny</b>. Těšíme se, že vás uvidíme.")
        annotate_language(page)
        annotate_sentences(page)
        annotate_dates(page, today=date(2027, 1, 1))
        Gazetteer(["městská knihovna"], key=stemmer("cs")).annotate(page, "place")
        found = page.annotations.of_type
        result = page.language, len(found("sentence")), found("date")[0].features["value"], found("place").texts
    """) == ["cs", 2, "2027-03-09", ["městské knihovny"]]


def test_the_toolkit_trains_saves_and_loads(python):
    assert python("""
        from pathlib import Path
        from pagecomb.nlp.classifiers.adaboost import AdaBoost
        from pagecomb.nlp.classifiers.bayes import NaiveBayes
        from pagecomb.nlp.classifiers.ngrams import NgramClassifier
        from pagecomb.nlp.hunspell import HunspellStemmer

        Path("plural.aff").write_text("SFX S Y 1\\nSFX S 0 s .")
        result = [HunspellStemmer.from_files("plural.aff").stem("cats")]
        for kind in (AdaBoost, NaiveBayes, NgramClassifier):
            kind.train({"pet": ["cat and dog"], "tool": ["hammer or saw"]}).save("model.json")
            result.append(kind.load("model.json").classify("cat and dog"))
    """) == ["cat", "pet", "pet", "pet"]


@every_way_to_wait
def test_sparql_by_get_by_post_and_refused(python, oxigraph, way):
    short, long, refusal = python(
        """
        from pagecomb.nlp.sparql import Literal, SparqlError, dbpedia

        client = dbpedia("cs", endpoint=endpoint)
        query = "SELECT ?people { VALUES ?name { $names } [] rdfs:label ?name ; dbo:populationTotal ?people }"
        names = [Literal("Plzeň", "cs"), *map(str, range(1000))]
        result = [client.select(query, names=names[:1]), client.select(query, names=names)]
        try:
            client.select("SELECT nonsense")
        except SparqlError as error:
            result.append(str(error))
        """,
        endpoint=oxigraph,
        **way,
    )
    assert short == long == [{"people": 185_000}]
    assert "status 400" in refusal


@every_way_to_wait
def test_fetch_keeps_to_its_size_limit_and_names_cors(python, host, way):
    url = host("čaj", CORS)
    assert python(FETCH, url=url, limits={"max_bytes": 4}, **way) == [url, "utf-8", "čaj"]
    assert "larger than 3 bytes" in python(FETCH, url=url, limits={"max_bytes": 3}, **way)
    assert "CORS" in python(FETCH, url=host("closed"), limits={}, **way)


@every_way_to_wait
def test_fetch_keeps_to_its_time_limit(python, way):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        assert "no complete answer in 0.2 seconds" in python(FETCH, url=url, limits={"timeout": 0.2}, **way)


def test_a_page_that_cannot_wait_is_told_what_to_do(python, host):
    assert "run it in a worker" in python(FETCH, url=host("čaj", CORS), limits={}, method="runPython")
