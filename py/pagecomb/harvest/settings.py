"""The choices of a harvest, which travel to every worker."""

from __future__ import annotations

from dataclasses import dataclass

from pagecomb.harvest.guard import Network


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each is the option of `pagecomb harvest` with the same name."""

    per_site: int = 20
    chunk_size: int = 100
    render: bool = False
    delay: float = 1.0
    timeout: float = 30.0
    retries: int = 2
    max_bytes: int = 20_000_000
    user_agent: str = "pagecomb"
    allow: tuple[Network, ...] = ()
