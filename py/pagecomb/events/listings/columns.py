"""Columns: the texts that stand in the same place in every record. One of them holds the events' names."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pagecomb.events.listings.tree import Tree
from pagecomb.events.names import clean_name, without_notices
from pagecomb.events.outline import HEADINGS, main_element
from pagecomb.events.sheet import Sheet
from pagecomb.nlp.dates import Mention
from pagecomb.nlp.html.lines import Line
from pagecomb.nlp.html.nodes import Element

EVERY = -1
_MOST_OF_A_KIND = 2
_LONGEST_NAME = 200
_MOST_RUNS = 12
_LETTERS = re.compile(r"[^\W\d_]")
_FIELD_END = re.compile(r" [|•·@–—-] |, ")


class Cell(NamedTuple):
    """A line or a part of one, without dates. `kind` says which part."""

    text: str
    kind: str
    line: Line
    element: Element


class Column(NamedTuple):
    """What its cells have in common, and which of a record's such cells it takes: the nth, or EVERY one."""

    key: tuple[object, ...]
    nth: int


class Record(NamedTuple):
    date: Mention
    lines: range


class Entry(NamedTuple):
    """One event of a listing: its name, and the record that dates it."""

    name: Cell
    record: Record


class Table:
    """Reads the cells of a page's records."""

    def __init__(self, sheet: Sheet, tree: Tree) -> None:
        self._sheet = sheet
        self._tree = tree
        self._cells: dict[tuple[int, Mention | None], list[tuple[tuple[object, ...], Cell]]] = {}

    def columns(self, records: list[Record]) -> dict[Column, list[Entry]]:
        columns: dict[Column, list[Entry]] = defaultdict(list)
        for record in records:
            seen: Counter[tuple[object, ...]] = Counter()
            dated = self._sheet.line_of(record.date).index
            for index in record.lines:
                for key, cell in self._keyed_cells(index, record.date if index == dated else None):
                    entry = Entry(cell, record)
                    if seen[key] < _MOST_OF_A_KIND:
                        columns[Column(key, seen[key])].append(entry)
                    if index >= dated and key[0] == "path":
                        columns[Column(key, EVERY)].append(entry)
                    seen[key] += 1
        return columns

    def _keyed_cells(self, index: int, date: Mention | None) -> list[tuple[tuple[object, ...], Cell]]:
        if (index, date) not in self._cells:
            cells = self._read(self._sheet.page.lines[index], date)
            named = [cell for cell in cells if len(cell.text) <= _LONGEST_NAME and _LETTERS.search(cell.text)]
            self._cells[index, date] = [(key, cell) for cell in named for key in self._keys(cell)]
        return self._cells[index, date]

    def _keys(self, cell: Cell) -> Iterator[tuple[object, ...]]:
        element = cell.element if cell.kind == "inline" else cell.line.element
        yield "path", cell.kind, self._tree.path(element)
        if classes := element.get("class").split():
            yield "path", cell.kind, element.tag, classes[0]
        if cell.kind == "line" and not self._sheet.words.label(cell.text) - {"kind"}:
            yield ("any",)
            zones = self._sheet.outline.zones(cell.element)
            if not HEADINGS.isdisjoint(zones):
                yield "path", min(HEADINGS & zones)
                yield ("heading",)
            if "bold" in zones:
                yield "path", "bold"

    def _read(self, line: Line, date: Mention | None) -> Iterator[Cell]:
        sheet, element = self._sheet, main_element(line)
        mentions = [each for each in sheet.mentions_in(line) if each.has_time or each.first.day]
        if date and date.start == line.start and not (mentions and mentions[0].start <= line.start):
            mentions.insert(0, date)  # a bare day under a month heading
            whole = ""
        else:
            whole = clean_name(sheet, line)
        starts = [line.start, *(mention.end for mention in mentions)]
        ends = [*(mention.start for mention in mentions), line.end]
        stretches = [text for span in zip(starts, ends, strict=True) if (text := self._name(*span))]
        whole = whole or "".join(stretches[:1]) if stretches else ""
        yield Cell(whole, "line", line, element)
        if mentions and stretches:
            yield from (Cell(text, "stretch", line, element) for text in stretches[:_MOST_OF_A_KIND])
            yield Cell(_FIELD_END.split(stretches[0], maxsplit=1)[0], "field", line, element)
        if len(line.runs) > 1:
            for inline in dict.fromkeys(run.element for run in line.runs[:_MOST_RUNS]):
                is_part = line.start <= inline.start and inline.end <= line.end and inline is not line.element
                if is_part and not any(each.start <= inline.start < each.end for each in mentions):
                    yield Cell(self._name(inline.start, inline.end), "inline", line, inline)

    def _name(self, start: int, end: int) -> str:
        text = without_notices(self._sheet, self._sheet.page.text[start : min(end, start + 2 * _LONGEST_NAME)])
        return text if _LETTERS.search(text) else ""
