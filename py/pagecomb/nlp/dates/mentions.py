"""What a text says of a date or a time, before anything is inferred."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Zone(NamedTuple):
    """Minutes east of UTC in winter, and whose rule moves the clocks in summer."""

    offset: int
    summer: Literal["us", "eu"] | None = None


class Parts(NamedTuple):
    """One end of a mention. What the text doesn't state is None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None  # Monday is 0
    days_ahead: int | None = None  # 1 for "tomorrow"
    order: Literal["day", "month", "either"] | None = None  # which came first; "either" is stored as if the day did
    separator: str | None = None  # of a date in figures
    hour: int | None = None  # 24 is the midnight that ends the day
    minute: int | None = None
    half: Literal["am", "pm", "either"] | None = None  # None on a 24-hour clock; "pm" is already added to `hour`
    zone: Zone | None = None

    def __repr__(self) -> str:
        stated = [f"{name}={value!r}" for name, value in self._asdict().items() if value is not None]
        return f"Parts({', '.join(stated)})"

    def at(self, time: Parts) -> Parts:
        """This date with another's time of day."""
        return Parts(*self[:_TIME_FIELDS], *time[_TIME_FIELDS:])  # type: ignore[arg-type]

    def swapped(self) -> Parts:
        """The other reading of a date in figures."""
        return self._replace(month=self.day, day=self.month)


_TIME_FIELDS = Parts._fields.index("hour")


class Mention(NamedTuple):
    """A date, a time or both at `start:end` of a text. `last` is the end of a range."""

    start: int
    end: int
    first: Parts
    last: Parts | None = None
    time_start: int | None = None

    @property
    def has_date(self) -> bool:
        """Whether it names one day, unlike "March 2027" or "Sat 12"."""
        return bool(self.first.month and self.first.day) or self.first.days_ahead is not None

    @property
    def has_time(self) -> bool:
        return self.first.hour is not None

    @property
    def time_position(self) -> int:
        """Where its time begins, or else where it does."""
        return self.start if self.time_start is None else self.time_start

    def at(self, time: Mention) -> Mention:
        """This date with the time, or range of times, of another mention."""
        last = (self.last or Parts()).at(time.last) if time.last else self.last
        return Mention(self.start, self.end, self.first.at(time.first), last, time.time_start)
