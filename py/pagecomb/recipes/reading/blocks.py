"""From a verdict on each row to the rows of each recipe."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pagecomb.recipes.reading.members import kinds_of
from pagecomb.recipes.reading.model import Scores
from pagecomb.recipes.reading.outline import Outline
from pagecomb.recipes.reading.sheet import Sheet, chance
from pagecomb.recipes.reading.titles import Titles

_MAX_GAP = {"ingredient": 6, "step": 10}  # rows between two of one block
_MAX_PART_GAP = 8  # rows between two parts of one recipe
_ADJOINING = 3  # parts this close belong together even where they are built differently
_WEAK = 0.7  # evidence; a block below this does not interrupt another
_RETOLD = 0.6  # the share of words that two tellings of one recipe have in common
_REPEATED = 0.6  # the share of lines that a reminder beside a step takes from the list
_FAINT_STEP = -2.5  # the logit from which a row is a step, where a list of ingredients has none
_LIKELY, _SURE = 0.5, 1.0  # logits
_OWN_STEPS = 0.3  # a list keeps the steps under it while they have this share of the evidence for the best
_NEARER = 1.3  # the head start of the steps right after a list
_MAX_PARTS = 500

Block = tuple[str, list[int]]


class Outliner:
    def __init__(self, sheet: Sheet, scores: Scores, titles: Titles) -> None:
        self._sheet = sheet
        self._scores = scores
        self._titles = titles

    def outlines(self) -> list[Outline]:
        """In page order. A recipe told twice is there once, and one told in parts is whole."""
        recipes: list[Outline] = []
        for part in [*self._parts()][:_MAX_PARTS]:
            recipes[-1:] = self._combined(recipes[-1], part) if recipes else [part]
        if len(recipes) == 1 and not recipes[0].steps:
            recipes[0].steps = self._faint_steps(recipes[0].last)
        return [recipe for recipe in recipes if recipe.ingredients and recipe.steps]

    def _combined(self, last: Outline, part: Outline) -> list[Outline]:
        """What a part makes of the recipe before it: a longer one, a better one, or two."""
        gap = part.first - last.last
        if not last.ingredients or self._is_retold(last, part):
            return [self._better(last, part)]
        if last.steps and part.steps and (headings := self._titles.dividers(last, part)):
            last.heading, part.heading = last.heading if headings[0] is None else headings[0], headings[1]
            return [last, part]
        if gap <= _MAX_GAP["step"] and self._is_reminder(last, part):
            return [Outline(last.ingredients, last.steps + part.steps, last.heading)]
        is_adjoining = gap <= _ADJOINING and last.steps and part.steps
        if is_adjoining or (gap <= _MAX_PART_GAP and self._is_built_alike(last, part)):
            return [Outline(last.ingredients + part.ingredients, last.steps + part.steps, last.heading)]
        return [self._better(last, part)]

    def _evidence(self, kind: str, rows: Sequence[int]) -> float:
        return sum(chance(self._scores[kind][index]) ** 2 for index in rows)

    def _better(self, one: Outline, other: Outline) -> Outline:
        """Of two tellings the one with the surer list; the later one on a tie, since a card follows its story."""
        best, rest = sorted((other, one), key=lambda telling: -self._evidence("ingredient", telling.ingredients))
        has_steps = self._evidence("step", best.steps) > _OWN_STEPS * self._evidence("step", rest.steps)
        return Outline(best.ingredients, best.steps if has_steps else rest.steps, one.heading)

    def _merit(self, steps: Sequence[int]) -> float:
        """Sure steps count for more than many, as a long run of comments is no method."""
        evidence = self._evidence("step", steps)
        return float(evidence**0.25 * evidence / (len(steps) or 1))

    def _parts(self) -> Iterator[Outline]:
        """Each block of ingredients with the steps that follow it."""
        part = Outline()
        for kind, rows in self._blocks():
            if kind == "ingredient":
                if part.ingredients or part.steps:
                    yield part
                part = Outline(rows)
            elif self._merit(rows) > self._merit(part.steps) * (_NEARER if part.ingredients else 1):
                part.steps = rows
        if part.ingredients or part.steps:
            yield part

    def _blocks(self) -> list[Block]:
        blocks = self._joined(
            [(kind, [index]) for index, kind in enumerate(kinds_of(self._sheet, self._scores)) if kind]
        )
        is_strong = [self._evidence(*block) >= _WEAK or self._is_announced(*block) for block in blocks]
        kinds = {kind for (kind, _), strong in zip(blocks, is_strong, strict=True) if strong}
        kept = [block for block, strong in zip(blocks, is_strong, strict=True) if strong or block[0] not in kinds]
        return [(kind, self._trimmed(kind, rows)) for kind, rows in self._joined(kept)]

    def _trimmed(self, kind: str, rows: list[int]) -> list[int]:
        """A block without the rows that are built unlike its sure ones: all at its ends, and the doubtful within."""
        paths, logits = self._sheet.paths, self._scores[kind]
        sure = {paths[index] for index in rows if logits[index] > _SURE}
        alike = [index for index in rows if paths[index] in sure] or rows
        inner = [index for index in rows if alike[0] <= index <= alike[-1]]
        return [index for index in inner if not sure or paths[index] in sure or logits[index] > _LIKELY]

    def _joined(self, blocks: Sequence[Block]) -> list[Block]:
        joined: list[Block] = []
        for kind, rows in blocks:
            if joined and joined[-1][0] == kind and self._continues(kind, joined[-1][1][-1], rows[0]):
                joined[-1][1].extend(rows)
            else:
                joined.append((kind, list(rows)))
        return joined

    def _continues(self, kind: str, before: int, index: int) -> bool:
        if index - before > _MAX_GAP[kind]:
            return False
        return kind == "step" or "steps" not in self._sheet.stock[before + 1 : index]

    def _is_announced(self, kind: str, rows: Sequence[int]) -> bool:
        """Whether steps stand where steps are due: under their heading, or between a list and the next heading."""
        sheet, before, after = self._sheet, max(rows[0] - 1, 0), min(rows[-1] + 1, len(self._sheet.rows) - 1)
        is_between = self._scores["ingredient"][before] > 0 and sheet.rows[after].level
        return kind == "step" and (
            sheet.stock[before] == "steps" or bool(is_between and self._scores[kind][rows[0]] > 0)
        )

    def _faint_steps(self, after: int) -> list[int]:
        following = range(after + 1, min(after + 1 + _MAX_GAP["step"], len(self._sheet.rows)))
        steps = [index for index in following if self._scores["step"][index] > _FAINT_STEP]
        return [index for index in steps if not self._sheet.headings[index]]

    def _is_retold(self, one: Outline, other: Outline) -> bool:
        ours, theirs = (set().union(*[self._sheet.stems[index] for index in part.ingredients]) for part in (one, other))
        return len(ours & theirs) >= _RETOLD * max(len(ours), len(theirs)) and not self._are_variants(one, other)

    def _are_variants(self, one: Outline, other: Outline) -> bool:
        """Whether two lists of much the same things stand under different titles, as three kinds of one biscuit do."""
        headings = self._titles.dividers(one, other) if one.steps and other.steps else None
        if not headings or headings[0] is None or not self._is_built_alike(one, other):
            return False
        ours, theirs = self._sheet.stems[headings[0]], self._sheet.stems[headings[1]]
        return bool(ours - theirs and theirs - ours)

    def _is_reminder(self, one: Outline, other: Outline) -> bool:
        """Some sites repeat beside each step the ingredients that it needs."""
        rows, stems = self._sheet.rows, self._sheet.stems
        if self._is_built_alike(one, other):  # as a further part is, which may well use the same things
            listed = {rows[index].text for index in one.ingredients}
            repeated = sum(rows[index].text in listed for index in other.ingredients)
        else:
            named = set().union(*[stems[index] for index in one.ingredients])
            repeated = sum(stems[index] <= named for index in other.ingredients)
        return repeated >= _REPEATED * len(other.ingredients)

    def _is_built_alike(self, one: Outline, other: Outline) -> bool:
        paths = self._sheet.paths
        return paths[other.ingredients[0]] == paths[one.ingredients[-1]]
