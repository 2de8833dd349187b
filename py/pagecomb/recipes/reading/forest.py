"""Boosted trees that score every row of a page at once.

A feature is a column with one byte for each row. The rows that reach a node are one big integer with a
16-bit lane for each row, so a split is one `&` and a leaf one multiplication, however many rows there are.
"""

from __future__ import annotations

import struct
from collections.abc import Mapping
from typing import Any

from pagecomb.nlp.models import ModelError

Columns = Mapping[str, bytes]

LEAF_UNIT = 1 / 32  # of a logit
_LANE_MIDDLE = 1 << 15
_ABOVE = {threshold: bytes(threshold + 1) + b"\1" * (255 - threshold) for threshold in range(256)}


class Forest:
    """`splits` are (feature, threshold) pairs. `nodes` lists the trees in preorder, the lower branch first:
    an odd number n is split n // 2, and an even number n a leaf worth n // 2 units."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._splits = [(str(name), _ABOVE[threshold]) for name, cuts in data["splits"].items() for threshold in cuts]
        self._nodes: list[int] = data["nodes"]
        self._features = {name for name, _ in self._splits}
        self._check()

    def scores(self, columns: Columns, count: int) -> list[float]:
        """The logit of each of `count` rows."""
        if unknown := self._features - columns.keys():
            raise ModelError(f"the model recipes.json is damaged (no feature is called {min(unknown)}); train it again")
        wide = {name: _widen(columns[name]) for name in self._features}
        above = [int.from_bytes(wide[name].translate(table), "little") for name, table in self._splits]
        everyone = int.from_bytes(b"\1\0" * count, "little")
        total, rows = everyone * _LANE_MIDDLE, everyone
        waiting: list[int] = []
        for node in self._nodes:
            if node & 1:
                higher = rows & above[node >> 1]
                waiting.append(higher)
                rows ^= higher
            else:
                if rows:
                    total += rows * (node >> 1)
                rows = waiting.pop() if waiting else everyone
        lanes = struct.unpack(f"<{count}H", total.to_bytes(2 * count, "little"))
        return [(lane - _LANE_MIDDLE) * LEAF_UNIT for lane in lanes]

    def _check(self) -> None:
        due = reach = largest = 0  # the leaves that the tree in hand still needs; the most that the trees may add
        for node in self._nodes:
            due = due or 1
            if node & 1:
                if not 0 <= node >> 1 < len(self._splits):
                    raise ValueError("a tree names a split that is not there")
                due += 1
                continue
            due, largest = due - 1, max(largest, abs(node >> 1))
            if not due:
                reach, largest = reach + largest, 0
        if due or reach >= _LANE_MIDDLE:
            raise ValueError("a tree is cut short or its scores are out of range")


def _widen(column: bytes) -> bytes:
    wide = bytearray(2 * len(column))
    wide[::2] = column
    return bytes(wide)
