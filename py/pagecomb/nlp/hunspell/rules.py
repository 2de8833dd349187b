"""Affix rules, applied in reverse."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

_CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")


class Rule(NamedTuple):
    """Words with `flag` that meet `condition` may lose `strip` and gain `add`. Every flag is one character."""

    is_suffix: bool
    flag: str
    strip: str
    add: str
    condition: str
    crosses: bool  # whether it combines with an affix at the other end
    grants: str  # the flags of the affixes that may be added after it

    @property
    def strength(self) -> tuple[int, int]:
        """How much of a word the rule explains: its affix, then the letters that it insists on."""
        return len(self.add), sum(not (negated and not letters) for negated, letters in _parts(self.condition))

    def applies_to(self, base: str) -> bool:
        parts = _parts(self.condition)
        tested = base[-len(parts) :] if self.is_suffix else base
        return len(base) >= len(parts) and all(
            (letter in letters) != negated for letter, (negated, letters) in zip(tested, parts, strict=False)
        )


class Analysis(NamedTuple):
    """A word as a stem and its affixes. The inner suffix comes first."""

    stem: str
    prefix: Rule | None
    suffixes: tuple[Rule, ...]

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (*self.suffixes, self.prefix) if self.prefix else self.suffixes

    def allowed_by(self, flags: str) -> bool:
        """Whether a stem with these flags takes these affixes. One of them may be granted by the other."""
        prefix, suffixes = self.prefix, self.suffixes
        has_prefix = prefix is None or prefix.flag in flags
        has_suffix = not suffixes or suffixes[0].flag in flags
        if prefix and has_suffix and not has_prefix:
            return any(prefix.flag in rule.grants for rule in suffixes)
        if prefix and has_prefix and not has_suffix:
            return suffixes[0].flag in prefix.grants
        return has_prefix and has_suffix


class Affixes:
    """Rules by what they add and strip, so that a word meets only those that could have made it."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules: dict[tuple[bool, str], dict[str, list[Rule]]] = {}
        for rule in rules:
            self._rules.setdefault((rule.is_suffix, rule.add), {}).setdefault(rule.strip, []).append(rule)
        self._longest = max((len(rule.add) for rule in rules), default=0)
        self._granted = {flag for rule in rules if rule.is_suffix for flag in rule.grants}

    def analyses(self, word: str, is_stem: Callable[[str], bool]) -> Iterator[Analysis]:
        """Every way to reach a stem by taking off a prefix and up to two suffixes, as in Hunspell."""
        prefixed = [(rule, rest) for rest, rules in self._bases(word, False) for rule in rules if rule.applies_to(rest)]
        for prefix, rest in [(None, word), *prefixed]:
            if is_stem(rest):
                yield Analysis(rest, prefix, ())
            for stem, suffixes in self.unsuffixed(rest, is_stem):
                if prefix is None or (prefix.crosses and suffixes[-1].crosses):
                    yield Analysis(stem, prefix, suffixes)

    def unsuffixed(self, word: str, is_stem: Callable[[str], bool]) -> Iterator[tuple[str, tuple[Rule, ...]]]:
        for base, rules in self._bases(word, True):
            if is_stem(base):
                yield from ((base, (rule,)) for rule in rules if rule.applies_to(base))
            if outers := [rule for rule in rules if rule.flag in self._granted and rule.applies_to(base)]:
                for stem, inners in self._bases(base, True):
                    pairs = product(inners, outers) if is_stem(stem) else ()
                    for inner, outer in pairs:
                        if outer.flag in inner.grants and inner.applies_to(stem):
                            yield stem, (inner, outer)

    def _bases(self, word: str, is_suffix: bool) -> Iterator[tuple[str, list[Rule]]]:
        """What a word may have been made from, and by which rules if their conditions hold."""
        for length in range(min(self._longest + 1, len(word))):
            cut = len(word) - length if is_suffix else length
            head, tail = word[:cut], word[cut:]
            for strip, rules in self._rules.get((is_suffix, tail if is_suffix else head), {}).items():
                yield head + strip if is_suffix else strip + tail, rules


@cache
def _parts(condition: str) -> list[tuple[bool, str]]:
    """For each place of a condition, whether it is negated and its letters. A dot is "none of nothing"."""
    return [
        (True, "") if single == "." else (bool(negated), letters or single)
        for negated, letters, single in _CONDITION_PART.findall(condition)
    ]
