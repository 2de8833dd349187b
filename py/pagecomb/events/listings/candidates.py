"""Every way to read a page as a listing: a series of dates, its records, and a column of names."""

from __future__ import annotations

from typing import NamedTuple

from pagecomb.events.listings.columns import Column, Entry, Record, Table
from pagecomb.events.listings.features import date_features, name_features, record_features
from pagecomb.events.listings.series import LEAST_DATES, Series, find_series
from pagecomb.events.listings.tree import LEADS, Tree
from pagecomb.events.ranking import Candidate
from pagecomb.events.sheet import Sheet

_RECORDS_JUDGED = 42  # a month's grid; only the winner is read whole
_MOST_COLUMNS = 20


class Layout(NamedTuple):
    series: Series
    lead: int
    column: Column


class Reader:
    """Reads one page's listings."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.tree = Tree(sheet.page)
        self._table = Table(sheet, self.tree)

    def candidates(self) -> list[Candidate[Layout]]:
        return [candidate for series in find_series(self.sheet, self.tree) for candidate in self._layouts(series)]

    def entries(self, layout: Layout) -> list[Entry]:
        return self._table.columns(self._records(layout.series, layout.lead))[layout.column]

    def _records(self, series: Series, lead: int) -> list[Record]:
        spans = self.tree.cut([self.sheet.line_of(date).index for date in series], lead)
        return [Record(date, span) for date, span in zip(series, spans, strict=True)]

    def _layouts(self, series: Series) -> list[Candidate[Layout]]:
        sheet, judged = self.sheet, series[:_RECORDS_JUDGED]
        cuts = {tuple(self._records(judged, lead)): lead for lead in reversed(LEADS)}
        seen = set()
        found = []
        for cut, lead in sorted(cuts.items(), key=lambda pair: LEADS.index(pair[1])):
            records = list(cut)
            columns = sorted(self._table.columns(records).items(), key=lambda pair: pair[0].nth < 0)
            fresh = []
            for column, entries in columns:
                names = tuple((entry.name.text, entry.record.date.start) for entry in entries)
                if len(entries) >= LEAST_DATES and names not in seen:
                    seen.add(names)
                    fresh.append((column, entries))
            if not fresh:
                continue
            end = max(sheet.page.lines[records[-1].lines[-1]].end, series[-1].end)
            shared = date_features(sheet, records, len(series)) | record_features(sheet, records, end)
            shared["led"] = lead != 0
            fresh.sort(key=lambda pair: -len({entry.record.date.start for entry in pair[1]}))
            for column, entries in fresh[:_MOST_COLUMNS]:
                features = shared | name_features(sheet, column, entries, len(records))
                found.append(Candidate(Layout(series, lead, column), features))
        return found
