"""The one error that reading a page raises."""

from typing import Literal

Cause = Literal["empty", "pdf", "image", "binary", "damaged", "too-large", "script-only", "capture"]


class PageError(ValueError):
    """The input can't be read as a page. The message says why and what to do; `cause` is the same for programs."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause

    def __reduce__(self) -> tuple[type["PageError"], tuple[Cause, str]]:
        return PageError, (self.cause, str(self))


def too_large(reason: object) -> PageError:
    return PageError("too-large", f"the page is too large: {reason}; save or paste only the part that you need")
