"""Bytes to text. The bytes themselves outrank a declared charset, which is often missing or wrong."""

from __future__ import annotations

import codecs
import re
from collections import Counter

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(rb"""<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]{2,30})""", re.I)
_HEAD_BYTES = 65_536
_ASCII = bytes(range(128))
_HIGH_RUN = re.compile(rb"[\x80-\xff]{3,}")
_LONE_HIGH = re.compile(rb"[\x80-\xff](?<![a-zA-Z\x80-\xff].)(?![a-zA-Z\x80-\xff])")

# What browsers take these names to mean.
_SUPERSETS = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_LATIN = ("cp1252", "cp1250", "iso8859-2")
_OTHER_CHARSETS = re.compile(r"cp(?:125\d|874|9\d\d|8\d\d)|iso8859-\d+|koi8-.|gb.+|big5.*|euc_.+|mac-.+|tis-620")
# Under the right charset, a text's accented letters belong to one of these alphabets.
_ALPHABETS = (
    "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ",
    "äöüßé", "àâçèéêëîïôùûœ", "áéíñóúü¿¡ª", "àèéìòù", "àáâãçéêíóôõúª", "éèëïöü", "åäöæøé",
)  # fmt: skip
_ONE_LETTER_WORDS = "àáåèéó"
_SUFFIXES = "®º"  # signs that touch a word as often as not
_SIGNS = "\xa0\xad–—‘’‚“”„…•·°×€§´™½¼¾£©«»"
_SIGN_IN_WORD = 0.9  # less likely than a letter with the same byte in another charset
_CYRILLIC_SHARE, _CYRILLIC_BYTES = 0.75, 20


def wide_charset(data: bytes) -> str | None:
    """UTF-16 or UTF-32, told by a BOM or by a zero in every other byte."""
    for bom, charset in _BOMS:
        if data.startswith(bom):
            return charset
    even, odd = data[0:2000:2], data[1:2000:2]
    for zeros, letters, charset in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if 2 * zeros.count(0) > len(zeros) and 0 not in letters[:100]:
            return charset
    return None


def decode_text(data: bytes, declared: str | None = None) -> str:
    """The text of `data`. `declared` is the charset that came with it, as in an HTTP header."""
    if wide := wide_charset(data):
        return data.decode(wide, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("utf-8-sig", "replace")
    broken = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) > 2 * broken or data.startswith(codecs.BOM_UTF8):
        return text  # UTF-8 with a few stray bytes
    return data.decode(_legacy_charset(data, declared), "replace")


def _legacy_charset(data: bytes, declared: str | None) -> str:
    in_page = _DECLARATION.search(data, 0, _HEAD_BYTES)
    named = _codec_name(declared) or _codec_name(in_page[1].decode() if in_page else None)
    if named and named not in _LATIN:
        return named
    high = Counter(data.translate(None, _ASCII))
    if sum(map(len, _HIGH_RUN.findall(data))) > max(_CYRILLIC_SHARE * high.total(), _CYRILLIC_BYTES):
        return "cp1251"  # whole words of high bytes are no Latin script
    alone = Counter(b"".join(_LONE_HIGH.findall(data)))
    candidates = (named, *_LATIN) if named else _LATIN
    return max(candidates, key=lambda charset: _plausibility(high - alone, alone, charset))


def _codec_name(label: str | None) -> str | None:
    """Python's name for a legacy charset; None for UTF-8, which the bytes have disproved, and for nonsense."""
    try:
        name = codecs.lookup(label or "").name
    except (LookupError, ValueError):
        return None
    name = _SUPERSETS.get(name, name)
    return name if _OTHER_CHARSETS.fullmatch(name) else None


def _plausibility(in_words: Counter[int], alone: Counter[int], charset: str) -> float:
    """How many of a text's high bytes make sense in `charset`."""
    read = [bytes([byte]).decode(charset, "replace").lower() for byte in range(256)]

    def among(counts: Counter[int], characters: str) -> int:
        return sum(count for byte, count in counts.items() if read[byte] in characters)

    letters = max(among(in_words, alphabet + _SUFFIXES) for alphabet in _ALPHABETS)
    return letters + _SIGN_IN_WORD * among(in_words, _SIGNS) + among(alone, _SIGNS + _SUFFIXES + _ONE_LETTER_WORDS)
