import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagecomb import export
from tests.exports.specimens import AWKWARD, CONCERT, PIE, awkward_recipe, result


def table(results):
    return io.StringIO(export(results, "csv").data.decode("utf-8-sig"), newline="")


def test_a_row_for_each_recipe_and_event():
    pie, concert = csv.DictReader(table(result(PIE, CONCERT)))
    assert (pie["type"], pie["name"], pie["servings"], pie["start"]) == ("recipe", "Lemon pie", "6", "")
    assert pie["ingredients"].split("\n")[:2] == ["Crust:", "1 1/2 cups flour"]
    assert (concert["type"], concert["start"], concert["venue"]) == ("event", CONCERT.start, "Town Hall")
    assert concert["description"] == CONCERT.description


def test_a_byte_order_mark_tells_excel_the_charset():
    assert export(result(PIE), "csv").data.startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("text", [*AWKWARD, "https://example.org/@50.1,-14.4"])
def test_awkward_text_reads_back(text):
    (row,) = csv.DictReader(table(awkward_recipe(text)))
    assert {row["name"], row["ingredients"], row["steps"]} == {f"'{text}" if text[0] in "=-@" else text}


@pytest.mark.parametrize("delimiter", ",;\t")
@given(text=st.text('=+-@＝"\t\r\n;, a', max_size=10))
def test_no_cell_is_a_formula_whatever_the_spreadsheets_separator(delimiter, text):
    rows = csv.reader(table([awkward_recipe(text), result(replace(CONCERT, description=text))]), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
