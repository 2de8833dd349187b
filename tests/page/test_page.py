import pickle

import pytest

from pagecomb import PageError, read_page
from pagecomb.page.links import web_link


def test_plain_text_keeps_its_lines_and_angle_brackets():
    page = read_page("# Broth\r\n\r\n1 leek\r\nkeep < 5 °C <if you can>\r\n")
    assert [(line.element.tag, line.text) for line in page.lines] == [
        ("h1", "Broth"),
        ("p", "1 leek"),
        ("p", "keep < 5 °C <if you can>"),
    ]


def test_a_capture_gives_lines_boxes_and_the_address():
    nodes = [
        [-1, "html", {"lang": "en-GB"}],
        [0, "p", {}, [1, 2, 30, 4, 16, 400, "rgb(0, 0, 0)", "left"]],
        [1, "a"],
        [0, "div", {"hidden": ""}],
        [2, "a live page knows what it hides"],
    ]
    page = read_page({"version": 1, "url": "https://example.org/a", "nodes": nodes})
    assert (page.text, page.url, page.declared_language) == ("a", "https://example.org/a", "en-GB")
    assert page.lines[0].element.layout.width == 30


@pytest.mark.parametrize(
    "nodes",
    [None, [], [[0, "text"]], [[-1, "html", {}], [1, "p", {}]], [[-1, "html", {"a": 1}]], [[-1, "html", {}], "p"]],
)
def test_a_malformed_capture_is_refused(nodes):
    with pytest.raises(PageError, match="capture is malformed"):
        read_page({"version": 1, "nodes": nodes})


def test_a_newer_capture_is_refused():
    with pytest.raises(PageError, match="format 2, newer than 1"):
        read_page({"version": 2, "nodes": []})


def test_the_text_outranks_the_declared_language():
    page = read_page(
        '<html lang="en"><p>Brambory oloupeme, nakrájíme na kostičky a vaříme v osolené vodě, dokud nezměknou.</p>'
        "<p>Potom je slijeme, přidáme máslo a teplé mléko a všechno důkladně rozšťoucháme.</p>"
    )
    assert (page.language, page.declared_language) == ("cs", "en")


@pytest.mark.parametrize(
    ("head", "base_url", "link"),
    [
        ("", None, None),
        ("", "https://example.org/a/b", "https://example.org/a/c"),
        ('<base href="/x/">', "https://example.org/a/b", "https://example.org/x/c"),
        ('<link rel="canonical" href="https://example.org/y/">', None, "https://example.org/y/c"),
        ("<!-- saved from url=(0022)https://example.org/z/ -->", None, "https://example.org/z/c"),
    ],
)
def test_links_resolve_against_the_best_known_address(head, base_url, link):
    assert read_page(f"{head}<p>text</p>", base_url=base_url).link("c") == link


@pytest.mark.parametrize("href", ["javascript:a()", " java\nscript:a()", "data:,a", "file:///a", "http://[", "http:"])
def test_only_web_links_are_kept(href):
    assert web_link(href) is None


def test_a_link_holds_no_character_that_could_end_it():
    assert web_link('https://example.org/a b"<c>') == "https://example.org/a%20b%22%3Cc%3E"


def test_a_source_of_the_wrong_type_is_named():
    with pytest.raises(TypeError, match="not int"):
        read_page(3)


def test_an_error_survives_the_trip_between_processes():
    error = pickle.loads(pickle.dumps(PageError("pdf", "a PDF")))
    assert (error.code, str(error)) == ("pdf", "a PDF")


def test_a_long_consent_notice_does_not_decide_the_language(samples):
    notice = "".join(
        f"<p>Partner {number} would like to store information on your device and use it to choose what you see.</p>"
        for number in range(40)
    )
    page = (samples / "bramboracka.html").read_text(encoding="utf-8").replace(' lang="cs"', "")
    assert read_page(page.replace("</body>", notice)).language == "cs"
