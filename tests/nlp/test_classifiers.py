import json
import random

import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import MultinomialNB

from pagecomb.nlp.classifiers.adaboost import AdaBoost
from pagecomb.nlp.classifiers.bayes import NaiveBayes
from pagecomb.nlp.classifiers.ngrams import NgramClassifier
from pagecomb.nlp.document import Corpus, Document

TEXTS = {
    "sport": ["the team won the match", "a late goal won the cup", "the coach praised the team"],
    "weather": ["rain and wind tonight", "cold wind brings snow", "sunny morning, then rain"],
}
CLASSIFIERS = [AdaBoost, NaiveBayes, NgramClassifier]


def named(row):
    return {f"f{column}": value for column, value in enumerate(row) if value}


def by_class(rows, labels):
    return {
        name: [named(row) for row, label in zip(rows, labels, strict=True) if label == name]
        for name in sorted({*labels})
    }


@pytest.mark.parametrize("smoothing", [1, 0.1])
@pytest.mark.parametrize("classes", ["ab", "aabcd"])
def test_naive_bayes_agrees_with_scikit_learn(classes, smoothing):
    chance = random.Random(1)
    labels = chance.choices(classes, k=80)
    rows = [[chance.randint(0, 1 + (ord(label) + column) % 3) for column in range(12)] for label in labels]
    ours = NaiveBayes.train(by_class(rows[:60], labels[:60]), smoothing=smoothing)
    theirs = MultinomialNB(alpha=smoothing).fit(rows[:60], labels[:60])
    for row, expected in zip(rows[60:], theirs.predict_proba(rows[60:]), strict=True):
        assert ours.scores(named(row)) == pytest.approx(dict(zip(theirs.classes_, expected, strict=True)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("classes", ["ab", "abc"])
def test_adaboost_agrees_with_scikit_learn(classes, seed):
    chance = random.Random(seed)
    labels = chance.choices(classes, k=300)
    # Sparse, signed, and exact in the 32-bit floats that scikit-learn's trees use.
    rows = [
        [(chance.random() < 0.8) * round(64 * chance.gauss((ord(label) + column) % 3 - 1, 1.5)) for column in range(5)]
        for label in labels
    ]
    ours = AdaBoost.train(by_class(rows[:200], labels[:200]), rounds=20)
    theirs = AdaBoostClassifier(n_estimators=20, random_state=0).fit(rows[:200], labels[:200])
    assert [stump[-1] for stump in ours.to_json()["stumps"]] == pytest.approx(list(theirs.estimator_weights_))
    assert [ours.classify(named(row)) for row in rows[200:]] == list(theirs.predict(rows[200:]))


def test_adaboost_stops_at_a_perfect_stump():
    model = AdaBoost.train({"low": [{"x": 1}], "high": [{"x": 3}]})
    assert model.to_json()["stumps"] == [["x", 2, "low", "high", 1]]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_texts_and_corpora_teach_the_same(classifier):
    model = classifier.train(TEXTS)
    corpora = {label: Corpus(map(Document, texts)) for label, texts in TEXTS.items()}
    assert classifier.train(corpora).to_json() == model.to_json()
    assert {label: model.classify(corpus) for label, corpus in corpora.items()} == {label: label for label in TEXTS}
    assert model.classify("the team won") == model.classify(Document("the team won")) == "sport"


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_saved_model_scores_the_same(classifier, tmp_path):
    model = classifier.train(TEXTS)
    model.save(tmp_path / "model.json")
    assert classifier.load(tmp_path / "model.json").scores("wind and rain") == model.scores("wind and rain") != {}


def test_naive_bayes_survives_a_long_text_and_unknown_words():
    model = NaiveBayes.train(TEXTS)
    assert model.scores("goal " * 10_000) == {"sport": 1, "weather": 0}
    assert model.scores("xyzzy") == {"sport": 0.5, "weather": 0.5}


def test_ngrams_say_unknown_below_the_threshold():
    assert NgramClassifier.train(TEXTS).classify("žluťoučký kůň") is None
    assert NgramClassifier.train(TEXTS, threshold=0).classify("žluťoučký kůň") == "sport"
    assert NgramClassifier.train(TEXTS, threshold=0).classify("123") is None


def test_a_profile_takes_about_a_kilobyte():
    chance = random.Random(0)
    model = NgramClassifier.train({"noise": "".join(chance.choices("abcčdeěfghiíjk ", k=20_000))})
    assert 950 < len(json.dumps(model.to_json()["profiles"], ensure_ascii=False).encode()) < 1_100


@pytest.mark.parametrize(
    ("classifier", "classes", "options", "message"),
    [
        (NaiveBayes, {"a": ["x"]}, {}, "two classes"),
        (NaiveBayes, {"a": ["x"], "b": []}, {}, "'b' has no examples"),
        (NaiveBayes, {0: ["x"], 1: ["y"]}, {}, "must be a string"),
        (NaiveBayes, TEXTS, {"smoothing": 0}, "positive"),
        (NaiveBayes, {"a": [{"x": -1}], "b": ["y"]}, {}, "negative"),
        (AdaBoost, {"a": ["x"], "b": ["x"]}, {}, "no feature tells"),
        (AdaBoost, {"a": [{"x": float("nan")}], "b": ["y"]}, {}, "finite"),
        (AdaBoost, TEXTS, {"rounds": 0}, "one round"),
        (NgramClassifier, {"a": "123"}, {}, "letters"),
    ],
)
def test_what_cannot_be_learned_is_refused(classifier, classes, options, message):
    with pytest.raises(ValueError, match=message):
        classifier.train(classes, **options)
