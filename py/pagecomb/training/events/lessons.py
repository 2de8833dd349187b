"""The decisions in order. Each learns from earlier ones made by rankers that never saw the page's site."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pagecomb.events.days import day_candidates
from pagecomb.events.descriptions import description_candidates
from pagecomb.events.listings import find_listing
from pagecomb.events.names import name_candidates
from pagecomb.events.places import place_candidates
from pagecomb.events.ranking import EVEN, VERSION, Candidate, Ranker, Rankers, read_rankers
from pagecomb.events.reading import Reading, read_announcement
from pagecomb.events.times import time_candidates
from pagecomb.events.verdict import event_candidates, listing_candidates, trust_candidates
from pagecomb.nlp.models import BUNDLED
from pagecomb.training.choices import Problem, fit
from pagecomb.training.events import judging
from pagecomb.training.events.priors import PRIORS, STIFFNESS
from pagecomb.training.events.samples import FOLDS, Sample, drafted_samples

T = TypeVar("T")

_LEAST_SITES = 30  # fewer only adjust the bundled weights
_EVENT_WEIGHT = 4.0  # a corpus holds far more other pages than a person would try


class Lessons:
    """`held_out[fold]` are the rankers fitted without that fold's sites."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.rankers: Rankers = {}
        self.held_out: list[Rankers] = [{} for _ in range(FOLDS)]

    def learn(self) -> Rankers:
        self._learn_name_and_day([sample for sample in self.samples if sample.verdict == "event"])
        readings = self._readings(self.samples)
        dated = {s: r for s, r in readings.items() if s.verdict == "event" and judging.is_day(r.day.value, s.label)}
        self._learn_facts(dated)
        if self._sites("nothing") < _LEAST_SITES:  # too few to show what an event is not
            return self.rankers | {decision: _bundled(decision) for decision in ("verdict", "listing", "trust")}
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
        drafts = self._readings(list(drafted_samples(self.samples[0].sheet.models)))
        verdicts = {s: event_candidates(r) for s, r in {**readings, **drafts}.items()}
        singles = {sample: found for sample, found in verdicts.items() if sample.verdict != "listing"}
        self._fit("verdict", singles, lambda is_event, sample: is_event == (sample.verdict == "event"), _EVENT_WEIGHT)

        chances = {s: self.held_out[s.fold]["verdict"].chance(verdicts[s]) for s in readings}
        listings = {s: listing for s in readings if s.view != "pasted" and (listing := find_listing(s.sheet))}
        lists = {s: listing_candidates(readings[s], listing, chances[s]) for s, listing in listings.items()}
        self._fit("listing", lists, lambda is_listing, sample: is_listing == (sample.verdict == "listing"))

        given = {s: chance for s, chance in chances.items() if chance >= EVEN and s.verdict != "listing"}
        trusts = {sample: trust_candidates(readings[sample], chance) for sample, chance in given.items()}
        right = {s for s in trusts if s.verdict == "event" and judging.is_start(readings[s].start.value, s.label)}
        self._fit("trust", trusts, lambda is_right, sample: is_right == (sample in right), _EVENT_WEIGHT)

    def _readings(self, samples: Sequence[Sample]) -> dict[Sample, Reading]:
        return {s: reading for s in samples if (reading := read_announcement(s.sheet, self.held_out[s.fold]))}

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
        return len({sample.host for sample in self.samples if sample.verdict == verdict})


def _bundled(decision: str) -> Ranker:
    return BUNDLED.load("events", VERSION, read_rankers)[decision]
