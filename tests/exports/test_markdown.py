"""Obsidian notes, read back with a YAML and a CommonMark parser."""

from dataclasses import replace
from datetime import date, datetime

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pagecomb import Event, export
from tests.exports.specimens import AWKWARD, CONCERT, PIE, URL, awkward_recipe, result


def read(results):
    """The properties, and each block as its tags and its text. Inline markup would show as its token's type."""
    head, body = export(results, "markdown").data.decode().removeprefix("---\n").split("\n---\n", 1)
    blocks, tags = [], []
    for token in MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(body):
        if token.type == "inline":
            text = "".join(child.content if child.type == "text" else f"<{child.type}>" for child in token.children)
            blocks.append((" ".join(tags), text))
        tags = [*tags, token.tag] if token.nesting > 0 else tags[: len(tags) + token.nesting]
    return yaml.safe_load(head), blocks


def test_a_recipe():
    properties, blocks = read(result(PIE))
    assert properties == {
        "title": "Lemon pie",
        "author": "The Orchard Kitchen",
        "source": URL,
        "image": PIE.image,
        "servings": 6,
        "prep_minutes": 20,
        "cook_minutes": 90,
        "total_minutes": 1560,
        "tags": ["recipe"],
    }
    assert blocks[:5] == [
        ("h1", "Lemon pie"),
        ("p", "<image>"),
        ("h2", "Ingredients"),
        ("h3", "Crust"),
        ("ul li p", "[ ] 1 1/2 cups flour"),
    ]
    assert [text for tags, text in blocks if tags == "ol li p"] == [step.text for step in PIE.steps]


def test_an_event_keeps_days_and_times_under_their_own_keys():
    properties, blocks = read(result(replace(CONCERT, start="2027-03-09T18:30+01:00")))
    assert (properties["date"], properties["start"]) == (date(2027, 3, 9), datetime(2027, 3, 9, 18, 30))
    assert ("ul li p", "Doors: 18:00") in blocks
    assert blocks[-2:] == [("p", "Two quartets."), ("p", "One interval.")]
    assert read(result(Event(start="2027-05-28")))[0] == {"date": date(2027, 5, 28), "source": URL, "tags": ["event"]}


def assert_stays_text(text):
    properties, blocks = read(awkward_recipe(text))
    assert (properties["title"], properties["author"]) == (text, text)
    assert [blocks[0], blocks[2], blocks[4]] == [("h1", text), ("ul li p", f"[ ] {text}"), ("ol li p", text)]


@pytest.mark.parametrize("text", [*AWKWARD, "<img src=x onerror=y> &amp; ~~gone~~", "Null", "12:30", "1h30m"])
def test_awkward_text_stays_text(text):
    assert_stays_text(text)


@given(st.text("\\`*_[]()<>#$~^|&;%=:-+!.\"'{} a1", min_size=1, max_size=12).map(str.split).filter(len))
def test_any_marks_stay_text(words):
    assert_stays_text(" ".join(words))


def test_obsidians_own_marks_are_escaped():
    note = export(awkward_recipe("#tag %%hidden%% ==lit== $x$ [[link]] key:: value"), "markdown").data.decode()
    assert r"1. \#tag \%%hidden\%% \==lit\== \$x\$ \[\[link\]\] key\:: value" in note
