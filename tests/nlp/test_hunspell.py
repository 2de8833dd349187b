import codecs
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.hunspell import reference_stems
from pagecomb.nlp.document import Corpus, Document
from pagecomb.nlp.html import HtmlDocument
from pagecomb.nlp.hunspell import HunspellStemmer
from pagecomb.nlp.models import ModelError
from pagecomb.nlp.words import split_words

AFF = """SET UTF-8
FORBIDDENWORD !
NEEDAFFIX ?
PFX U Y 1
PFX U 0 un .
SFX S Y 2
SFX S 0 s [^y]
SFX S y ies [^aeiou]y
SFX E N 1
SFX E 0 er/S .
SFX D Y 1
SFX D 0 ed .
SFX Z Y 1
SFX Z a ě a
"""
DIC = "9\nlock/UDSE\nberry/S\nberrie\nnews\nlens\nParis\ngo/D\ngoed/!\nscissor/?S po:noun\nžena/Z\n"
STEMS = {
    "lock": ["lock"], "Locks": ["lock"], "UNLOCKED": ["lock"], "lockers": ["lock"], "berries": ["berry"],
    "ženě": ["žena"], "z\u030cene\u030c": ["žena"], "PARIS": ["Paris"], "scissors": ["scissor"],
    "paris": [], "berrys": [], "unberry": [], "unlocker": [], "goed": [], "scissor": [], "": [],
}  # fmt: skip
SYSTEM = Path("/usr/share/hunspell")


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dictionary")

    def make(aff=AFF, dic=DIC):
        for name, content in {"aff": aff, "dic": dic or ""}.items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return HunspellStemmer.from_files(folder / "aff", None if dic is None else folder / "dic")

    return make


@pytest.mark.parametrize("word", STEMS)
def test_stems_are_checked_against_the_dictionary(make, word):
    assert make().stems(word) == STEMS[word]


def test_an_unknown_word_is_its_own_stem(make):
    assert make().stem("Keys") == "keys"


def test_rules_alone_stem_any_word(make):
    assert make(dic=None).to_json() == make().without_words().to_json()
    assert list(map(make(dic=None).stem, ["Doors", "unpacked", "news", "is"])) == ["door", "unpack", "new", "is"]


def test_rules_are_reordered_by_strength_or_by_use(make):
    whole = make()
    assert whole.without_words().stems("cherries") == ["cherrie", "cherry"]
    assert whole.by_strength().without_words().stem("cherries") == "cherry"
    assert whole.by_use("berries locks").without_words().stem("cherries") == "cherry"
    assert whole.by_strength().by_use("locks").without_words().stem("cherries") == "cherrie"


def test_rules_that_do_more_harm_than_good_are_dropped(make):
    rules = make().without_words("news lens locks locked")
    assert list(map(rules.stem, ["doors", "packed"])) == ["doors", "pack"]


def test_pruning_keeps_what_a_corpus_uses(make, tmp_path):
    make().pruned(Corpus([Document("Unlocked berries"), Document("goed")])).save(tmp_path / "small.json")
    small = HunspellStemmer.load(tmp_path / "small.json")
    assert list(map(small.stems, ["unlocked", "berries", "locks", "ženě"])) == [["lock"], ["berry"], [], []]
    assert sorted(rule[3] for rule in small.to_json()["rules"]) == ["ed", "ies", "un"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("UTF-8", "ISO8859-2").encode("iso-8859-2"),
        lambda text: text.replace("UTF-8", "microsoft-cp1250").encode("cp1250"),
        lambda text: text.replace("\n", " \n\n").replace("SFX S ", "SFX\tS  "),
    ],
    ids=["bom", "crlf", "latin-2", "windows", "spaces"],
)
def test_files_as_they_are_saved(make, saved):
    stemmer = make(saved(AFF), saved(DIC))
    assert {word: stemmer.stems(word) for word in STEMS} == STEMS


@pytest.mark.parametrize(
    ("header", "flag", "flags"),
    [
        ("FLAG long", "Ab", "XyAb"),
        ("FLAG num", "12", "1,12"),
        ("FLAG UTF-8", "č", "ač"),
        ("AF 2\nAF X\nAF XS", "S", "2"),
    ],
)
def test_every_way_to_write_flags(make, header, flag, flags):
    stemmer = make(f"SET UTF-8\n{header}\nSFX {flag} Y 1\nSFX {flag} 0 s .", f"2\ncat/{flags}\ndog")
    assert (stemmer.stems("cats"), stemmer.stems("dogs")) == (["cat"], [])


def test_a_circumfix_needs_both_its_halves(make):
    stemmer = make("CIRCUMFIX X\nPFX G Y 1\nPFX G 0 ge/X .\nSFX T Y 1\nSFX T en t/GX en", "1\nsagen/T")
    assert list(map(stemmer.stems, ["gesagt", "sagt", "gesagen"])) == [["sagen"], [], []]


@pytest.mark.parametrize(
    ("aff", "dic", "message"),
    [
        ("", DIC, "no PFX or SFX rules"),
        (DIC, AFF, "no PFX or SFX rules"),
        ("SET UTF-8\nSFX S Y many", DIC, "line 2 of the affix file"),
        (AFF.replace("UTF-8", "Klingon"), DIC, "unknown encoding Klingon"),
        (AFF, "lock/S", "number of words"),
        ("AF 1\nAF S\nSFX S Y 1\nSFX S 0 s", "1\nlock/7", "line 2 of the dictionary"),
    ],
)
def test_a_malformed_file_is_refused(make, aff, dic, message):
    with pytest.raises(ModelError, match=message):
        make(aff, dic)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"cannot read .*nowhere\.aff"):
        HunspellStemmer.from_files(tmp_path / "nowhere.aff")


@given(st.lists(st.lists(st.sampled_from([*AFF.split(), "AF", "FLAG", "long", "num", "[", "/"]), max_size=6)))
def test_jumbled_directives_give_a_stemmer_or_a_refusal(make, lines):
    with suppress(ModelError):
        assert make(AFF + "\n".join(map(" ".join, lines))).stem("lockers")


@pytest.mark.parametrize(
    ("name", "pages"), [("cs_CZ", ["bramboracka", "kino"]), ("en_US", ["lemon-cake", "repair-cafe"])]
)
def test_agreement_with_hunspell_itself(name, pages, samples):
    if not (shutil.which("hunspell") and (SYSTEM / f"{name}.aff").exists()):
        pytest.skip(f"needs hunspell and its dictionary {name}")
    text = " ".join(HtmlDocument((samples / f"{page}.html").read_text("utf-8")).text for page in pages)
    reference = reference_stems(set(split_words(text)), SYSTEM / name)
    whole = HunspellStemmer.from_files(SYSTEM / f"{name}.aff", SYSTEM / f"{name}.dic")
    assert len(reference) > 100
    for stemmer in (whole, whole.pruned(text)):
        assert sum(stemmer.stem(word) in stems for word, stems in reference.items()) >= 0.98 * len(reference)
