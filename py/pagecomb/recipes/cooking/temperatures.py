"""Temperatures in a text, in Celsius or in Fahrenheit."""

from __future__ import annotations

import re

from pagecomb.nlp.models import Json, Language
from pagecomb.recipes.ingredients.vocabulary import VERSION, listed

# Where no scale is named. Lower numbers may be angles, and an oven is never set to 300 °C and more.
_UNNAMED_CELSIUS = range(100, 300)
_UNNAMED_FAHRENHEIT = range(275, 600)
# Without a degree sign, "12 C" may be cups.
_LOWEST_WITHOUT_SIGN = 60
_COOLEST_OVEN = {"C": 120, "F": 250}
# The marks on an oven's dial.
_DIAL_STEP = {"C": 10, "F": 25}
# "350 °F (180 °C)" and "200C/180C Fan/400F" give both scales already.
_TWIN_DISTANCE = 30


class _Notation:
    def __init__(self, pack: Json) -> None:
        self.is_celsius = pack.get("unnamed_degrees", "C") == "C"
        words = "".join(f"|{re.escape(word)}\\b" for word in listed(pack.get("degrees", "")))
        joints = "".join(f"| {re.escape(word)} " for word in listed(pack.get("ranges", "")))
        self.pattern = re.compile(
            rf"(?<![\d.,])(?<!(?<!\w)[-−])(?:(?P<low>\d{{2,3}})[°º˚]?(?P<joint> ?[-–—/] ?{joints}))?(?P<high>\d{{2,3}})"
            rf"(?P<sign>\s?(?i:[°º˚⁰]{words}))?(?:[\s-]?(?P<scale>[℃℉]|(?i:celsi\w+|centigrade|fahrenheit)|[CF]\b|(?<=[°º˚])[cf]\b))?"
        )


def convert_temperatures(text: str, language: Language, celsius: bool) -> str:
    notation = language.load("ingredients", VERSION, _Notation)
    target = "C" if celsius else "F"
    scales = {match.start(): _scale(match, notation) for match in notation.pattern.finditer(text)}

    def converted(match: re.Match[str]) -> str:
        nearby = range(match.start() - _TWIN_DISTANCE, match.end() + _TWIN_DISTANCE)
        if scales[match.start()] is None or any(scales.get(position) == target for position in nearby):
            return match[0]
        degrees = [str(_converted(int(number), target)) for number in match.group("low", "high") if number]
        return f"{(match['joint'] or '').join(dict.fromkeys(degrees))} °{target}"

    return notation.pattern.sub(converted, text)


def _scale(match: re.Match[str], notation: _Notation) -> str | None:
    degrees = int(match["high"])
    if named := match["scale"]:
        if not match["sign"] and named in "CF" and degrees < _LOWEST_WITHOUT_SIGN:
            return None
        return "F" if named[0] in "Ff℉" else "C"
    if match["sign"] and notation.is_celsius and degrees in _UNNAMED_CELSIUS:
        return "C"
    return "F" if match["sign"] and degrees in _UNNAMED_FAHRENHEIT else None


def _converted(degrees: int, target: str) -> int:
    """An oven's setting goes to the nearest mark on the dial. Meat and sugar need the very degree."""
    source, exact = ("F", (degrees - 32) / 1.8) if target == "C" else ("C", degrees * 1.8 + 32)
    is_setting = degrees >= _COOLEST_OVEN[source] and degrees % (5 if source == "C" else _DIAL_STEP["F"]) == 0
    step = _DIAL_STEP[target] if is_setting else 1
    return round(exact / step) * step
