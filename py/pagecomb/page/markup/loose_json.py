"""JSON as sites publish it: with comments, stray or missing commas, bare quotes, wrappers, or no end."""

from __future__ import annotations

import html
import json
import re
from contextlib import suppress
from itertools import accumulate
from typing import Any

# What lies deeper becomes a value of its own. In a browser, a few hundred levels overflow a stack Python can't watch.
_DEEPEST = 100
_BRACKET = re.compile(r"[{}\[\]]")
_TOKEN = re.compile(r"""[{}\[\]"']|//[^\n]*|/\*(?:.*?\*/|.*)|[^\s{}\[\]"',:;]+""", re.S)
_OPENING = re.compile(r"\{|(?<!CDATA)\[(?=\s*+\{)")
# A quote ends a string only before what JSON allows there; any other is part of the text.
_AFTER_STRING = r"""
    \s*+ (?: $ | [}\]] | /[/*]\s                                     # the end, or a comment
      | :\s*+ (?: ["'{\[\d,}-] | true | false | null )               # a key's value
      | ,[\s,]*+ (?: $ | ["'{}\[\]] | /[/*] | -?[\d.]++\s*+[,\]] | (?:true|false|null)\b      # the next member
                   | [\w@]++\s*+:\s*+ (?: ["'{\[] | true | false | null ) ) )                 # an unquoted key
    | [ \t\r]*+ \n \s*+ ["{]                                         # the next member, its comma forgotten
"""
_STRING_END = {quote: re.compile(rf"\\.|({quote})(?={_AFTER_STRING})", re.S | re.X) for quote in "\"'"}
_NO_VALUE = re.compile(r"\s*+:\s*+,")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))", re.S)
_ESCAPED = {"n": "\n", "r": "\n", "t": " ", "b": "", "f": ""}
_WORDS = {"null": None, "undefined": None, "true": True, "false": False}


def parse_loosely(text: str) -> list[Any]:
    """The top-level values in `text`. Numbers are kept as written, in strings."""
    if not _is_too_deep(text):
        with suppress(ValueError, RecursionError):
            return [json.loads(text, strict=False, parse_int=str, parse_float=str)]
    return _salvage(text if '"' in text else html.unescape(text))


def _is_too_deep(text: str) -> bool:
    if text.count("{") + text.count("[") <= _DEEPEST:
        return False
    return max(accumulate(1 if bracket in "{[" else -1 for bracket in _BRACKET.findall(text))) > _DEEPEST


def _salvage(text: str) -> list[Any]:
    """Read brackets, strings and words; commas and colons say nothing that their order doesn't."""
    found: list[Any] = []
    opened: list[tuple[str, list[Any]]] = []
    position = 0
    while token := (_TOKEN if opened else _OPENING).search(text, position):
        word, position = token[0], token.end()
        if word in ("{", "["):
            opened.append((word, []))
        elif word in ("}", "]"):
            _close(opened, found)
        elif word in _STRING_END:
            string, position = _read_string(text, position, word)
            opened[-1][1].append(string)
        elif not word.startswith(("//", "/*")):
            opened[-1][1].append(_WORDS.get(word, word))
        if opened and _lacks_value(opened[-1], text, position):
            opened[-1][1].append(None)
    while opened:
        _close(opened, found)
    return found


def _lacks_value(container: tuple[str, list[Any]], text: str, position: int) -> bool:
    """Whether a key was just read that a template left without a value, as in `"rating": ,`."""
    bracket, members = container
    return bracket == "{" and len(members) % 2 == 1 and _NO_VALUE.match(text, position) is not None


def _close(opened: list[tuple[str, list[Any]]], found: list[Any]) -> None:
    bracket, members = opened.pop()
    pairs = zip(members[::2], members[1::2], strict=False)
    value = members if bracket == "[" else {key: member for key, member in pairs if isinstance(key, str)}
    (opened[-1][1] if len(opened) % _DEEPEST else found).append(value)


def _read_string(text: str, start: int, quote: str) -> tuple[str, int]:
    end = next((match.start() for match in _STRING_END[quote].finditer(text, start) if match[1]), len(text))
    unescaped = _ESCAPE.sub(_unescape, text[start:end])
    return unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"), end + 1


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else _ESCAPED.get(escape[2], escape[2])
