"""The two ways in which a run goes wrong: as a whole, or for one page."""


class RunError(Exception):
    """A run can't go on. The message names the cause and what to do."""


class Dropped(Exception):
    """A page is left out. The message is the reason under which it is counted."""
