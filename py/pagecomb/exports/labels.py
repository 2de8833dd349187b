"""The few words that an export adds to a page's own, from the pack's `exports.json`."""

from __future__ import annotations

from pagecomb.nlp.models import Json, Models

VERSION = 1
_FALLBACK_LANGUAGE = "en"


def labels_for(language: str | None, models: Models) -> dict[str, str]:
    fallback, own = (models.language(code).load("exports", VERSION, _read) for code in (_FALLBACK_LANGUAGE, language))
    return fallback | own


def _read(pack: Json) -> dict[str, str]:
    return {name: " ".join(label.split()) for name, label in pack.items() if name != "version"}
