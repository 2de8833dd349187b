"""Events, from a page's markup and from its visible text."""

from pagecomb.events.finding import find_events

__all__ = ["find_events"]
