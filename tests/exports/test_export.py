"""What all formats share: errors, file names, cleaning, and the same bytes for the same results."""

import gzip
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagecomb import Event, ExportError, Ingredient, ModelError, Models, Recipe, Result, export
from pagecomb.exports import FORMATS
from tests.exports.specimens import CONCERT, PIE, members, recipe, result

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


def all_text(file):
    parts = [file.data] if file.is_text else members(file).values()
    return b"".join(gzip.decompress(part) if part[:2] == b"\x1f\x8b" else part for part in parts).decode()


@pytest.mark.parametrize(
    ("format", "one", "several"),
    [
        ("jsonld", "Lemon pie.json", "recipes.zip"),
        ("nextcloud", "Lemon pie.zip", "recipes.zip"),
        ("paprika", "Lemon pie.paprikarecipes", "recipes.paprikarecipes"),
        ("cooklang", "Lemon pie.cook", "recipes.zip"),
        ("markdown", "Lemon pie.md", "recipes.zip"),
        ("csv", "Lemon pie.csv", "recipes.csv"),
    ],
)
def test_file_names(format, one, several):
    assert export(result(PIE), format).name == one
    assert export([result(PIE), result(PIE)], format).name == several


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../etc/pie", "etc pie.md"),
        ('Pie: "best" #1 [new] a|b ^c 5%%', "Pie best 1 new a b c 5.md"),
        ("CON", "_CON.md"),
        (".hidden.", "hidden.md"),
        ("ž" * 200, "ž" * 45 + ".md"),
        ("pie\u202egpj", "piegpj.md"),
        ("???", "recipe.md"),
        (None, "recipe.md"),
    ],
)
def test_a_title_makes_a_safe_file_name(title, name):
    assert export(result(recipe(title=title)), "markdown").name == name


def test_namesakes_get_a_file_each_whatever_their_case():
    pies = [recipe(title=title) for title in ("Pie", "PIE", "Pie (2)", "Pie")]
    assert len({name.lower() for name in members(export(result(*pies), "markdown"))}) == 4


@pytest.mark.parametrize(
    ("results", "format", "options", "message"),
    [
        (result(PIE), "pdf", {}, "no export format 'pdf'"),
        (result(PIE), "ics", {}, "only recipes were found; choose jsonld"),
        (result(CONCERT), "paprika", {}, "only events were found"),
        (Result(), "csv", {}, "nothing to export"),
        (result(CONCERT), "ics", {"reminder_minutes": -5}, "whole number of minutes"),
        (result(Event(name="Fair", start="soon")), "ics", {}, "'Fair' has 'soon' for a date"),
        (result(Event(start="9999-12-31")), "ics", {}, "outside the years"),
    ],
)
def test_an_export_that_cannot_be_made_says_why(results, format, options, message):
    with pytest.raises(ExportError, match=message):
        export(results, format, **options)


@pytest.mark.parametrize("format", FORMATS)
def test_the_same_results_give_the_same_bytes(format):
    assert export(result(PIE, CONCERT), format) == export(result(PIE, CONCERT), format)


@pytest.mark.parametrize("format", FORMATS)
def test_control_characters_and_other_links_than_the_webs_are_left_out(format):
    dirty = "a\x00\x1b\ud800b\r\nc"
    items = (recipe([dirty], title=dirty, image="javascript:x()"), replace(CONCERT, name=dirty, url="file:///x"))
    text = all_text(export(result(*items, url="data:text/html,x"), format))
    assert "ab c" in text
    assert not any(unwanted in text for unwanted in ("\x00", "\x1b", "javascript:", "file:", "data:"))


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_unknown_is_not_written(format):
    text = all_text(export(result(Recipe(), Event(start="2027-03-09"), language=None, url=None), format))
    assert text
    assert "None" not in text
    assert "null" not in text


@pytest.mark.parametrize("format", FORMATS)
@given(text=st.text(max_size=30))
def test_any_text_can_be_exported(format, text):
    items = (recipe([text, Ingredient(text=text, group=text)], [text], title=text), replace(CONCERT, name=text))
    assert all_text(export(result(*items), format))


@pytest.mark.parametrize("language", Models().languages)
def test_each_pack_has_its_own_headings(language):
    english = export(result(PIE), "markdown").data
    assert (export(result(PIE, language=language), "markdown").data == english) == (language == "en")


def models_with(tmp_path, text):
    (tmp_path / "languages" / "sv").mkdir(parents=True)
    (tmp_path / "languages" / "sv" / "exports.json").write_text(text, encoding="utf-8")
    return Models(tmp_path)


def test_a_saved_pack_of_format_1_is_read_and_english_fills_its_gaps(tmp_path):
    models = models_with(tmp_path, (SAMPLES / "exports-pack-1.json").read_text(encoding="utf-8"))
    note = export(result(PIE, language="sv"), "markdown", models=models).data.decode()
    assert "## Ingredienser\n" in note
    assert "## Method\n" in note


@pytest.mark.parametrize(("text", "message"), [('{"version": 2}', "newer"), ('{"version": 1, "steps": 1}', "damaged")])
def test_a_newer_or_damaged_pack_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(ModelError, match=rf"exports\.json.*{message}"):
        export(result(PIE, language="sv"), "markdown", models=models_with(tmp_path, text))
