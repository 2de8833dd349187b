"""Learns `events.json`. Each decision learns from earlier ones made by rankers that never saw the page's site."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import eq
from pathlib import Path
from typing import Any, TypeVar

from pagecomb.events.days import day_candidates
from pagecomb.events.descriptions import description_candidates
from pagecomb.events.listings import find_listing
from pagecomb.events.names import name_candidates, same_name
from pagecomb.events.places import place_candidates
from pagecomb.events.ranking import VERSION, Candidate, Rankers, read_rankers
from pagecomb.events.reading import read_announcement
from pagecomb.events.times import time_candidates
from pagecomb.events.verdict import trust_candidates, verdict_candidates
from pagecomb.nlp.models import Models
from pagecomb.training.events import judging
from pagecomb.training.events.fitting import Question, fit_ranker
from pagecomb.training.events.priors import PRIORS
from pagecomb.training.events.samples import FOLDS, Sample, load_samples

T = TypeVar("T")

_STIFFNESS = {"name": 1.0, "day": 1.0, "time": 1.0, "place": 1.0, "description": 1.0, "verdict": 0.7, "trust": 1.0}


def train(corpus: Path, models: Models) -> dict[str, dict[str, Any]]:
    samples = list(load_samples(corpus, models))
    verdicts = {sample.verdict for sample in samples}
    if "event" not in verdicts:
        return {}
    rankers = Lessons(samples).learn()
    if "nothing" not in verdicts:  # without other pages there is no learning what an event is not
        rankers |= {name: models.load("events", VERSION, read_rankers)[name] for name in ("verdict", "trust")}
    return {"events": {"version": VERSION} | {name: ranker.weights for name, ranker in rankers.items()}}


class Lessons:
    """The decisions, learned in order. `held_out[fold]` are the rankers fitted without that fold's sites."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.rankers: Rankers = {}
        self.held_out: list[Rankers] = [{} for _ in range(FOLDS)]

    def learn(self) -> Rankers:
        events = [sample for sample in self.samples if sample.verdict == "event"]
        names = {sample: name_candidates(sample.sheet) for sample in events}
        self._fit("name", names, lambda name, sample: judging.is_name(name, sample.label))

        named = {s: self.held_out[s.fold]["name"].choose(found, same_name).value for s, found in names.items()}
        days = {sample: day_candidates(sample.sheet, name) for sample, name in named.items()}
        self._fit("day", days, lambda day, sample: judging.is_day(day, sample.label))

        readings = {s: r for s in self.samples if (r := read_announcement(s.sheet, self.held_out[s.fold]))}
        dated = {s: r for s, r in readings.items() if s.verdict == "event" and judging.is_day(r.day.value, s.label)}
        times = {s: time_candidates(s.sheet, r.name.value, r.day.value) for s, r in dated.items()}
        self._fit("time", times, lambda start, sample: judging.is_start(start, sample.label))

        places = {s: place_candidates(s.sheet, r.name.value, r.day.value) for s, r in dated.items()}
        self._fit("place", places, lambda place, sample: judging.is_place(place, sample.label, sample.sheet.words))

        texts = {s: description_candidates(s.sheet, r.name.value, r.day.value, r.place.value) for s, r in dated.items()}
        self._fit("description", texts, lambda line, sample: judging.is_description(line, sample.label))

        verdicts = {s: verdict_candidates(r, find_listing(s.sheet)) for s, r in readings.items()}
        self._fit("verdict", verdicts, lambda verdict, sample: verdict == sample.verdict)

        given = {s: self.held_out[s.fold]["verdict"].choose(found, eq) for s, found in verdicts.items()}
        trusts = {s: trust_candidates(readings[s], v.probability) for s, v in given.items() if v.value == "event"}
        right = {sample for sample in dated if judging.is_start(readings[sample].start.value, sample.label)}
        self._fit("trust", trusts, lambda is_right, sample: is_right == (sample in right))
        return self.rankers

    def _fit(
        self, decision: str, asked: Mapping[Sample, Sequence[Candidate[T]]], is_right: Callable[[T, Sample], bool]
    ) -> None:
        questions = {
            sample: Question([c.features for c in found], [is_right(c.value, sample) for c in found], sample.weight)
            for sample, found in asked.items()
        }
        prior, stiffness = PRIORS[decision], _STIFFNESS[decision]
        self.rankers[decision] = fit_ranker(list(questions.values()), prior, stiffness)
        for fold, rankers in enumerate(self.held_out):
            kept = [question for sample, question in questions.items() if sample.fold != fold]
            rankers[decision] = fit_ranker(kept, prior, stiffness)
