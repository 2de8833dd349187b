"""What every trained tool shares: it is saved as one JSON object with a format version."""

from __future__ import annotations

import math
import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Self

from pagecomb.nlp.models import read_model, write_model


class Stored(ABC):
    """A tool that is made from its JSON, by `train` or by `load`."""

    VERSION: ClassVar[int] = 1

    @abstractmethod
    def __init__(self, data: dict[str, Any]) -> None: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return read_model(Path(path), cls.VERSION, cls)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_model(Path(path), self.to_json())


def finite(value: object) -> float:
    """A number from a model file, checked."""
    if not isinstance(value, int | float) or not -math.inf < value < math.inf:
        raise ValueError(f"{value!r} is not a finite number")
    return value


def string(value: object) -> str:
    """A string from a model file, checked."""
    if not isinstance(value, str):
        raise ValueError(f"{value!r} is not a string")
    return value
