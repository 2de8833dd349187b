"""Labels and their values: "Where: Town Hall", a term and its definition, two cells of a row."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagecomb.events.sheet import LINE_CHARACTERS, Sheet
from pagecomb.events.vocabulary import Cues
from pagecomb.nlp.html.lines import Line

_FIELDS = frozenset({"address", "contact", "doors", "end", "price", "start", "tickets", "what", "when", "where"})
_COLON = re.compile(r"[:：?](?!//)")
_MOST_LABEL_WORDS = 3
_LABEL_CHARACTERS = 40
# Announcements on social networks label their lines with pictures.
_PICTURES = {
    **dict.fromkeys("📍📌🏠🏛🗺", frozenset({"where"})),
    **dict.fromkeys("📅📆🗓⏰🕒🕖🕗", frozenset({"when"})),
    **dict.fromkeys("🎟🎫💰💶💵", frozenset({"price"})),
}


class Labelled(NamedTuple):
    """The value `start:end` on `line`, and what its label stands for."""

    cues: Cues
    line: Line
    start: int
    end: int


def labelled_values(sheet: Sheet, line: Line) -> Iterator[Labelled]:
    """The values of the labels on a line. A value ends at the next label, and may stand on the next line."""
    labels = list(labels_in(sheet, line))
    ends = [start for _, start, _ in labels[1:]] + [line.end]
    for (cues, _, start), end in zip(labels, ends, strict=False):
        if sheet.page.text[start:end].strip(" :：?\ufe0f"):
            yield Labelled(cues, line, start, end)
        elif end == line.end and line.index + 1 < len(sheet.page.lines):
            below = sheet.page.lines[line.index + 1]
            following = next(labels_in(sheet, below), None)
            if following is None or following[1] > below.start:
                yield Labelled(cues, below, below.start, following[1] if following else below.end)


def labels_in(sheet: Sheet, line: Line) -> Iterator[tuple[Cues, int, int]]:
    """The cues, start and end of each label on a line."""
    text = line.text[:LINE_CHARACTERS]
    first_run = text[: line.runs[0].end - line.start]
    done = 0
    if text[0] in _PICTURES and not _COLON.search(text[:_LABEL_CHARACTERS].replace(":0", "").replace(":3", "")):
        done = 1
        yield _PICTURES[text[0]], line.start, line.start + done
    elif (cues := sheet.words.label(first_run) & _FIELDS) and not any(map(str.isdigit, first_run)):
        done = len(text) - len(text[len(first_run) :].lstrip(" :："))
        yield cues, line.start, line.start + done
    for colon in _COLON.finditer(text, done):
        words = text[max(done, colon.start() - _LABEL_CHARACTERS) : colon.start()].rstrip().split(" ")
        for count in range(min(len(words), _MOST_LABEL_WORDS), 0, -1):
            label = " ".join(words[-count:])
            if label[:1].isalpha() and label[-1].isalpha() and (cues := sheet.words.label(label) & _FIELDS):
                yield cues, line.start + text.rindex(label, 0, colon.start()), line.start + colon.end()
                done = colon.end()
                break
