"""A name cut from a sentence, put back into its dictionary form: "v Městské knihovně" names "Městská knihovna"."""

from __future__ import annotations

from typing import Any

_MOST_ADJECTIVES = 3


class Declension:
    """Groups of nouns, each with the endings of the adjectives that agree with them, as `inflected>base` pairs."""

    def __init__(self, groups: list[dict[str, Any]]) -> None:
        self._nouns: dict[str, tuple[str, dict[str, str]]] = {}
        for group in groups:
            endings = _pairs(group["adjectives"])
            self._nouns |= {noun: (base, endings) for noun, base in _pairs(group["nouns"]).items()}

    def base_form(self, phrase: str) -> str:
        """The phrase with its first noun and the adjectives before it restored, or as it is if any is unknown."""
        words = phrase.split(" ")
        for index, word in enumerate(words[: _MOST_ADJECTIVES + 1]):
            noun = word.rstrip(",.;:!?")
            if noun.lower() in self._nouns:
                base, endings = self._nouns[noun.lower()]
                adjectives = [restored for each in words[:index] if (restored := _restored(each, endings))]
                if len(adjectives) == index:
                    return " ".join([*adjectives, noun[0] + base[1:] + word[len(noun) :], *words[index + 1 :]])
        return phrase


def _restored(adjective: str, endings: dict[str, str]) -> str | None:
    if adjective.endswith("."):  # an ordinal number
        return adjective
    return next((adjective.removesuffix(old) + new for old, new in endings.items() if adjective.endswith(old)), None)


def _pairs(written: str) -> dict[str, str]:
    return dict(pair.split(">") for pair in written.split())
