"""The rows of one recipe."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Outline:
    """Rows by their place in the sheet. `heading` is the title, where it is what sets a recipe off from the next."""

    ingredients: list[int] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    heading: int | None = None

    @property
    def first(self) -> int:
        return min(self.ingredients[:1] + self.steps[:1])

    @property
    def last(self) -> int:
        return max(self.ingredients[-1:] + self.steps[-1:])
