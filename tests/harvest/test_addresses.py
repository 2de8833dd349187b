import gzip
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pagecomb.harvest.addresses import cleaned, normalise, site_of
from pagecomb.harvest.nquads import find_addresses, read_lines
from tests.harvest.pages import TYPE, quads


def addresses_in(text):
    counts = Counter()
    return list(find_addresses(text.splitlines(keepends=True), counts)), counts


@pytest.mark.parametrize("kind", ["Recipe", "Event", "MusicEvent", "Festival", "Hackathon", "CourseInstance"])
def test_recipes_and_every_kind_of_event_are_listed(kind):
    assert addresses_in(quads("http://a.example/1", kind)) == (["http://a.example/1"], {})


@pytest.mark.parametrize("kind", ["Product", "DeliveryEvent", "UserLikes", "EventReservation", "RecipeBox"])
def test_other_types_are_not(kind):
    assert addresses_in(quads("http://a.example/1", kind)) == ([], {})


def test_quads_as_the_commons_write_them():
    found, counts = addresses_in(
        f"<http://a.example/#r> {TYPE} <https://schema.org/Recipe> <http://a.example/\\u010Daj>   .\r\n"
        + quads("http://a.example/list", "Event") * 3
        + f'_:b <http://schema.org/text> "{TYPE} <http://schema.org/Recipe>" <http://a.example/quoted> .\n'
        + '_:b <http://schema.org/startDate> "2027-03-09"^^<http://schema.org/Date> <http://a.example/x> .\n'
        + '_:b <http://schema.org/name> "never closed <http://a.example/x> .\n'
        + f"_:b {TYPE} <http://schema.org/Recipe> .\n\n# a comment\n  HTTPS://b.example/plain \n"
    )
    assert found == ["http://a.example/čaj", "http://a.example/list", "HTTPS://b.example/plain"]
    assert counts == {"bad line": 2}


def test_a_cut_file_and_an_endless_line_cost_only_themselves(tmp_path):
    path = tmp_path / "part.gz"
    text = "x" * 3_000_000 + "\n" + quads("http://a.example/1")
    path.write_bytes(gzip.compress(text.encode()) + gzip.compress(b"more")[:12])
    counts = Counter()
    assert list(find_addresses(read_lines(path, counts), counts)) == ["http://a.example/1"]
    assert counts == {"bad line": 1, "file cut short": 1}


@pytest.mark.parametrize(
    ("address", "normal"),
    [
        ("HTTP://A.Example:80", "http://a.example/"),
        ("https://a.example.:443/x/../y/./z#top", "https://a.example/y/z"),
        ("http://a.example:8080/čaj s mátou", "http://a.example:8080/%C4%8Daj%20s%20m%C3%A1tou"),
        ("http://čaj.example/?utm_source=x&id=3&fbclid=y", "http://xn--aj-dma.example/?id=3"),
        ("ftp://a.example/", None),
        ("file:///etc/hosts", None),
        ("http://name:word@a.example/", None),
        ("http://../", None),
        ("http://a.example:99999/", None),
        ("http://[1]/", None),
        ("http:///path", None),
    ],
)
def test_normalise(address, normal):
    assert normalise(address) == normal


@settings(max_examples=300)
@given(st.text("aw.:/[]%@?#&\\ 0189é\0", max_size=16))
def test_a_normal_address_stays_so_and_names_one_safe_folder(rest):
    if url := normalise(f"http://{rest}"):
        assert normalise(url) == url
        assert site_of(url).strip(".")
        assert not set(site_of(url)) & set("/\\:\0")


@settings(max_examples=200)
@given(st.lists(st.sampled_from([TYPE, "<http://schema.org/Event>", "_:b", '"', "\\", "\\uD800", "<", ">", " ", "."])))
def test_any_line_is_read_or_counted(parts):
    found, counts = addresses_in("".join(parts))
    assert len(found) + counts.total() <= 1


def test_duplicates_go_and_sites_are_capped_whatever_the_order():
    urls = [f"http://big.example/{n}" for n in range(10)]
    urls += ["http://a.example/x?p=1&q=2", "https://www.a.example/x/?q=2&p=1"]
    counts = Counter()
    with cleaned(urls, 3, counts) as (total, kept), cleaned(urls[::-1], 3, Counter()) as (_, reversed_kept):
        kept = list(kept)
        assert kept[1:] == list(reversed_kept)[1:]
    assert (total, [site_of(url) for url in kept]) == (4, ["a.example", *["big.example"] * 3])
    assert counts == {"duplicate address": 1, "over the site's cap": 7}
