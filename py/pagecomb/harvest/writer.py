"""Move the pages of finished chunks into a corpus, each once."""

from __future__ import annotations

import gzip
import sqlite3
from collections import Counter
from pathlib import Path
from typing import Any

from pagecomb.harvest import store
from pagecomb.harvest.addresses import page_id, site_of
from pagecomb.training.corpus import VERSION

_FOLDERS = {"recipe": "recipes", "event": "events", "event-list": "listings"}
_GZIP_LEVEL = 6


class CorpusWriter:
    """Given the same chunks in the same order it decides the same, so a rerun only fills in what is missing."""

    def __init__(self, corpus: Path, per_site: int) -> None:
        self.pages: Counter[str] = Counter()
        self.labels: Counter[str] = Counter()
        self._corpus = corpus
        self._per_site = per_site
        self._kept = sqlite3.connect("")  # a temporary file, so memory doesn't grow with the corpus
        self._kept.executescript(
            "CREATE TABLE kept (site, id UNIQUE, content UNIQUE); CREATE INDEX sites ON kept (site)"
        )

    def close(self) -> None:
        self._kept.close()

    def add(self, chunk: store.Chunk) -> None:
        """Write a chunk's pages, then take them out of it: what stays is the record of what became of each."""
        self.pages.update(chunk.counts)
        rows, wrote = [], False
        for row in chunk.rows():
            page = row.pop("page", None)
            outcome = row.get("dropped") or self._admit(row["url"], row["fingerprint"])
            if page and outcome == "kept":
                self._write(row["url"], **page)
            self.pages[outcome] += 1
            self.labels.update(row["labels"])
            wrote = wrote or bool(page)
            rows.append(row | {"outcome": outcome})
        if wrote:
            store.write(chunk.path, store.pack(rows, chunk.counts))

    def _admit(self, url: str, fingerprint: str) -> str:
        site, marks, ask = site_of(url), (page_id(url), fingerprint), self._kept.execute
        if ask("SELECT 1 FROM kept WHERE id = ? OR content = ?", marks).fetchone():
            return "duplicate page"
        if ask("SELECT count(*) FROM kept WHERE site = ?", [site]).fetchone()[0] >= self._per_site:
            return "over the site's cap"
        ask("INSERT INTO kept VALUES (?, ?, ?)", (site, *marks))
        return "kept"

    def _write(self, url: str, label: dict[str, Any], html: str, capture: dict[str, Any] | None) -> None:
        site = site_of(url)
        path = self._corpus / _FOLDERS[label["kind"]] / site / f"{page_id(url)}.json"
        store.write(path.with_suffix(".html.gz"), _zipped(html.encode(errors="replace")))
        if capture:
            store.write(path.with_suffix(".capture.json.gz"), _zipped(store.json_line(capture)))
        # Readers go by labels, so a page is in the corpus only once all its files are.
        store.write(path, store.json_line({"version": VERSION, "url": url, "host": site, **label}))


def _zipped(data: bytes) -> bytes:
    return gzip.compress(data, _GZIP_LEVEL, mtime=0)
