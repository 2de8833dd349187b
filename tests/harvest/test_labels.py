from collections import Counter

import pytest

from pagecomb.harvest.errors import Dropped
from pagecomb.harvest.labels import label_page
from pagecomb.page import read_page
from tests.harvest import pages

RECIPE, EVENT = pages.recipe(1), pages.event(1)
RECIPE_BODY, EVENT_BODY = pages.recipe_body(RECIPE), pages.event_body(EVENT)


def labelled(body, *items, **options):
    counts = Counter()
    return label_page(read_page(pages.page(body, *items, **options)), counts), +counts


def as_teaser(item):
    return pages.event_body(item).replace("h1>", "h3>")


def test_a_recipe_gets_the_label_of_a_corpus():
    label, counts = labelled(RECIPE_BODY, RECIPE)
    recipe = {"title": RECIPE["name"], "ingredients": RECIPE["recipeIngredient"], "steps": RECIPE["recipeInstructions"]}
    facts = {"lang": "en", "kind": "recipe", "labels": "site-markup", "shown": True, "marked": True}
    assert (label, counts) == (facts | {"recipes": [recipe]}, {"kept": 9})


def test_an_event_does_too():
    label, counts = labelled(EVENT_BODY.replace("18:30", "18:30–21:00"), EVENT | {"endDate": "2027-03-02T21:00+01:00"})
    assert (label["kind"], counts) == ("event", {"kept": 4})
    assert label["events"] == [{
        "name": EVENT["name"], "start": "2027-03-02T18:30", "year_shown": True, "end": "2027-03-02T21:00",
        "location": EVENT["location"]["name"], "description": EVENT["description"],
    }]  # fmt: skip


@pytest.mark.parametrize(
    ("stated", "shown"),
    [
        ("0.5 cup crème fraîche", "½ cup <b>CREME</b> fraiche"),
        ("1 pound(s) smoked ham", "1 pound smoked ham"),
        ("1 tsp sea salt", "1 tsp (5 ml) sea salt"),
        ("2 bay leaves", "<div>2</div><div>bay</div><div>leaves</div>"),
        ("醤油 大さじ1", "<span>醤油</span><span>大さじ1</span>"),
    ],
)
def test_a_value_is_found_however_it_is_set(stated, shown):
    item = RECIPE | {"recipeIngredient": [stated]}
    label, _ = labelled(pages.recipe_body(item).replace(stated, shown), item)
    assert label["recipes"][0]["ingredients"] == [stated]


@pytest.mark.parametrize(
    ("replacement", "reason"),
    [
        ("<li>", "not shown"),
        ("<li hidden>{}", "invisible element"),
        ("<li style='display: none'><b>{}</b>", "invisible element"),
        ("<li style='font-size:0'>{}", "zero-size element"),
        ("<li style='height:0;overflow:hidden'><b>{}</b>", "zero-size element"),
    ],
)
def test_a_value_that_no_reader_sees_is_dropped_and_counted(replacement, reason):
    item = RECIPE | {"recipeIngredient": [*RECIPE["recipeIngredient"], "1 pinch saffron"]}
    body = pages.recipe_body(item).replace("<li>1 pinch saffron", replacement.format("1 pinch saffron"))
    label, counts = labelled(body, item)
    assert (label["recipes"][0]["ingredients"], counts) == (RECIPE["recipeIngredient"], {"kept": 9, reason: 1})


@pytest.mark.parametrize(
    ("body", "items", "kept", "duplicates"),
    [
        (RECIPE_BODY, [RECIPE, RECIPE | {"name": "The same pot"}], 9, 9),
        (EVENT_BODY, [EVENT | {"startDate": "2027-03-02"}, EVENT], 4, 2),
    ],
    ids=["recipe", "event"],
)
def test_an_item_stated_twice_is_labelled_once(body, items, kept, duplicates):
    label, counts = labelled(body, *items)
    assert len(label.get("recipes") or label["events"]) == 1
    assert counts == {"kept": kept, "duplicate": duplicates}


@pytest.mark.parametrize(
    ("shown", "start", "year_shown"),
    [
        ("2 March, 6.30pm", "2027-03-02T18:30", False),
        ("02/03/2027 at 18:30", "2027-03-02T18:30", True),
        ("2 March 2027", "2027-03-02", True),
    ],
)
def test_a_start_keeps_only_what_is_shown(shown, start, year_shown):
    (event,) = labelled(EVENT_BODY.replace("2 March 2027, 18:30", shown), EVENT)[0]["events"]
    assert (event["start"], event["year_shown"]) == (start, year_shown)


def test_a_language_without_a_pack_is_labelled_by_its_numbers():
    item = {"@type": "Event", "name": "Kevään suuri konsertti", "startDate": "2027-03-02"}
    body = f"<h1>{item['name']}</h1><p>2. maaliskuuta 2027</p>"
    body += (
        "<p>Tervetuloa kuuntelemaan musiikkia kanssamme, sillä ilta on täynnä yllätyksiä ja vanhoja lauluja.</p>" * 5
    )
    label, _ = labelled(body, item, language="fi")
    assert (label["lang"], label["events"][0]["start"]) == ("fi", "2027-03-02")


def test_several_events_make_a_listing_of_those_shown():
    items = [pages.event(number) for number in range(4)]
    label, _ = labelled("<h1>Programme</h1>" + "".join(map(as_teaser, items[:3])), *items)
    assert (label["kind"], [event["name"] for event in label["events"]]) == (
        "event-list",
        [i["name"] for i in items[:3]],
    )


def test_teasers_beside_the_headline_event_make_none():
    teaser = pages.event(2)
    label, counts = labelled(EVENT_BODY + as_teaser(teaser), teaser, EVENT)
    assert (label["kind"], label["events"][0]["name"]) == ("event", EVENT["name"])
    assert counts == {"kept": 4, "another event's teaser": 2}


@pytest.mark.parametrize(
    ("body", "items", "reason"),
    [
        (RECIPE_BODY, [], "no markup"),
        (RECIPE_BODY, [RECIPE | {"recipeInstructions": []}], "incomplete markup"),
        (EVENT_BODY, [EVENT | {"startDate": "soon"}], "incomplete markup"),
        (EVENT_BODY, [EVENT | {"startDate": "2 March"}], "incomplete markup"),
        (f"<h1>{RECIPE['name']}</h1><p>Subscribe to read on.</p>", [RECIPE], "markup not shown"),
        (EVENT_BODY, [EVENT | {"name": "Another evening"}], "markup not shown"),
        (EVENT_BODY, [EVENT | {"startDate": "2027-03-09T18:30"}], "markup not shown"),
        (EVENT_BODY, [EVENT | {"startDate": "2027-03-02T17:30Z"}], "markup not shown"),
    ],
    ids=["plain", "no steps", "no date", "no year", "paywall", "other name", "other day", "other time"],
)
def test_a_page_that_would_teach_wrongly_is_dropped(body, items, reason):
    counts = Counter()
    with pytest.raises(Dropped, match=reason):
        label_page(read_page(pages.page(body, *items)), counts)
    assert not counts["kept"]
