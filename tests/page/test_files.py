import gzip
import quopri

import pytest

from pagecomb import PageError, read_page
from pagecomb.page import files

CZECH = "Žluťoučký švestkový koláč: 2 lžíce másla, špetka skořice a čtyři vejce"
TEXTS = {
    "cp1250": [CZECH, "„Ťapky“ – ľahký čučoriedkový koláč", "Żurek śląski z kiełbasą", "Čočka a vejce, 5 lžic"],
    "iso-8859-2": [CZECH, "Żurek śląski z kiełbasą", "Šťavnaté kuře"],
    "cp1252": [
        "Crème brûlée à l’orange, ½ tasse",
        "Größe für Äpfel",
        "¼ cup, 350°F, £3",
        "Açúcar e limão",
        "Perché è così",
    ],
    "cp1251": ["Нарежьте капусту и морковь, добавьте соль"],
}


def text_of(data):
    return read_page(data).text


@pytest.mark.parametrize("declared", ["", "utf-8", "iso-8859-1", "windows-1250", "iso-8859-2", "nonsense", "base64"])
@pytest.mark.parametrize(("charset", "text"), [(charset, text) for charset in TEXTS for text in TEXTS[charset]])
def test_a_legacy_charset_is_found_whatever_is_declared(charset, text, declared):
    assert text_of(f'<meta charset="{declared}"><p>{text}</p>'.encode(charset)) == text


@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_outranks_a_wrong_declaration(charset):
    assert text_of(f'<meta charset="windows-1250"><p>{CZECH}</p>'.encode(charset)) == CZECH


@pytest.mark.parametrize(("charset", "text"), [("shift_jis", "親子丼の作り方"), ("iso-8859-7", "Σούπα με φακές")])
def test_other_scripts_follow_their_declaration(charset, text):
    assert text_of(f'<meta charset="{charset}"><p>{text}</p>'.encode(charset)) == text
    assert files.decode(text.encode(charset), charset) == text


def test_a_stray_byte_does_not_spoil_utf_8():
    assert text_of(f"<p>{CZECH}</p><p>".encode() + b"\xa9") == f"{CZECH}\n\ufffd"


def test_gzip_in_one_member_or_several():
    assert text_of(gzip.compress(b"<p>one") + gzip.compress(b" two</p>")) == "one two"


def test_mhtml_gives_its_page_and_address():
    head = (
        b"From: <Saved by a browser>\r\nMIME-Version: 1.0\r\n"
        b'Content-Type: multipart/related;\r\n\tboundary="--b"\r\n\r\n'
        b"----b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"Content-Location: https://example.org/a\r\n\r\n"
    )
    tail = b"\r\n----b\r\nContent-Type: text/css\r\n\r\np {}\r\n----b--\r\n"
    page = read_page(head + quopri.encodestring(f'<p class="a">{CZECH}</p>'.encode()) + tail)
    assert (page.text, page.url) == (CZECH, "https://example.org/a")


REFUSED = {
    "pdf": (b"%PDF-1.7\n", "pdf", "copy its text"),
    "png": (b"\x89PNG\r\n\x1a\n", "image", "an image"),
    "jpeg": (b"\xff\xd8\xff\xe0", "image", "an image"),
    "svg": (b'<?xml version="1.0"?>\n<svg xmlns="a"></svg>', "image", "an image"),
    "zip": (b"PK\x03\x04", "binary", "zip archive"),
    "noise": (bytes(range(256)), "binary", "binary file"),
    "empty": (b"", "empty", "empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "empty", "empty"),
    "cut gzip": (gzip.compress(b"<p>text</p>" * 50)[:-12], "damaged", "cut short"),
    "bad gzip": (b"\x1f\x8bnot really", "damaged", "damaged"),
}


@pytest.mark.parametrize(("data", "code", "words"), REFUSED.values(), ids=REFUSED)
def test_what_is_no_page_is_refused_by_its_cause(data, code, words):
    with pytest.raises(PageError, match=words) as refusal:
        read_page(data)
    assert refusal.value.code == code
