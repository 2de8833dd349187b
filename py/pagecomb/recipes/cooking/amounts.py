"""Amounts as a cook writes them: in the handiest unit, and rounded to what can be measured."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pagecomb.recipes.ingredients.units import GRAMS, LENGTHS, METRIC, SIZES, TOUCHES

# How far rounding may move an amount, as a share of it.
EXACT, CLOSE, LOOSE = 0.002, 0.02, 0.045
# Spoons and cups come in few sizes, so they may be further out.
_SPOONED = 0.07

_GLYPHS = {1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 3 / 8: "⅜", 1 / 2: "½", 5 / 8: "⅝", 2 / 3: "⅔", 3 / 4: "¾", 7 / 8: "⅞"}
_WHOLES: tuple[float, ...] = ()
_HALVES = (1 / 2,)
_QUARTERS = (1 / 4, 1 / 2, 3 / 4)
_CUP_MARKS = (*_QUARTERS, 1 / 3, 2 / 3)
_EIGHTHS = tuple(_GLYPHS)
_DECIMAL_STEPS = (50, 25, 10, 5, 1, 0.5, 0.1, 0.01, 0.001)
_TEASPOONS_IN_A_PINCH = 0.09
# Of these, a cook takes "2–3" rather than 2½.
_NOT_CUT = frozenset({None, "piece", "clove", "slice", "sprig", "leaf", "stalk"})
_MANY = 8


class Amount(NamedTuple):
    low: float
    high: float | None
    unit: str | None
    approximate: bool = False

    @property
    def most(self) -> float:
        return self.high or self.low

    def times(self, factor: float) -> Amount:
        return self._replace(low=self.low * factor, high=self.high and self.high * factor)

    def expressed_in(self, unit: str) -> Amount:
        """The same weight or volume in another unit."""
        return self.times(SIZES[self.unit or ""] / SIZES[unit])._replace(unit=unit)

    def plus(self, other: Amount) -> Amount:
        other = other.expressed_in(self.unit) if self.unit in SIZES else other
        high = self.most + other.most if self.high or other.high else None
        return Amount(self.low + other.low, high, self.unit, self.approximate or other.approximate)


class _Rung(NamedTuple):
    """A unit, the amounts that are written in it, and the fractions that go with them."""

    unit: str
    least: float
    most: float
    fractions: Sequence[float]


_CUPS = (_Rung("cup", 1 / 4, 5, _CUP_MARKS), _Rung("cup", 5, math.inf, _HALVES))
_SPOONS = (_Rung("tbsp", 1, 12, _HALVES), _Rung("tsp", 1 / 4, 6, _QUARTERS), _Rung("tsp", 0, 1, (1 / 8, 1 / 3, 2 / 3)))
_ODD_CUPS = (_Rung("cup", 3 / 4, 2, _EIGHTHS),)
_MANY_SPOONS = (_Rung("tbsp", 12, math.inf, _WHOLES),)
_OUNCES = (_Rung("lb", 1, math.inf, _QUARTERS), _Rung("oz", 4, 32, _HALVES), _Rung("oz", 0, 4, (*_CUP_MARKS, 1 / 8)))
_PART_POUNDS = (_Rung("lb", 1 / 4, 1, _QUARTERS),)


def tidied(amount: Amount, tolerance: float, *, cups: bool = False) -> Amount:
    """`cups` says whether many spoons may become a cup, which only some kitchens have."""
    unit = amount.unit
    if unit in METRIC:
        return _metric(amount, tolerance)
    if unit in ("oz", "lb"):
        return _on_ladder(amount, _PART_POUNDS + _OUNCES if unit == "lb" else _OUNCES)
    if unit in ("cup", "tbsp", "tsp"):
        if amount.expressed_in("tsp").most < _TEASPOONS_IN_A_PINCH:
            return Amount(1, None, "pinch")
        return _on_ladder(amount, _CUPS + _SPOONS + _ODD_CUPS if cups or unit == "cup" else _SPOONS + _MANY_SPOONS)
    return _counted(amount, tolerance)


def _metric(amount: Amount, tolerance: float) -> Amount:
    small, large = ("g", "kg") if amount.unit in GRAMS else ("ml", "l")
    if amount.expressed_in(large).low >= 1 - EXACT:
        amount = amount.expressed_in(large)
    elif amount.unit == large or amount.low < 1:
        amount = amount.expressed_in(small) if amount.unit != "mg" else amount
    return _with_numbers(amount, [_decimal(value, tolerance) for value in _numbers(amount)])


def _decimal(value: float, tolerance: float) -> float:
    """The roundest number within the tolerance. One that is round enough stays: 375 g, 1.25 kg."""
    if value > 1 and any(math.isclose(value, round(value / step) * step) for step in ([5] if value >= 5 else [0.25])):
        return value
    steps = [step for step in _DECIMAL_STEPS if tolerance >= LOOSE or step <= 5]
    candidates = (round(value / step) * step for step in steps)
    return next((rounded for rounded in candidates if abs(rounded - value) <= tolerance * value), value)


def _on_ladder(amount: Amount, ladder: Iterable[_Rung]) -> Amount:
    """The first rung that holds the amount exactly, or else nearly, or else the one that comes closest."""
    options = []
    for rung in ladder:
        exact = amount.expressed_in(rung.unit)
        if rung.least * (1 - _SPOONED) <= exact.low < rung.most:
            rounded = [_nearest(value, rung.fractions) for value in _numbers(exact)]
            error = max(abs(new - old) / old for new, old in zip(rounded, _numbers(exact), strict=True))
            rank = 0 if error <= EXACT and rung.fractions is not _EIGHTHS else max(error, _SPOONED)
            options.append((rank, _with_numbers(exact, rounded)))
    return min(options, key=lambda option: option[0])[1]


def _counted(amount: Amount, tolerance: float) -> Amount:
    numbers = _numbers(amount)
    if amount.unit in TOUCHES:
        return _with_numbers(amount, [_nearest(value, _WHOLES) for value in numbers])
    if amount.unit in _NOT_CUT and amount.low > 2 and tolerance > EXACT:
        if amount.high is None and amount.low < _MANY and abs(amount.low % 1 - 1 / 2) < 0.1:
            return _with_numbers(amount, [math.floor(amount.low), math.ceil(amount.low)])
        return _with_numbers(amount, [_nearest(value, _WHOLES) for value in numbers])
    finely = tolerance <= EXACT or amount.unit in SIZES
    marks = [(*_CUP_MARKS, 1 / 8) if value < 1 else _CUP_MARKS if finely else _HALVES for value in numbers]
    return _with_numbers(amount, list(map(_nearest, numbers, marks)))


def _nearest(value: float, fractions: Sequence[float]) -> float:
    """The nearest whole number, alone or with one of the fractions. Never nothing."""
    whole = math.floor(value)
    candidates = (whole + fraction for fraction in (1, 0, *fractions) if whole + fraction)
    return min(candidates, key=lambda candidate: round(abs(candidate - value), 9))


def _numbers(amount: Amount) -> list[float]:
    return [amount.low] if amount.high is None else [amount.low, amount.high]


def _with_numbers(amount: Amount, numbers: Sequence[float]) -> Amount:
    low, high = round(numbers[0], 6), round(numbers[-1], 6)
    return amount._replace(low=low, high=high if high > low else None)


def written_numbers(amount: Amount, decimal_mark: str) -> str:
    """ "1½", "2–3" or "≈1,25": decimals for metric units, fractions for the others."""
    as_fraction = amount.unit not in METRIC and amount.unit not in LENGTHS - {"inch"}
    numbers = (_written(value, as_fraction).replace(".", decimal_mark) for value in _numbers(amount))
    return "≈" * amount.approximate + "–".join(numbers)


def _written(value: float, as_fraction: bool) -> str:
    glyph = next((glyph for fraction, glyph in _GLYPHS.items() if abs(value % 1 - fraction) < EXACT), None)
    if as_fraction and glyph:
        return f"{int(value) or ''}{glyph}"
    decimals = f"{value:.6f}".rstrip("0").rstrip(".")
    # With three decimals, 1,125 l would be read as a thousand.
    return f"{value:.2f}" if value > 1 and len(decimals.partition(".")[2]) > 2 else decimals
