"""A trained event model, and the event words of a language pack, keep their meaning."""

import json
from datetime import date
from pathlib import Path

import pytest

import pagecomb
from pagecomb.nlp.models import ModelError, Models

SAMPLES = Path(__file__).with_name("samples")
MODEL, PACK = (json.loads((SAMPLES / f"{name}-1.json").read_bytes()) for name in ("events", "events-pack"))
MODEL_FILE, PACK_FILE = "events.json", "languages/fi/events.json"
FINNISH = '<html lang="fi"><h1>Kevätkonsertti</h1><p>Peruttu</p><p>Koska: 2027-04-09 19:00</p><p>{}</p>'


def read(folder, name, text, page):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return pagecomb.extract(page, today=date(2027, 1, 1), models=Models(folder)).events


def test_a_saved_model_chooses_as_it_did(tmp_path):
    page = "<h1>Harbour Arts</h1><h2>Sea Songs</h2><p>9 April 2027, 7pm</p><p>Where: Corn Hall</p>"
    (event,) = read(tmp_path, MODEL_FILE, json.dumps(MODEL), page)
    found = (event.name, event.start, event.location.name, event.confidence)
    assert found == ("Sea Songs", "2027-04-09T19:00", "Corn Hall", 0.73)


@pytest.mark.parametrize("where", ["Paikka: Vanha talo", "Soitamme paikassa Vanhassa talossa tänä keväänä klo 19."])
def test_a_saved_pack_reads_as_it_did(tmp_path, where):
    (event,) = read(tmp_path, PACK_FILE, json.dumps(PACK), FINNISH.format(where))
    assert (event.status, event.location.name) == ("cancelled", "Vanha talo")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (MODEL_FILE, json.dumps(MODEL)[:-9], "damaged"),
        (MODEL_FILE, '{"version": 1}', "damaged"),
        (MODEL_FILE, json.dumps(MODEL | {"day": {"below": "far"}}), "damaged"),
        (MODEL_FILE, json.dumps(MODEL | {"day": {"below": float("nan")}}), "damaged"),
        (MODEL_FILE, json.dumps(MODEL | {"version": 2}), "upgrade"),
        (PACK_FILE, json.dumps(PACK | {"where": ["paikka"]}), "damaged"),
        (PACK_FILE, json.dumps(PACK | {"declension": [{"adjectives": "", "nouns": "talo"}]}), "damaged"),
        (PACK_FILE, json.dumps(PACK | {"version": 2}), "upgrade"),
    ],
    ids=range(8),
)
def test_a_damaged_or_newer_file_is_refused_by_name(tmp_path, name, text, words):
    with pytest.raises(ModelError, match=rf"events\.json.*{words}"):
        read(tmp_path, name, text, FINNISH.format(""))
