"""Every way to read a page as a listing: a series of dates, its records, and a column of names."""

from __future__ import annotations

from typing import NamedTuple

from pagecomb.events.listings.columns import Cells, Column, Entry, Record
from pagecomb.events.listings.name_features import name_features
from pagecomb.events.listings.record_features import record_features
from pagecomb.events.listings.series import LEAST_RECORDS, Series, day_of, find_series, overlap
from pagecomb.events.listings.tree import LEADS, Tree
from pagecomb.events.ranking import Candidate, Features
from pagecomb.events.sheet import Sheet

_RECORDS_JUDGED = 42  # a month's grid; only the winner is read whole
_MOST_COLUMNS = 20
_LEAST_LIST_DAYS = 3


class Layout(NamedTuple):
    """One reading. `names` are those of its features that describe the column, not the records."""

    series: Series
    lead: int
    column: Column
    names: Features


class Reader:
    """Reads one page's listings."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.tree = Tree(sheet.page)
        self.cells = Cells(sheet, self.tree)

    def candidates(self) -> list[Candidate[Layout]]:
        found = find_series(self.sheet, self.tree)
        listed = {anchor.date.start for series in found if _count_days(series) >= _LEAST_LIST_DAYS for anchor in series}
        return [candidate for series in found for candidate in self._layouts(series, found, listed)]

    def entries(self, layout: Layout) -> list[Entry]:
        return self.cells.columns(self._records(layout.series, layout.lead)).get(layout.column, [])

    def _records(self, series: Series, lead: int) -> list[Record]:
        spans = self.tree.cut([anchor.line.index for anchor in series], lead)
        records = (Record(anchor, span) for anchor, span in zip(series, spans, strict=True))
        return [record for record in records if not self._is_empty_day(record)]

    def _is_empty_day(self, record: Record) -> bool:
        return len(record.lines) == 1 and record.anchor.line.text.isdigit()

    def _layouts(self, series: Series, rivals: list[Series], listed: set[int]) -> list[Candidate[Layout]]:
        cuts: dict[tuple[Record, ...], int] = {}
        for lead in LEADS:
            cuts.setdefault(tuple(self._records(series[:_RECORDS_JUDGED], lead)), lead)
        # The days that the series misses, where another one runs through the same lines.
        missed = 1 - _count_days(series) / max(_count_days(other) for other in rivals if overlap(series, other))
        seen = set()
        found = []
        for cut, lead in cuts.items():
            records = list(cut)
            fresh = []
            for column, entries in sorted(self.cells.columns(records).items(), key=lambda pair: pair[0].nth < 0):
                pairs = tuple((cell.text, cell.line.index, record.anchor.line.index) for cell, record in entries)
                if len(entries) >= LEAST_RECORDS and pairs not in seen:
                    seen.add(pairs)
                    fresh.append((column, entries))
            if not fresh:
                continue
            shared = record_features(self.sheet, records, series, listed)
            fresh.sort(key=lambda pair: -len({entry.record.anchor.line.index for entry in pair[1]}))
            for column, entries in fresh[:_MOST_COLUMNS]:
                names = name_features(self.sheet, self.cells, column, entries, records) | {
                    "led": lead != 0,
                    "missed": missed,
                }
                found.append(Candidate(Layout(series, lead, column, names), shared | names))
        return found


def _count_days(series: Series) -> int:
    return len(set(map(day_of, series)))
