"""From a verdict on each row to the rows of each recipe."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from pagecomb.recipes.reading.model import KINDS, Scores
from pagecomb.recipes.reading.sheet import Sheet, chance

_MEMBER = {"ingredient": -0.3, "step": -0.3}  # the logit from which a row is taken
_MAX_GAP = {"ingredient": 6, "step": 10}  # rows between two of one block
_MAX_PART_GAP = 8  # rows between two parts of one recipe
_WEAK = 0.8  # evidence; a block below this does not interrupt another
_RETOLD = 0.6  # the share of words that two tellings of one recipe have in common


@dataclass
class Outline:
    """The rows of one recipe, by their place in the sheet."""

    ingredients: list[int] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)

    @property
    def first(self) -> int:
        return min(self.ingredients[:1] + self.steps[:1])

    @property
    def last(self) -> int:
        return max(self.ingredients[-1:] + self.steps[-1:])


class Outliner:
    def __init__(self, sheet: Sheet, scores: Scores, has_title: Callable[[int, Outline], bool]) -> None:
        """`has_title` tells whether an outline has a title of its own after a given row."""
        self._sheet = sheet
        self._scores = scores
        self._has_title = has_title

    def outlines(self) -> list[Outline]:
        """In page order. A recipe told twice is there once, and one told in parts is whole."""
        recipes: list[Outline] = []
        for part in self._parts():
            last = recipes[-1] if recipes else None
            if last is None:
                recipes.append(part)
            elif not last.ingredients and not part.steps:
                last.ingredients = part.ingredients
            elif not last.ingredients or self._is_retold(last, part):
                recipes[-1] = self._better(last, part)
            elif self._has_title(last.last, part) and last.steps:
                recipes.append(part)
            elif part.first - last.last <= _MAX_PART_GAP and self._is_built_alike(last, part):
                last.ingredients += part.ingredients
                last.steps += part.steps
            else:
                recipes[-1] = self._better(last, part)
        return [recipe for recipe in recipes if recipe.ingredients and recipe.steps]

    def evidence(self, kind: str, rows: Sequence[int]) -> float:
        return sum(chance(self._scores[kind][index]) ** 2 for index in rows)

    def _better(self, one: Outline, other: Outline) -> Outline:
        """Of two tellings the surer list of each kind; the later one on a tie, since a card follows its story."""
        return Outline(
            max(other.ingredients, one.ingredients, key=lambda rows: self.evidence("ingredient", rows)),
            max(other.steps, one.steps, key=lambda rows: self.evidence("step", rows)),
        )

    def _parts(self) -> Iterator[Outline]:
        """Each block of ingredients with the steps that follow it."""
        part = Outline()
        for kind, rows in self._blocks():
            if kind == "ingredient":
                if part.ingredients or part.steps:
                    yield part
                part = Outline(rows)
            elif self.evidence(kind, rows) > self.evidence(kind, part.steps):
                part.steps = rows
        if part.ingredients or part.steps:
            yield part

    def _blocks(self) -> list[tuple[str, list[int]]]:
        members = []
        for index, logits in enumerate(zip(*(self._scores[kind] for kind in KINDS), strict=True)):
            kind = KINDS[logits[1] > logits[0]]
            if max(logits) > _MEMBER[kind]:
                members.append((kind, [index]))
        blocks = _joined(members)
        strong = [(kind, rows) for kind, rows in blocks if self.evidence(kind, rows) >= _WEAK]
        kinds = {kind for kind, _ in strong}
        return _joined([block for block in blocks if block[0] not in kinds or self.evidence(*block) >= _WEAK])

    def _is_retold(self, one: Outline, other: Outline) -> bool:
        ours, theirs = (set().union(*[self._sheet.stems[index] for index in part.ingredients]) for part in (one, other))
        return len(ours & theirs) >= _RETOLD * max(len(ours), len(theirs))

    def _is_built_alike(self, one: Outline, other: Outline) -> bool:
        paths = self._sheet.paths
        return paths[other.ingredients[0]] == paths[one.ingredients[-1]]


def _joined(blocks: Sequence[tuple[str, list[int]]]) -> list[tuple[str, list[int]]]:
    joined: list[tuple[str, list[int]]] = []
    for kind, rows in blocks:
        if joined and joined[-1][0] == kind and rows[0] - joined[-1][1][-1] <= _MAX_GAP[kind]:
            joined[-1][1].extend(rows)
        else:
            joined.append((kind, list(rows)))
    return joined
