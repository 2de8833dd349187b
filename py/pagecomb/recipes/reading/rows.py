"""A page's lines as rows: the cells of one ingredient joined, hard wraps undone, bullets and tick boxes gone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from pagecomb.nlp.html import HtmlDocument
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element

HEADING_TAGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}

BOLD_TAGS = ("b", "strong", "u", "th", "summary", "legend")

_STYLE_REACH = 3  # elements from a text to the one that styles it
_MAX_CELLS = 5
_MAX_JOINED_CHARS = 220
_MAX_AMOUNT_CHARS = 24
_WRAP_WIDTHS = range(38, 125)
_LIST_TAGS = frozenset({"ul", "ol", "dl", "table", "tbody"})
_BULLETS = "•·●○◦▪▫■□▢▸►▶➤➡→⇒✓✔✅☐☑◻◼⬜❑❏♦◆◇★✦❖‣⁃∙🔸🔹\ufe0f"
_BULLET = re.compile(rf"(?:[{_BULLETS}] ?|[-–—*+] |[-–*](?=[^\W_])(?!.*\*)|\[[ xX]?\] )+")
_MARKDOWN_HEADING = re.compile(r"(#{1,6}) (.*)")
_MARKDOWN_EMPHASIS = re.compile(r"(\*\*|__)(?=\S)(.{1,200}?)\1")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()\s]{1,400}\)")
_RULE = re.compile(r"[-=_*|: ]{3,}")
_AMOUNT = re.compile(r"(?:[^\W\d]{1,6}\.? ?)?[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ .,/⁄–-]*(?:[^\d\s]+(?: [^\d\s]{1,7}){0,2})?")
_NUMBERED = re.compile(r"\d{1,2}[.)] ")


class Row:
    """What a reader takes as one item. `level` is a heading's rank, or 0."""

    __slots__ = ("bulleted", "element", "level", "lines", "text")

    def __init__(self, lines: Sequence[Line], element: Element) -> None:
        self.lines = lines
        self.element = element
        self.text = lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])
        self.level = HEADING_TAGS.get(element.tag, 0)
        self.bulleted = False
        if not self.text.replace(" ", "").isalnum():
            self._drop_marks()

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(line.index for line in self.lines)

    def _drop_marks(self) -> None:
        text = self.text
        if text[0] == "#" and (heading := _MARKDOWN_HEADING.match(text)):
            self.level, text = len(heading[1]), heading[2].rstrip("# ")
        if "**" in text or "__" in text:
            if _MARKDOWN_EMPHASIS.fullmatch(text.rstrip(":")):
                self.level = self.level or len(HEADING_TAGS)
            text = _MARKDOWN_EMPHASIS.sub(r"\2", text)
        if "](" in text:
            text = _MARKDOWN_LINK.sub(r"\1", text)
        if text[:1] == "|" == text[-1:]:
            text = " ".join(text.replace("|", " ").split())
        if bullet := _BULLET.match(text):
            self.bulleted, text = True, text[bullet.end() :]
        self.text = "" if _RULE.fullmatch(text) else text.strip()


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :].strip() if bullet else text


def is_amount(text: str) -> bool:
    """Whether this may be an amount alone: a number and at most a few short words."""
    return len(text) <= _MAX_AMOUNT_CHARS and _AMOUNT.fullmatch(text) is not None


def make_rows(page: HtmlDocument) -> list[Row]:
    rows: list[Row] = []
    items = _items(page)
    lines, position = page.lines, 0
    while position < len(lines):
        line = lines[position]
        end = position + 1
        if position in items:
            element, end = items[position]
            rows.append(Row(lines[position:end], element))
        elif end < len(lines) and lines[end].element is line.element:
            while end < len(lines) and lines[end].element is line.element and end not in items:
                end += 1
            rows += [Row(piece, line.element) for piece in _unwrapped(lines[position:end])]
        else:
            rows.append(Row((line,), line.element))
        position = end
    return [row for row in rows if row.text]


def _items(page: HtmlDocument) -> dict[int, tuple[Element, int]]:
    """The elements whose few lines make one item: {first line: (element, the line after its last)}."""
    starts = {line.start: line.index for line in page.lines}
    ends = {line.end: line.index + 1 for line in page.lines}
    families: dict[tuple[Element | None, str], list[tuple[Element, Sequence[Line]]]] = {}
    for element in page.elements:
        if 0 < element.end - element.start <= _MAX_JOINED_CHARS and element.tag not in _LIST_TAGS:
            first, end = starts.get(element.start), ends.get(element.end)
            if first is not None and end is not None and 1 < end - first <= _MAX_CELLS:
                families.setdefault((element.parent, element.tag), []).append((element, page.lines[first:end]))
    items: dict[int, tuple[Element, int]] = {}
    for (_, tag), family in families.items():
        members = [(element, cells) for element, cells in family if _are_cells(element, cells)]
        measured = sum(_has_amount_cell(cells) for _, cells in members)
        if tag in ("tr", "li") or (measured and 3 * measured >= len(family)):
            for element, cells in members:
                items.setdefault(cells[0].index, (element, cells[-1].index + 1))
    for term, definition in _definitions(page):
        items.setdefault(term.index, (term.element, definition.index + 1))
    return items


def _are_cells(element: Element, lines: Sequence[Line]) -> bool:
    """Whether an element's lines are the parts of one item, and not a little list."""
    if any(line.element.tag == "li" and line.element is not element for line in lines):
        return False
    if lines[0].text.endswith(":") and len(lines) > 2:
        return False
    measured = [line.text for line in lines if line.text[0].isnumeric()]
    if sum(not is_amount(text) for text in measured) > 1 or len(measured) > 2:
        return False
    broken = any(one.element is other.element for one, other in pairwise(lines))
    return not broken or (element.tag in ("li", "tr") and len(measured) < 2 and len(lines) <= 3)


def _has_amount_cell(lines: Sequence[Line]) -> bool:
    return any(is_amount(line.text) for line in lines) and not any(line.element.tag in HEADING_TAGS for line in lines)


def _definitions(page: HtmlDocument) -> Iterator[tuple[Line, Line]]:
    for term in page.tagged("dt"):
        if len(lines := page.lines_of(term)) == 1 and len(pair := page.lines[lines[0].index :][:2]) == 2:
            if pair[1].element.tag == "dd" and len(page.lines_of(pair[1].element)) == 1:
                if pair[1].end - pair[0].start <= _MAX_JOINED_CHARS:
                    yield pair[0], pair[1]


def _unwrapped(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines of one block, with those joined that only a fixed width broke."""
    width = max(len(line.text) for line in lines)
    piece = [lines[0]]
    for before, line in pairwise(lines):
        if width not in _WRAP_WIDTHS or not _runs_on(before.text, line.text, width):
            yield piece
            piece = []
        piece.append(line)
    yield piece


def _runs_on(before: str, after: str, width: int) -> bool:
    if _BULLET.match(after) or _NUMBERED.match(after) or after[0] in "#|" or before[-1] == ":":
        return False
    if len(before) + len(after.split(" ", 1)[0]) + 4 < width:
        return False
    if before[0].isnumeric() and not _NUMBERED.match(before):
        return before[-1] in ",(" or after[-1] == "."
    return after[0].islower() or (before[-1] not in ".!?)" and (after[-1] in ".!" or len(after) + 12 > width))


def is_bold(row: Row) -> bool:
    runs = [run for line in row.lines for run in line.runs if run.end - run.start > 1]
    return bool(runs) and all(
        any(element.tag in BOLD_TAGS for element in islice(run.element.lineage(), _STYLE_REACH)) for run in runs
    )
