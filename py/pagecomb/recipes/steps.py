"""Steps as a cook wants them: one by one, and without their numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pagecomb.nlp.folding import fold
from pagecomb.recipes.recipe import Step
from pagecomb.recipes.wording import Wording

_MARKED_NUMBER = r"(?:<step> ?\d{1,2}(?: ?/ ?\d{1,2})?(?!\d)[.):]?|\d{1,2}\.? ?<step>\b[.:]?|\(?\d{1,2}(?:[.):]{1,2}(?!\d)|$| ?[-–](?! ?\d)))[ –-]*"
_BARE_NUMBER = re.compile(r"(\d{1,2}) (?=\D)")
_INNER_NUMBER = re.compile(r"(?:^|(?<=[.!?:)] )|(?<=[^\W\d][.!]))(\d{1,2})[.)] ?(?=[^\W\d])")


def tidy_steps(steps: Iterable[Step], wording: Wording) -> tuple[Step, ...]:
    pieces = [replace(step, text=text) for step in steps for text in _numbered_parts(step.text)]
    number = wording.pattern(_MARKED_NUMBER)
    texts = [
        step.text[found.end() :] if (found := number.match(fold(step.text[:24]))) else step.text for step in pieces
    ]
    return tuple(
        replace(step, text=text) for step, text in zip(pieces, _uncounted(texts), strict=True) if _has_words(text)
    )


def is_step_number(text: str, wording: Wording) -> bool:
    return wording.pattern(_MARKED_NUMBER).fullmatch(fold(text[:24])) is not None


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _numbered_parts(text: str) -> list[str]:
    """A text cut before "2.", "3." and so on, where it counts its steps from the start."""
    cuts: list[int] = []
    expected = None
    for found in _INNER_NUMBER.finditer(text):
        if int(found[1]) == expected or (expected is None and (found.start() == 0 or found[1] == "1")):
            cuts.append(found.start())
            expected = int(found[1]) + 1
    if len(cuts) < 2:
        return [text]
    return [text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True) if start < end]


def _uncounted(texts: Sequence[str]) -> Sequence[str]:
    """A number without a dot is a step's number only where the steps count up: "2 eggs go in first" keeps its own."""
    found = [_BARE_NUMBER.match(text) for text in texts]
    numbers = [int(number[1]) for number in found if number]
    counting = sum(number == before + 1 for before, number in zip([0, *numbers], numbers, strict=False))
    if counting < max(2, len(texts) / 2):
        return texts
    return [text[number.end() :] if number else text for text, number in zip(texts, found, strict=True)]
