import random
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from pagecomb.nlp import gazetteer
from pagecomb.nlp.document import Document
from pagecomb.nlp.gazetteer import Gazetteer, Match
from pagecomb.nlp.stemming import stemmer
from pagecomb.nlp.words import annotate_words


@pytest.mark.parametrize(
    ("terms", "options", "text", "found"),
    [
        (["New York", "New York City", "York"], {}, "new york city, York", ["new york city", "York"]),
        (["a b c", "b"], {}, "a b d", ["b"]),
        (["Plzeň"], {}, "PLZEN, Plzen\u030c, Pl\xadzeň, Plzeňský", ["PLZEN", "Plzen\u030c", "Pl\xadzeň"]),
        (["olive oil"], {}, "olive-oil; olive, oil; olive\noil", ["olive-oil"]),
        (["C++", "B12"], {}, "C, C++ and B12", ["C++", "B12"]),
        (["May"], {"key": str}, "may May", ["May"]),
        (["hladká mouka"], {"key": stemmer("cs")}, "200 g hladké mouky", ["hladké mouky"]),
        (["mozzarella", "ham"], {"distance": 1}, "mozarella, mozarela, jam", ["mozarella"]),
        (["brown sugar"], {"distance": 1}, "brwn sugar, brwn suger", ["brwn sugar"]),
        ([], {"distance": 1}, "anything", []),
    ],
)
def test_matches(terms, options, text, found):
    assert [text[match.start : match.end] for match in Gazetteer(terms, **options).find(text)] == found


words = st.text("ab", min_size=1, max_size=13)


@given(st.lists(words, min_size=1, max_size=20), words, st.integers(0, 3))
def test_the_index_finds_what_comparing_with_every_term_does(terms, word, distance):
    near = [edits for term in terms if (edits := Levenshtein.distance(word, term)) <= min(distance, len(term) // 4)]
    assert [match.distance for match in Gazetteer(terms, distance=distance).find(word)] == sorted(near)[:1]


def test_annotations_get_the_terms_features():
    document = Document("two Kilos", "en")
    annotate_words(document)
    Gazetteer({"kilo": {"grams": 1000}}, distance=1).annotate(document, "word")
    assert document.annotations.last.features == {"stop": False, "term": "kilo", "distance": 1, "grams": 1000}


def test_a_word_is_compared_with_few_of_100_000_terms(monkeypatch):
    chance = random.Random(0)
    terms = ["".join(chance.choices(ascii_lowercase, k=9)) for _ in range(100_000)]
    compared = []
    monkeypatch.setattr(gazetteer, "levenshtein", lambda *pair: compared.append(pair) or Levenshtein.distance(*pair))
    misspelt = terms[-1][:4] + terms[-1][5:]
    assert list(Gazetteer(terms, distance=1).find(f"some {misspelt} here")) == [Match(5, 13, terms[-1], 1)]
    assert 1 <= len(compared) < 10


@pytest.mark.parametrize(
    ("terms", "options", "error", "message"),
    [
        ("salt", {}, TypeError, "not one string"),
        ({"kg": 1000}, {}, TypeError, "maps to its features"),
        ([" - "], {}, ValueError, "nothing to match"),
        (["salt"], {"distance": -1}, ValueError, "negative"),
    ],
)
def test_bad_terms_are_refused(terms, options, error, message):
    with pytest.raises(error, match=message):
        Gazetteer(terms, **options)


def test_find_all_keeps_the_overlapping_matches():
    found = Gazetteer(["New York", "New York City", "York"]).find_all("in New York City")
    assert [match.term for match in found] == ["New York", "New York City", "York"]


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("concert*", "Concerts, a concert and a disconcerting con", ["Concerts", "concert"]),
        ("*ring", "Bring it to the Ring or the Stadtring", ["Ring", "Stadtring"]),
        ("special guest*", "special guests and a special guess", ["special guests"]),
    ],
)
def test_wildcards_match_a_word_s_beginning_or_a_compound_s_end(term, text, found):
    assert [text[match.start : match.end] for match in Gazetteer([term], wildcards=True).find(text)] == found
    assert not list(Gazetteer([term]).find(text))
