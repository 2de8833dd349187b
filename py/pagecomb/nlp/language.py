"""Which language a text is in."""

from __future__ import annotations

from pagecomb.nlp.models import BUNDLED, Models
from pagecomb.nlp.words import split_words, stop_words


def identify_language(text: str, models: Models = BUNDLED, hint: str | None = None) -> str | None:
    words = split_words(text.lower())
    counts = {code: sum(map(stop_words(models.language(code)).__contains__, words)) for code in models.languages}
    best = max(counts, key=lambda code: (counts[code], code == hint))
    return best if counts[best] > 0.1 * len(words) else (hint or "")[:2].lower() or None
