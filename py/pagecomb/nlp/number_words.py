"""Numbers that are spelled out, put together from a language pack's words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagecomb.nlp.folding import lookup_form
from pagecomb.nlp.lexicon import Lexicon
from pagecomb.nlp.words import WORD

_NEXT_WORD = re.compile(f"[ \xa0-]({WORD.pattern})")
_DOZEN = 12
_MAX_JOINERS = 2
_LONGEST_GLUED = 60
_LONGEST_PART = 14


class Spelled(NamedTuple):
    end: int
    value: float
    ordinal: bool


class _Sum(NamedTuple):
    """A number as it is being read: the finished thousands, and the group after them."""

    thousands: float
    group: float

    def then(self, value: float, joined: bool, glued: bool) -> _Sum | None:
        """The sum with one more word, or None where that word starts another number."""
        thousands, group = self
        if value in (1_000, 1_000_000) and group and not joined and (not thousands or value <= _room(thousands)):
            return _Sum(thousands + group * value, 0)
        if value in (_DOZEN, 100) and 0 < group < (10 if value == _DOZEN else 20) and not thousands % 1_000:
            return None if joined and group >= 1 else _Sum(thousands, group * value)
        if value < 1:
            # "two and a half" adds, "three quarters" multiplies.
            if not value or group % 1 or not group or not (joined or group < 10):
                return None
            return _Sum(thousands, group + value if joined else group * value)
        # "vierundzwanzig" puts its units first, and "soixante-quinze" counts past ten.
        units_first = joined and glued and 0 < group % 100 < 10 and value in range(20, 100, 10)
        past_ten = group % 100 in (60, 80) and (value == 11 if joined else 10 <= value < 20)
        fits = value < _room(group or thousands) and not (joined and 0 < thousands + group < 20)
        return _Sum(thousands, group + value) if units_first or past_ten or fits else None


def _room(value: float) -> int:
    """What may be added to a round number: less than 10 to twenty, less than 100 to three hundred."""
    room = 1
    while value and value % (room * 10) == 0:
        room *= 10
    return room


def read_number_words(text: str, start: int, lexicon: Lexicon) -> Spelled | None:
    """The longest spelled-out number at `start`."""
    whole = _read(text, start, lexicon)
    if not whole or whole.ordinal or whole.value % 1:
        return whole
    # In "one and three quarters", the fraction is a number of its own.
    joiner = _NEXT_WORD.match(text, whole.end)
    following = joiner and lookup_form(joiner[1]) in lexicon.number_joiners and _NEXT_WORD.match(text, joiner.end())
    part = _read(text, following.start(1), lexicon) if following else None
    return part._replace(value=whole.value + part.value) if part and 0 < part.value < 1 else whole


def _read(text: str, start: int, lexicon: Lexicon) -> Spelled | None:
    found = total = None
    joiners, ordinal = 0, False
    for parts, end in _number_words(text, start, lexicon):
        # Only another ordinal goes on with one: "dvacátý první".
        if ordinal and parts[0] not in lexicon.ordinals:
            break
        for part in parts:
            if part in lexicon.number_joiners:
                joiners += 1
                if total is None or joiners > _MAX_JOINERS:
                    return found
                continue
            # "third" is an ordinal, except in "one third" and the like.
            ordinal = part in lexicon.ordinals and not (part in lexicon.numbers and total and total.group < 10)
            value = lexicon.ordinals[part] if ordinal else lexicon.numbers[part]
            total = _Sum(0, value) if total is None else total.then(value, joiners > 0, len(parts) > 1)
            if total is None:
                return found
            joiners = 0
        if total and not joiners:
            found = Spelled(end, total.thousands + total.group, ordinal)
    return found


def _number_words(text: str, start: int, lexicon: Lexicon) -> Iterator[tuple[list[str], int]]:
    """The parts and the end of each word from `start` on, for as long as they can belong to a number."""
    first = WORD.match(text, start)
    word, end = (lookup_form(first[0]), first.end()) if first else ("", start)
    while word:
        following = _NEXT_WORD.match(text, end)
        if following and (pair := f"{word}-{lookup_form(following[1])}") in lexicon.numbers:
            word, end = pair, following.end()
            following = _NEXT_WORD.match(text, end)
        parts = _parts(word, lexicon)
        if not parts:
            return
        yield parts, end
        word, end = (lookup_form(following[1]), following.end()) if following else ("", end)


def _parts(word: str, lexicon: Lexicon) -> list[str]:
    """The known words that make up a word, the longest first: zwei-hundert-drei. Empty if it is no number."""
    if _is_known(word, lexicon):
        return [word]
    if not lexicon.glued_numbers or len(word) > _LONGEST_GLUED:
        return []
    parts = []
    while word:
        heads = (word[:length] for length in range(min(len(word), _LONGEST_PART), 0, -1))
        parts.append(next((head for head in heads if _is_known(head, lexicon)), ""))
        if not parts[-1]:
            return []
        word = word[len(parts[-1]) :]
    return parts


def _is_known(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon.numbers or word in lexicon.ordinals or word in lexicon.number_joiners
