import pytest
from bs4 import BeautifulSoup

from pagecomb.nlp import html
from pagecomb.nlp.html import HtmlDocument, TooLargeError, limits

LINES = {
    "blocks": ("<h1>Soup</h1><p>Hot <b>and</b> thick</p>", ["Soup", "Hot and thick"]),
    "breaks": ("<p>1 egg<br>2 leeks<br><br></p>", ["1 egg", "2 leeks"]),
    "cells": ("<table><tr><td>200 g<td>flour<tr><td>1<td>egg</table>", ["200 g", "flour", "1", "egg"]),
    "unclosed": ("<UL><LI>one<LI>two</UL><P>three<P>four", ["one", "two", "three", "four"]),
    "spaces": ("<p>  a\n\tb&nbsp;c&#8239;d </p>", ["a b c d"]),
    "unseen characters": ("<p>po&shy;lév\u200bka \ue901\x1b</p>", ["polévka"]),
    "decomposed accents": ("<p>lz\u030ci\u0301ce</p>", ["lžíce"]),
    "preformatted": ("<pre>1 egg\n2 leeks</pre>", ["1 egg", "2 leeks"]),
    "styled newlines": ('<p style="white-space: pre-line">a\nb</p>', ["a", "b"]),
    "fields side by side": ("<li><span>2</span><span>cups</span><span>rice</span></li>", ["2 cups rice"]),
    "a word in pieces": (
        '<p><b>B</b>utter <span style="a:b">mel</span><span style="a:c">ts</span></p>',
        ["Butter melts"],
    ),
    "a time in pieces": ("<p><span>19:</span><span>30</span></p>", ["19:30"]),
    "a raised fraction": ("<p>1<sup>1</sup>/<sub>2</sub> cups, 2<sup>nd</sup></p>", ["1 1/2 cups, 2nd"]),
    "opaque": ("<style>p{}</style><p>a<script>b</script><select><option>c</select><svg><text>d</text></svg>", ["a"]),
    "comments": ("<p>a<!-- <script> -->b</p>", ["ab"]),
    "hidden": ('<p>shown text<span hidden>a</span></p><p style="display: none">b</p>', ["shown text"]),
    "a closed tab": ('<p>shown text</p><div role="tabpanel" hidden>tab</div>', ["shown text", "tab"]),
    "content awaiting scripts": ("<p>…</p><div hidden><p>The whole article</p></div>", ["…", "The whole article"]),
    "a large hidden dialog": ('<p>a</p><div class="cookie-box" hidden><p>We use cookies</p></div>', ["a"]),
    "xhtml": ('<head><title/><script src="a.js"/></head><body><iframe src="b"/><p>a<br/>b</p></body>', ["a", "b"]),
    "unclosed in noscript": ("<body><noscript><iframe></noscript><p>a</p>", ["a"]),
}


@pytest.fixture(params=["selectolax", "beautifulsoup4"])
def parser(request, monkeypatch):
    if request.param == "beautifulsoup4":
        monkeypatch.setattr(html, "find_spec", lambda name: None)


@pytest.mark.parametrize(("source", "lines"), LINES.values(), ids=LINES)
def test_both_parsers_give_the_lines_that_a_reader_sees(parser, source, lines):
    assert [line.text for line in HtmlDocument(source).lines] == lines


def test_a_soup_is_read_and_left_as_it_was():
    soup = BeautifulSoup('<p class="a b">one</p><div hidden>the longer part</div>', "html.parser")
    before = str(soup)
    document = HtmlDocument(soup)
    assert (document.text, document.tagged("p")[0].get("class")) == ("one\nthe longer part", "a b")
    assert str(soup) == before


def test_elements_and_runs_know_their_spans(parser):
    document = HtmlDocument("<h1>Soup</h1><ul><li>2 <a>red onions</a>, sliced</li><li><i></i>salt</li></ul>")
    assert document.text_of(document.tagged("a")[0]) == "red onions"
    assert document.text_of(document.tagged("i")[0]) == ""
    assert [line.index for line in document.lines_of(document.tagged("ul")[0])] == [1, 2]
    line = document.line_at(document.text.index("onions"))
    assert [(document.text[run.start : run.end], run.element.tag) for run in line.runs] == [
        ("2", "li"),
        ("red onions", "a"),
        (", sliced", "li"),
    ]


def test_elements_are_annotations():
    elements = HtmlDocument('<p>See <a href="/x" download>this</a></p>').annotations.of_type("element")
    link = elements.where(tag="a").first
    assert (link.text, link.features["attributes"]) == ("this", {"href": "/x", "download": ""})


def test_nesting_deeper_than_python_recurses_is_read(parser):
    assert HtmlDocument("<div>" * (limits.MAX_DEPTH - 10) + "deep").text == "deep"


@pytest.mark.parametrize("depth", [limits.MAX_DEPTH + 10, 30_000])
def test_nesting_past_the_limit_is_refused(parser, depth):
    with pytest.raises(TooLargeError, match="nested more than 2,000 deep"):
        HtmlDocument("<div>" * depth + "deep" + "</div>" * depth)


def test_tags_left_open_inside_closed_ones_are_not_taken_for_nesting():
    assert len(HtmlDocument("<div><span><span>a</div>" * 11_000).lines) == 11_000
