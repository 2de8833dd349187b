"""Clean a list of addresses of any length: normalise them, drop duplicates and cap each site."""

from __future__ import annotations

import hashlib
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from urllib3.util import parse_url

DEFAULT_PORTS = {"http": 80, "https": 443}

_LONGEST_ADDRESS = 4096
_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}|\[[0-9a-f:.]+\]")
_LONGEST_HOST = 240  # with its port, it must fit a folder's name
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|phpsessid|jsessionid)=", re.I)


def normalise(address: str) -> str | None:
    """An http(s) address in one spelling, without its fragment and tracking; None for anything else."""
    try:
        url = parse_url(address.strip())
    except ValueError:
        return None
    host = (url.host or "").removesuffix(".")
    if url.scheme not in DEFAULT_PORTS or url.auth or len(host) > _LONGEST_HOST or not _HOST.fullmatch(host):
        return None
    port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    query = "&".join(part for part in (url.query or "").split("&") if part and not _TRACKING.match(part))
    normal = f"{url.scheme}://{host}{port}{url.path or '/'}{'?' if query else ''}{query}"
    return normal if len(normal) <= _LONGEST_ADDRESS and _splits(normal) else None


def _splits(address: str) -> bool:
    try:
        return bool(urlsplit(address).hostname)
    except ValueError:
        return False


def site_of(url: str) -> str:
    """The site of a normalised address, which also names its folder in a corpus."""
    return re.sub(r"[][:]", "_", urlsplit(url).netloc.removeprefix("www."))


def page_id(url: str) -> str:
    """A name for a normalised address that ignores the scheme, `www.`, a closing slash and the query's order."""
    parts = urlsplit(url)
    key = f"{site_of(url)} {parts.path.rstrip('/')} {sorted(parts.query.split('&'))}"
    return hashlib.sha256(key.encode()).hexdigest()[:16]


@contextmanager
def cleaned(urls: Iterable[str], per_site: int, counts: Counter[str]) -> Iterator[tuple[int, Iterator[str]]]:
    """How many normalised addresses remain, and those addresses, site by site. They are sorted on disk."""
    with closing(sqlite3.connect("")) as database:
        database.execute("CREATE TABLE pages (site, id, url, PRIMARY KEY (site, id)) WITHOUT ROWID")
        for url in urls:
            row = (site_of(url), page_id(url), url)
            if not database.execute("INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", row).rowcount:
                counts["duplicate address"] += 1
        distinct, kept = database.execute(
            "SELECT total(n), total(min(n, ?)) FROM (SELECT count(*) AS n FROM pages GROUP BY site)", [per_site]
        ).fetchone()
        counts["over the site's cap"] += int(distinct - kept)
        # Ids are hashes, so a site's first few are a fair sample of it, and the same on every run.
        ranked = "SELECT url, row_number() OVER (PARTITION BY site ORDER BY id) AS rank FROM pages"
        yield int(kept), (url for (url,) in database.execute(f"SELECT url FROM ({ranked}) WHERE rank <= ?", [per_site]))
