import unicodedata
from datetime import date
from functools import partial

import pytest
import snowballstemmer
from hypothesis import given
from hypothesis import strategies as st

from pagecomb.nlp.dates import annotate_dates, annotate_durations
from pagecomb.nlp.document import Corpus, Document
from pagecomb.nlp.gazetteer import Gazetteer
from pagecomb.nlp.html import HtmlDocument
from pagecomb.nlp.lines import annotate_lines
from pagecomb.nlp.models import BUNDLED, ModelError
from pagecomb.nlp.numbers import annotate_numbers
from pagecomb.nlp.sentences import annotate_sentences, split_sentences
from pagecomb.nlp.stemming import annotate_stems, snowball, stemmer
from pagecomb.nlp.words import annotate_words, stop_words

TOOLS = {
    "word": annotate_words,
    "number": annotate_numbers,
    "line": annotate_lines,
    "sentence": annotate_sentences,
    "date": partial(annotate_dates, today=date(2027, 1, 1)),
    "duration": annotate_durations,
    "animal": partial(Gazetteer(["cat"]).annotate, type="animal"),
}


def annotated(tool, text, language=None):
    document = Document(text, language)
    tool(document)
    return document.annotations


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "It's well-known: 2½ cups, m²", ["It's", "well", "known", "cups", "m"]),
        ("en", "'quoted' don’t", ["quoted", "don’t"]),
        ("fr", "l'huile d’olive aujourd'hui", ["l", "huile", "d", "olive", "aujourd'hui"]),
        ("cs", "pří\xadprava c\u030caje\xad", ["pří\xadprava", "c\u030caje"]),
        ("hi", "हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        (None, "snake_case x1y", ["snake", "case", "x", "y"]),
        (None, "", []),
    ],
)
def test_words(language, text, words):
    assert annotated(annotate_words, text, language).texts == words


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_stop_words_are_marked_and_kept(form):
    words = annotated(annotate_words, unicodedata.normalize(form, "Když prší, ještě spím"), "cs")
    assert [word.features["stop"] for word in words] == [True, False, True, False]


def test_a_language_is_a_pack_a_code_or_a_tag():
    assert stop_words(BUNDLED.language("en")) == stop_words("en") == stop_words("EN-gb") > {"the"}
    assert stop_words("xx") == stop_words(None) == set()


def test_lines_leave_out_blanks():
    assert annotated(annotate_lines, " a b \r\n\r\nc\rd\u2028e\n").texts == ["a b", "c", "d", "e"]


def test_html_keeps_its_own_lines_beside_its_elements():
    document = HtmlDocument("<ul><li>two <b>eggs<li>salt", "en")
    annotate_lines(document)
    annotate_words(document)
    found = document.annotations
    assert found.of_type("line").texts == ["two eggs", "salt"]
    assert found.of_type("word").within(found.where(tag="b").first).texts == ["eggs"]


@pytest.mark.parametrize(
    ("language", "parted"),
    [
        ("en", "Dr. Smith met J. R. Jones.|They ate, e.g. Brie."),
        ("en", "Come at 5 p.m.|Leave by 7 p.m. or so."),
        ("en", "Bake at 350 F.|It costs 3.50.|See No. 5 at example.org."),
        ("en", 'Serve "hot."|Really?!|Well...|(Yes.)|Good'),
        ("en", "1. Mix it.|Stir."),
        ("cs", "Přijďte 9. 3. 2027 v 18 hod.|Mluví např. Ing. Novák."),
        ("cs", "Bylo jich 5.|Potom „odešli.“|Karel IV. založil most."),
        ("de", "Am 3. Mai kommt z. B. Dr. Müller.|Gut."),
        ("es", "¿Vienes?|¡Sí!|La Sra. Ruiz no."),
        (None, "One.|Two."),
    ],
)
def test_sentences(language, parted):
    assert split_sentences(parted.replace("|", " "), language) == parted.split("|")


def test_a_line_ends_a_sentence_and_chinese_needs_no_space():
    assert split_sentences("A title\nby Dr.\n你好。再见。", "en") == ["A title", "by Dr.", "你好。", "再见。"]


@given(st.text() | st.text('aA1 .!\n"»'), st.sampled_from(["cs", "en", None]))
def test_sentences_lose_nothing_but_spaces(text, language):
    sentences = split_sentences(text, language)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@pytest.mark.parametrize("type", TOOLS)
def test_every_tool_takes_a_corpus_and_may_run_twice(type):
    text = "The cat slept 20 minutes on 9 March 2027."
    corpus = Corpus([Document(text, "en"), Corpus([HtmlDocument(f"<p>{text}", "en")])])
    TOOLS[type](corpus)
    TOOLS[type](corpus)
    alone = annotated(TOOLS[type], text, "en").of_type(type).texts
    assert alone
    assert [document.annotations.of_type(type).texts for document in corpus] == [alone, alone]


@pytest.mark.parametrize("piece", ["9", "1.", "1 ", "1/", "a", "a\xad", ". ", ".", "A. ", " ", "set ", "a'"])
def test_a_long_run_of_one_thing_is_read_to_its_end(piece):
    document = Document(piece * 20_000 + "\nkonec 7", "cs")
    for tool in (annotate_stems, annotate_numbers, annotate_sentences):
        tool(document)
    assert document.annotations.texts[-3:] == ["konec 7", "konec", "7"]


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("cs", "mouka Mouky moukou"), ("sk", "múka múky"), ("en", "chop chopped Chopping"), ("de", "Zwiebel Zwiebeln"),
        ("fr", "oignon oignons"), ("es", "cebolla cebollas"), ("it", "cipolla cipolle"), ("nl", "tomaat tomaten"),
        ("pt", "cebola cebolas"), ("pl", "cebula cebuli"), ("cs", "lžíce lz\u030ci\u0301ce"), ("xx", "Word word"),
    ],
)  # fmt: skip
def test_a_words_forms_share_a_stem(language, forms):
    assert len(set(map(stemmer(language), forms.split()))) == 1


def test_every_snowball_stemmer_loads_alone_and_is_the_librarys():
    words = ["nationalities", "kirjoissa", "книгами", "městech"]
    for name in snowballstemmer.algorithms():
        assert list(map(snowball(name), words)) == snowballstemmer.stemmer(name).stemWords(words), name


def test_an_unknown_stemmer_is_named():
    with pytest.raises(ModelError, match="klingon"):
        snowball("klingon")


def test_stems_follow_each_documents_language_or_a_given_stemmer():
    corpus = Corpus([Document("houses", "en"), Document("městech", "cs")])
    annotate_stems(corpus)
    assert [document.annotations[0].features["stem"] for document in corpus] == ["hous", "měst"]
    annotate_stems(corpus, stem=lambda word: word[:2])
    assert [document.annotations[0].features["stem"] for document in corpus] == ["ho", "mě"]
