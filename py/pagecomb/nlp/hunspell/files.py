"""Hunspell's .aff and .dic files, read into the JSON that a stemmer is made from."""

from __future__ import annotations

import codecs
import re
from typing import Any

from pagecomb.nlp.hunspell.rules import Rule

_ENCODING = re.compile(rb"^SET[ \t]+(?:microsoft-)?([\w-]+)", re.M)
_MARKS = {"FORBIDDENWORD": "forbidden", "NEEDAFFIX": "incomplete", "PSEUDOROOT": "incomplete", "CIRCUMFIX": "circumfix"}
# A word's line may go on with fields such as "po:noun", and a slash in the word is escaped.
_FIELDS = re.compile(r"\t| \w\w:")
_FLAGS_START = re.compile(r"(?<=[^\\])/")
_FIRST_SPARE_CHARACTER = 0x10000


def read_files(aff: bytes, dic: bytes | None) -> dict[str, Any]:
    """The rules and the words. Raises ValueError, which names the line, for what is not in Hunspell's format."""
    aff = aff.removeprefix(codecs.BOM_UTF8)
    declared = _ENCODING.search(aff)
    encoding = declared[1].decode() if declared else "iso-8859-1"
    reader = _Reader()
    for number, line in enumerate(_lines(aff, encoding), 1):
        try:
            reader.read_directive(line.split())
        except (ValueError, LookupError) as error:
            raise ValueError(f"line {number} of the affix file is malformed: {line[:60]!r}") from error
    if not reader.rules:
        raise ValueError("the affix file has no PFX or SFX rules")
    words = None if dic is None else reader.read_words(_lines(dic.removeprefix(codecs.BOM_UTF8), encoding))
    return {"rules": reader.rules, "marks": reader.marks, "conversions": reader.conversions, "words": words}


def _lines(data: bytes, encoding: str) -> list[str]:
    try:
        # Comments are often in another encoding than the one declared.
        return [line.decode(encoding, "replace") for line in data.splitlines()]
    except (LookupError, ValueError) as error:
        raise ValueError(f"the affix file declares the unknown encoding {encoding}") from error


class _Reader:
    def __init__(self) -> None:
        self.rules: list[Rule] = []
        self.marks: dict[str, str] = {}
        self.conversions: dict[str, str] = {}
        self._flag_type = ""
        self._compound_only = ""
        self._aliases: list[str] = []
        self._characters: dict[str, str] = {}
        # For each table of affixes: whether it crosses, and how many of its rules are still to come.
        self._tables: dict[tuple[str, str], tuple[bool, int]] = {}

    def read_directive(self, fields: list[str]) -> None:
        match fields:
            case ["PFX" | "SFX", *_]:
                self._read_affix(fields[0], fields[1], fields[2:])
            case ["FLAG", flag_type, *_]:
                self._flag_type = flag_type
            case ["AF", flags, *_]:
                # The first line gives the count, which keeps the place of the unused number 0.
                self._aliases.append(self._flags(flags) if self._aliases else "")
            case ["ICONV", written, meant, *_] if not meant.startswith("#"):
                self.conversions[written] = meant
            case ["ONLYINCOMPOUND", flag, *_]:
                self._compound_only = self._flags(flag)[0]
            case [name, flag, *_] if name in _MARKS:
                self.marks[_MARKS[name]] = self._flags(flag)[0]

    def read_words(self, lines: list[str]) -> dict[str, list[str]]:
        """The words, grouped by their flags."""
        if not lines or not lines[0].strip()[:1].isdecimal():
            raise ValueError("the dictionary does not start with its number of words")
        words: dict[str, list[str]] = {}
        for number, line in enumerate(lines[1:], 2):
            word, *written = _FLAGS_START.split(_FIELDS.split(line, maxsplit=1)[0].strip(), maxsplit=1)
            try:
                flags = self._aliased(written[0].partition(" ")[0]) if written else ""
            except (ValueError, LookupError) as error:
                raise ValueError(f"line {number} of the dictionary is malformed: {line[:60]!r}") from error
            if word and self._stands_alone(flags):
                words.setdefault(flags, []).append(word.replace("\\/", "/"))
        return words

    def _read_affix(self, kind: str, flag: str, fields: list[str]) -> None:
        crosses, left = self._tables.get((kind, flag), (False, 0))
        if left <= 0:
            self._tables[kind, flag] = fields[0] == "Y", int(fields[1])
            return
        self._tables[kind, flag] = crosses, left - 1
        add, _, written = fields[1].partition("/")
        strip, add = ("" if letters == "0" else letters for letters in (fields[0], add))
        condition = fields[2] if len(fields) > 2 else "."
        if self._stands_alone(grants := self._aliased(written)):
            self.rules.append(Rule(kind == "SFX", self._flags(flag)[0], strip, add, condition, crosses, grants))

    def _stands_alone(self, flags: str) -> bool:
        return not (self._compound_only and self._compound_only in flags)

    def _aliased(self, written: str) -> str:
        return self._aliases[int(written)] if self._aliases and written else self._flags(written)

    def _flags(self, written: str) -> str:
        """Flags as one character each, however the file spells them."""
        if self._flag_type not in ("long", "num"):
            return written
        names = re.findall(".." if self._flag_type == "long" else r"\d+", written)
        spare = self._characters
        return "".join(spare.setdefault(name, chr(_FIRST_SPARE_CHARACTER + len(spare))) for name in names)
