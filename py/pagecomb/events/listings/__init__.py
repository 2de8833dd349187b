"""The events of a programme, a calendar or a tour, from the repeated records of a page's visible text."""

from pagecomb.events.listings.finding import find_listing

__all__ = ["find_listing"]
