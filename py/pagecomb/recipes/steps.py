"""Steps as a cook wants them: one by one, and without their numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pagecomb.nlp.folding import fold
from pagecomb.recipes.recipe import Step
from pagecomb.recipes.wording import Wording

_MARKED_NUMBER = (
    r"(?:<step> ?\d{1,2}(?: ?/ ?\d{1,2})?(?!\d)(?: ?[.):])?"  # Step 1, Step 1/5
    r"|\d{1,2}\.? ?<step>\b[.:]?"  # 1. krok
    r"|\(?\d{1,2}(?:[.):]{1,2}(?!\d)|$| ?[-–](?! ?\d)))"  # 1. or 1) or 1 -, but not 1.5 or 1-2
    r"[ –-]*"
)
_MAX_NUMBER_CHARS = 24
_BARE_NUMBER = re.compile(r"(\d{1,2})[.)]? (?=\S)")
_INNER_DIGIT = re.compile(r"[0-9][.):]")  # a quick test before the slow pattern
_INNER_NUMBER = re.compile(r"(?:^|(?<=[.!?:)] )|(?<=[^\W\d][.!]))(?:[^\W\d]{4,7} (?=\d\d?:))?(\d\d?)[.):] ?(?=[^\W\d])")


def tidy_steps(steps: Iterable[Step], wording: Wording) -> tuple[Step, ...]:
    pieces = [(step, without_step_number(text, wording)) for step in steps for text in _numbered_parts(step.text)]
    texts = uncounted([text for _, text in pieces])
    return tuple(
        Step(text=text, group=step.group, lines=step.lines)
        for (step, _), text in zip(pieces, texts, strict=True)
        if any(map(str.isalpha, text))
    )


def without_step_number(text: str, wording: Wording) -> str:
    number = wording.pattern(_MARKED_NUMBER).match(fold(text[:_MAX_NUMBER_CHARS]))
    return text[number.end() :] if number else text


def is_step_number(text: str, wording: Wording) -> bool:
    return not without_step_number(text, wording)


def uncounted(texts: Sequence[str], *, least: int = 2) -> Sequence[str]:
    """A line's first number is dropped only where the lines count up: "2 eggs go in first" keeps its own."""
    found = [_BARE_NUMBER.match(text) for text in texts]
    numbers = [int(number[1]) for number in found if number]
    counting = sum(number == before + 1 for before, number in zip([0, *numbers], numbers, strict=False))
    if counting < max(least, len(texts) / 2):
        return texts
    return [text[number.end() :] if number else text for text, number in zip(texts, found, strict=True)]


def _numbered_parts(text: str) -> list[str]:
    """A text cut before "2.", "3." and so on, where it counts its steps from the start."""
    if not _INNER_DIGIT.search(text, 4):
        return [text]
    cuts: list[int] = []
    expected = None
    for found in _INNER_NUMBER.finditer(text):
        if int(found[1]) == expected or (expected is None and (found.start() == 0 or found[1] == "1")):
            cuts.append(found.start())
            expected = int(found[1]) + 1
    if len(cuts) < 2:
        return [text]
    return [text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True) if start < end]
