"""The decisions in order. Each learns from earlier ones made by rankers that never saw the page's site."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pagecomb.events.days import day_candidates
from pagecomb.events.descriptions import description_candidates
from pagecomb.events.listings import find_listing
from pagecomb.events.names import name_candidates
from pagecomb.events.places import place_candidates
from pagecomb.events.ranking import VERSION, Candidate, Ranker, Rankers, read_rankers
from pagecomb.events.reading import Reading, read_announcement
from pagecomb.events.times import time_candidates
from pagecomb.events.verdict import trust_candidates, verdict_candidates
from pagecomb.nlp.models import BUNDLED
from pagecomb.training.choices import Problem, fit
from pagecomb.training.events import judging
from pagecomb.training.events.priors import PRIORS, STIFFNESS
from pagecomb.training.events.samples import FOLDS, Sample

T = TypeVar("T")

_LEAST_SITES = 30  # fewer only adjust the bundled weights
_EVENT_WEIGHT = 3.0  # a corpus holds far more other pages than a person would try


class Lessons:
    """`held_out[fold]` are the rankers fitted without that fold's sites."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.rankers: Rankers = {}
        self.held_out: list[Rankers] = [{} for _ in range(FOLDS)]

    def learn(self) -> Rankers:
        self._learn_name_and_day([sample for sample in self.samples if sample.verdict == "event"])
        readings = {s: r for s in self.samples if (r := read_announcement(s.sheet, self.held_out[s.fold]))}
        dated = {s: r for s, r in readings.items() if s.verdict == "event" and judging.is_day(r.day.value, s.label)}
        self._learn_facts(dated)
        if self._sites("nothing") < _LEAST_SITES:  # too few to show what an event is not
            return self.rankers | {decision: _bundled(decision) for decision in ("verdict", "trust")}
        self._learn_verdict(readings)
        return self.rankers

    def _learn_name_and_day(self, events: list[Sample]) -> None:
        names = {sample: name_candidates(sample.sheet) for sample in events}
        self._fit("name", names, lambda name, sample: judging.is_name(name, sample.label))

        named = {s: self.held_out[s.fold]["name"].choose(found).value for s, found in names.items()}
        days = {sample: day_candidates(sample.sheet, name) for sample, name in named.items()}
        self._fit("day", days, lambda day, sample: judging.is_day(day, sample.label))

    def _learn_facts(self, dated: Mapping[Sample, Reading]) -> None:
        times = {s: time_candidates(s.sheet, r.name.value, r.day.value) for s, r in dated.items()}
        self._fit("time", times, lambda start, sample: judging.is_start(start, sample.label))

        places = {s: place_candidates(s.sheet, r.name.value, r.day.value) for s, r in dated.items()}
        self._fit("place", places, lambda place, sample: judging.is_place(place, sample.label, sample.sheet.words))

        texts = {s: description_candidates(s.sheet, r.name.value, r.day.value, r.place.value) for s, r in dated.items()}
        self._fit("description", texts, lambda line, sample: judging.is_description(line, sample.label))

    def _learn_verdict(self, readings: Mapping[Sample, Reading]) -> None:
        verdicts = {s: verdict_candidates(r, find_listing(s.sheet)) for s, r in readings.items()}
        self._fit("verdict", verdicts, lambda verdict, sample: verdict == sample.verdict, _EVENT_WEIGHT)

        given = {s: self.held_out[s.fold]["verdict"].choose(found) for s, found in verdicts.items()}
        trusts = {s: trust_candidates(readings[s], v.probability) for s, v in given.items() if v.value == "event"}
        right = {s for s in trusts if s.verdict == "event" and judging.is_start(readings[s].start.value, s.label)}
        self._fit("trust", trusts, lambda is_right, sample: is_right == (sample in right))

    def _fit(
        self,
        decision: str,
        asked: Mapping[Sample, Sequence[Candidate[T]]],
        is_right: Callable[[T, Sample], bool],
        event_weight: float = 1.0,
    ) -> None:
        problems = {
            sample: Problem(
                [{name: value for name, value in candidate.features.items() if value} for candidate in found],
                [is_right(candidate.value, sample) for candidate in found],
                sample.weight * (1 if sample.verdict == "nothing" else event_weight),
            )
            for sample, found in asked.items()
        }
        prior = PRIORS[decision] if self._sites("event") >= _LEAST_SITES else _bundled(decision).weights
        self.rankers[decision] = Ranker(fit(list(problems.values()), prior, STIFFNESS[decision]))
        for fold, rankers in enumerate(self.held_out):
            kept = [problem for sample, problem in problems.items() if sample.fold != fold]
            rankers[decision] = Ranker(fit(kept, prior, STIFFNESS[decision]))

    def _sites(self, verdict: str) -> int:
        return len({sample.example.host for sample in self.samples if sample.verdict == verdict})


def _bundled(decision: str) -> Ranker:
    return BUNDLED.load("events", VERSION, read_rankers)[decision]
