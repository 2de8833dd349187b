import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagecomb.nlp.annotations import Annotation, Annotations
from pagecomb.nlp.document import Corpus, Document
from pagecomb.nlp.numbers import annotate_numbers
from pagecomb.nlp.words import annotate_words

LENGTH = 20
positions = st.integers(0, LENGTH)
spans = st.tuples(positions, positions).map(sorted).map(tuple)
typed_spans = st.lists(st.tuples(st.sampled_from("ab"), spans), unique=True, max_size=30)

# What each query means, said the slow way.
MEANINGS = {
    "within": lambda found, start, end: start <= found.start and found.end <= end,
    "after": lambda found, start, end: found.start >= end,
    "before": lambda found, start, end: found.end <= start,
    "overlapping": lambda found, start, end: found.start < end and found.end > start,
    "containing": lambda found, start, end: found.start <= start and found.end >= end,
}


def tokenized(text):
    document = Document(text, "en")
    annotate_words(document)
    annotate_numbers(document)
    return document


@given(typed_spans, st.lists(st.tuples(st.sampled_from(sorted(MEANINGS)), spans), max_size=3), st.booleans())
def test_chained_queries_agree_with_filtering(added, queries, by_type):
    document = Document("x" * LENGTH)
    expected = []
    for type, span in added:
        expected.append(document.annotate(type, *span))
        assert len(document.annotations) == len(expected)
    view = document.annotations
    for name, span in queries:
        view = getattr(view, name)(span)
        expected = [found for found in expected if MEANINGS[name](found, *span)]
    if by_type:
        view, expected = view.of_type("a"), [found for found in expected if found.type == "a"]
    listed = list(view)
    assert set(listed) == set(expected)
    assert listed == sorted(listed, key=lambda found: (found.start, -found.end))
    assert (view.first, view.last) == ((listed[0], listed[-1]) if listed else (None, None))
    assert (len(view), bool(view)) == (len(expected), bool(expected))


def test_a_place_is_an_annotation_a_pair_or_a_position():
    words = tokenized("one two three").annotations.of_type("word")
    assert words.after(words[0]).texts == words.after((0, 3)).texts == words.after(4).texts == ["two", "three"]
    assert words.containing(4).texts == ["two"]
    assert words.containing(3).texts == []


def test_where_takes_a_predicate_and_features():
    words = tokenized("the cat and a horse").annotations
    assert words.where(stop=False).texts == ["cat", "horse"]
    assert words.where(lambda word: len(word.text) == 3, stop=True).texts == ["the", "and"]
    assert not words.where(colour=None)


def test_a_view_does_not_change():
    document = tokenized("a b")
    earlier = document.annotations
    document.annotate("pair", 0, 3)
    assert (earlier.texts, document.annotations.texts) == (["a", "b"], ["a b", "a", "b"])


def test_annotating_a_span_again_adds_features():
    document = Document("abc")
    document.annotate("thing", 0, 2, size=1)
    document.annotate("thing", 0, 2, type="odd")
    assert [found.features for found in document.annotations] == [{"size": 1, "type": "odd"}]


@pytest.mark.parametrize("query", ["overlapping", "containing", "within", "after", "before"])
def test_a_position_query_looks_at_few_annotations(query):
    looks = []

    class Watched(Annotation):
        def __getattribute__(self, name):
            looks.append(name)
            return super().__getattribute__(name)

    count = 20_000
    view = Annotations([Watched("all", 0, count, ""), *(Watched("one", at, at + 1, "") for at in range(count))])
    view.containing(0)
    looks.clear()
    found = getattr(view, query)((count // 2, count // 2 + 1))
    assert found.first and found.last
    assert len(looks) < 50


@pytest.mark.parametrize(
    ("text", "unit"),
    [("2 cups", "cups"), ("2cups", "cups"), ("2\xa0cups", "cups"), ("2, cups", None), ("2\ncups", None)],
)
def test_neighbours_have_only_spaces_between_them(text, unit):
    document = tokenized(text)
    number, word = document.annotations
    assert document.following(number, "word") is (unit and word)
    assert document.preceding(word, "number") is (unit and number)
    assert document.preceding(number, "word") is document.following(word, "number") is None


def test_a_neighbour_must_have_the_features():
    document = tokenized("2 of them")
    assert document.following(document.annotations[0], "word", stop=True).text == "of"
    assert document.following(document.annotations[0], "word", stop=False) is None


@pytest.mark.parametrize("span", [(-1, 1), (2, 1), (0, 4)])
def test_a_span_outside_the_text_is_refused(span):
    with pytest.raises(ValueError, match="not a span"):
        Document("abc").annotate("thing", *span)


def test_a_corpus_holds_documents_and_corpora():
    first, second, third = map(Document, "abc")
    corpus = Corpus(member for member in [first, Corpus([Corpus([second]), third])])
    assert list(corpus) == list(corpus.documents()) == [first, second, third]
    assert len(corpus) == 3


def test_the_wrong_kind_of_content_is_named():
    with pytest.raises(TypeError, match="not bytes"):
        Document(b"abc")
    with pytest.raises(TypeError, match="not str"):
        Corpus(["abc"])
