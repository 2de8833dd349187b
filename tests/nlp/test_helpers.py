import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Hamming, Levenshtein
from scipy.stats import chi2_contingency

from pagecomb.nlp.distance import hamming, levenshtein
from pagecomb.nlp.document import Corpus, Document
from pagecomb.nlp.folding import fold, strip_accents
from pagecomb.nlp.frequencies import contrast, frequencies
from pagecomb.nlp.stemming import annotate_stems

strings = st.text("abcž", max_size=12)
costs = st.integers(1, 5)


@given(strings, strings, st.tuples(costs, costs, costs))
def test_levenshtein_agrees_with_rapidfuzz(first, second, weights):
    assert levenshtein(first, second) == Levenshtein.distance(first, second)
    assert levenshtein(first, second, weights) == Levenshtein.distance(first, second, weights=weights)


def test_a_substitutions_cost_may_depend_on_the_items():
    assert levenshtein("čaje", "caji", (1, 1, lambda ours, theirs: 0.25 if fold(ours) == theirs else 1)) == 1.25
    assert levenshtein(["a", "red", "car"], ["a", "car"]) == 1


@given(strings, strings)
def test_hamming_agrees_with_rapidfuzz(first, second):
    first, second = first[: len(second)], second[: len(first)]
    assert hamming(first, second) == Hamming.distance(first, second)


def test_hamming_needs_equal_lengths():
    with pytest.raises(ValueError, match="not 1 and 2"):
        hamming("a", "ab")


@pytest.mark.parametrize(
    ("text", "stripped"), [("Žluťoučký", "Zlutoucky"), ("c\u030caj", "caj"), ("Łódź", "Lodz"), ("한글 ß", "한글 ß")]
)
def test_accents_are_stripped(text, stripped):
    assert strip_accents(text) == stripped


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)


def test_folding_lowers_the_case():
    assert fold("İt’s ČAJ") == "it's caj"


def test_frequencies_count_words_stems_or_ready_terms():
    corpus = Corpus([Document("Cats, cats", "en"), Document("a cat", "en")])
    assert frequencies(corpus) == frequencies("Cats, cats a cat") == {"cats": 2, "a": 1, "cat": 1}
    annotate_stems(corpus)
    assert frequencies(corpus) == frequencies(["cat", "a", "cat", "cat"]) == {"cat": 3, "a": 1}


def test_contrast_is_the_signed_g_test():
    scores = contrast({"flour": 30, "the": 70}, {"flour": 5, "the": 800, "vote": 195})
    assert list(scores) == ["flour", "the", "vote"]
    for term, table, sign in [("flour", [[30, 70], [5, 995]], 1), ("vote", [[0, 100], [195, 805]], -1)]:
        expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert scores[term] == pytest.approx(sign * expected)


def test_a_contrast_needs_words():
    with pytest.raises(ValueError, match="both sides"):
        contrast("flour", "123")
