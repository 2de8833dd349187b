"""Files as people have them: gzipped, saved as MHTML, in any charset, or not pages at all."""

from __future__ import annotations

import re
import zlib
from typing import NamedTuple

from pagecomb.page.charsets import decode_text, wide_charset
from pagecomb.page.errors import PageError, too_large

MAX_BYTES = 50_000_000

_GZIP = b"\x1f\x8b"
_PDF = re.compile(rb"\s{0,1024}%PDF-")
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avi|mif)|II\*\0|MM\0\*|BM....\0\0\0\0"
    rb"|(?:<\?xml[^>]{0,200}>)?\s{0,200}<svg\s(?!.*<(?:html|body|div|p|h1)\b)",
    re.S,
)
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32)])
_MOST_CONTROLS = 0.05
_MIME = re.compile(rb"[\w-]+:.{0,4000}?^content-type:\s*multipart/|content-type:\s*multipart/", re.I | re.S | re.M)
_HEAD_BYTES = 8192
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")
_SAVED_FROM_REACH = 1000


class Unpacked(NamedTuple):
    """A file's HTML or plain text, and the address that the file says it was saved from."""

    text: str
    url: str | None = None


def decode(data: bytes, charset: str | None = None) -> str:
    """The HTML or plain text in a file."""
    return unpack(data, charset).text


def unpack(data: bytes, charset: str | None = None) -> Unpacked:
    if data.startswith(_GZIP):
        data = _gunzip(data)
    check_size(len(data))
    _refuse_binary(data[:_HEAD_BYTES])
    if _MIME.match(data, 0, _HEAD_BYTES):
        return _unpack_mhtml(data)
    return Unpacked(decode_text(data, charset))


def saved_from(html: str) -> str | None:
    """The address that "Save page as" leaves near the top."""
    found = _SAVED_FROM.search(html, 0, _SAVED_FROM_REACH)
    return found[1] if found else None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"it is over {MAX_BYTES // 1_000_000} MB")


def _gunzip(data: bytes) -> bytes:
    unpacked = bytearray()
    while data.startswith(_GZIP):
        member = zlib.decompressobj(wbits=31)
        try:
            unpacked += member.decompress(data, MAX_BYTES + 1 - len(unpacked))
        except zlib.error as error:
            raise PageError("damaged", "the gzip file is damaged; download or save it again") from error
        check_size(len(unpacked))
        if not member.eof:
            raise PageError("damaged", "the gzip file is cut short; download or save it again")
        data = member.unused_data
    return bytes(unpacked)


def _refuse_binary(head: bytes) -> None:
    if _PDF.match(head):
        raise PageError("pdf", "this is a PDF, not a web page; copy its text and give pagecomb that")
    if _IMAGE.match(head):
        raise PageError("image", "this is an image, not a web page; give pagecomb the page or its text")
    if head.startswith(b"bplist"):
        raise PageError("binary", 'this is a Safari web archive; save the page again as "Page Source"')
    if head.startswith(b"WARC/1."):
        raise PageError("binary", "this is a WARC crawl, not one page; give `pagecomb extract` the file's name")
    if head.startswith(b"PK\x03\x04"):
        raise PageError("binary", "this is a zip archive or an office document; unpack it, or copy its text")
    if len(head) - len(head.translate(None, _CONTROLS)) > _MOST_CONTROLS * len(head) and not wide_charset(head):
        raise PageError("binary", "this is a binary file, not a web page; give pagecomb HTML, MHTML or plain text")


def _unpack_mhtml(data: bytes) -> Unpacked:
    import email  # slow to import, and few inputs need it

    try:
        parts = list(email.message_from_bytes(data).walk())
    except RecursionError as error:
        raise too_large("its MHTML parts are nested too deeply") from error
    for wanted in ("text/html", "application/xhtml+xml", "text/plain"):
        for part in parts:
            if part.get_content_type() == wanted and isinstance(body := part.get_payload(decode=True), bytes):
                return Unpacked(decode_text(body, part.get_content_charset()), str(part["content-location"] or ""))
    raise PageError("damaged", "the MHTML file holds no page; save it again")
