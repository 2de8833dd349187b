"""The capture, against the two parsers and on what only a live page has."""

import pytest
from bs4 import BeautifulSoup

from pagecomb.nlp.html.nodes import OPAQUE_TAGS
from pagecomb.page import read_page
from tooling.loopback import CAPTURE_SOURCE as SOURCE
from tooling.setup import ROOT

PAGES = {
    **{path.name: path.read_text(encoding="utf-8") for path in sorted((ROOT / "web" / "samples").glob("*.html"))},
    "unclosed": "<TITLE>No line</TITLE><P>One<P>Two<UL><LI>a<LI>b <B>bold</B></UL><DL><DT>When<DD>Today</DL>",
    "table": "<table><tr><th>Flour<td>250 g<tr><th>Milk<td>½&nbsp;l</table>after<br>the<br><br>table",
    "inline": '<p><span>2</span><span>cups</span> <i>wh</i><span style="color:red">ole</span> mi&shy;lk<!-- no --></p>',
    "preformatted": '<pre>a\n  b</pre><div style="white-space:pre-line">c\n<b>d\ne</b></div><p>f\ng</p>',
    "hidden": """<p hidden>a<p style="display: none">b<p style="visibility:hidden">c <b>d</b><p>shown</p>
        <div hidden role="tabpanel"><p>a tab</p><p hidden>e</p></div><details><summary>f</summary>folded</details>""",
    "opaque": "<p>shown</p>" + "".join(f"<div><{tag}>/* no */</{tag}>{tag}</div>" for tag in sorted(OPAQUE_TAGS)),
}


@pytest.fixture
def captured(page, host):
    """The `Page` that a live page's capture gives, after a script has run in it."""

    def capture(html, script=""):
        page.goto(host(html))
        return read_page(
            page.evaluate(f"() => {{{SOURCE}; {script}; return capture(document, {{selection: true}}).capture}}")
        )

    return capture


def lines(page):
    return [line.text for line in page.lines]


@pytest.mark.parametrize("name", PAGES)
def test_both_parsers_and_the_capture_give_the_same_lines(name, page, captured):
    html = PAGES[name]
    expected = lines(read_page(html))
    parsed = f"html => {{{SOURCE}; return capture(new DOMParser().parseFromString(html, 'text/html')).capture}}"
    assert expected
    assert lines(read_page(BeautifulSoup(html, "html.parser"))) == expected
    assert lines(read_page(page.evaluate(parsed, html))) == expected
    assert lines(captured(html)) == expected


def test_style_sheets_decide_what_is_shown(captured):
    html = """<style>.gone { display: none } .back { display: block } .verse { white-space: pre-wrap }</style>
        <p class="gone">a<p class="back" hidden>b<p class="verse">c\nd"""
    assert lines(captured(html)) == ["b", "c", "d"]


def test_boxes_and_fonts_are_kept(captured):
    style = "position: absolute; left: 10px; top: 20px; width: 30px; height: 40px; margin: 0; font: bold 12px serif"
    [line] = captured(f'<p style="{style}; color: red; text-align: center">a').lines
    assert line.element.layout == (10, 20, 30, 40, 12, 700, "rgb(255, 0, 0)", "center")


def test_markup_is_kept_and_form_values_are_not(captured):
    page = captured("""<script type="application/ld+json">{"@type": "Event", "name": "Fair"}</script>
        <form><input name="attributes" type="password" value="secret"></form><img src="data:,bytes" alt="A stall">""")
    assert len(page.items_of(["Event"])) == 1
    assert page.tagged("input")[0].attributes == {"name": "attributes", "type": "password"}
    assert page.tagged("img")[0].attributes == {"alt": "A stall"}


def test_attributes_of_any_name_are_kept_unless_they_are_code_or_bulk(captured):
    long = "x" * 300
    page = captured(f"""<p xml:lang="cs" data-start="2027" onclick="go()" data-state="{long}" title="{long}">a</p>
        <input type="number" value="4"><a href="data:text/calendar,BEGIN">b</a>""")
    assert page.tagged("p")[0].attributes == {"xml:lang": "cs", "data-start": "2027", "title": long}
    assert page.tagged("input")[0].attributes == {"type": "number", "value": "4"}
    assert page.tagged("a")[0].attributes == {}


SHADOW = """<p>before</p><div id="host"><template shadowrootmode="open"><p>first</p><slot name="b"></slot>
    <p id="last">last words</p><slot name="empty"><p>default</p></slot></template>
    <p slot="b">slotted</p><p slot="nowhere">unslotted</p></div><p id="after">after</p>"""


def test_shadow_trees_are_read_as_drawn(captured):
    assert lines(captured(SHADOW)) == ["before", "first", "slotted", "last words", "default", "after"]


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        ("after.firstChild, 1, after.firstChild, 4", ["fte"]),
        ("document.body.firstChild.firstChild, 2, after, 0", ["fore", "first", "slotted", "last words", "default"]),
        ("last.firstChild, 5, last, 1", ["words"]),
        ("host.shadowRoot, 0, last.firstChild, 4", ["first", "slotted", "last"]),
        ("host.children[0], 0, host.children[0], 1", ["slotted"]),
        ("host, 0, host.children[0], 1", ["slotted"]),
    ],
)
def test_a_selection_is_read_alone(ends, expected, captured):
    script = f"const last = host.shadowRoot.getElementById('last'); getSelection().setBaseAndExtent({ends})"
    assert lines(captured(SHADOW, script)) == expected


def test_a_selection_leaves_out_the_markup_around_it(captured):
    html = """<html lang="cs"><base href="/deep/"><script type="application/ld+json">{"@type": "Event"}</script>
        <div itemscope itemtype="https://schema.org/Event"><p id="chosen">a</p><p itemprop="name">b</p></div>"""
    page = captured(html, "getSelection().selectAllChildren(chosen)")
    assert (lines(page), page.items, page.declared_language) == (["a"], [], "cs")
    assert page.link("x").endswith("/deep/x")


def test_deep_nesting_does_not_overflow_the_stack(page):
    build = "const root = document.implementation.createHTMLDocument(); let last = root.body; "
    build += "for (let i = 0; i < 12000; i++) last = last.appendChild(root.createElement('b'))"
    assert page.evaluate(f"() => {{{SOURCE}; {build}; return capture(root).elements.length}}") == 12_003
