from dataclasses import FrozenInstanceError
from datetime import date, datetime

import pytest

from pagecomb import PageError, extract, read_page

TODAY = date(2027, 1, 10)


def test_a_result_is_typed_and_frozen(samples):
    [recipe] = extract((samples / "bramboracka.html").read_bytes()).recipes
    assert (recipe.ingredients[0].quantity, recipe.ingredients[0].unit) == (500, "g")
    with pytest.raises(FrozenInstanceError):
        recipe.title = "Another"


def test_lines_point_into_the_page(samples):
    page = read_page((samples / "repair-cafe.html").read_bytes())
    [event] = extract(page, today=TODAY).events
    assert [page.lines[index].text for index in event.lines["start"]] == ["When: 17 April, 10:30 am – 2 pm"]


def test_today_may_be_a_datetime(samples):
    html = (samples / "repair-cafe.html").read_bytes()
    assert extract(html, today=datetime(2027, 1, 10, 23, 59)) == extract(html, today=TODAY)


def test_a_wrong_argument_is_named():
    with pytest.raises(ValueError, match="not 'recipe'"):
        extract("text", only="recipe")
    with pytest.raises(TypeError, match="not str"):
        extract("text", today="2027-01-10")


SHELL = (
    '<div id="app"></div><noscript>Please turn on JavaScript to use this site.</noscript><script src="a.js"></script>'
)


def test_a_shell_that_waits_for_its_scripts_says_so():
    with pytest.raises(PageError, match="bookmarklet") as refusal:
        extract(SHELL)
    assert refusal.value.code == "script-only"


def test_a_shell_s_markup_is_still_read():
    markup = '<script type="application/ld+json">{"@type": "Event", "name": "Fair", "startDate": "2027-03-09"}</script>'
    assert [event.name for event in extract(SHELL + markup, today=TODAY).events] == ["Fair"]
