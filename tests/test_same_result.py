"""A page gives the same result however it was saved."""

import gzip
import re
import unicodedata
from datetime import date
from email.message import EmailMessage

import pytest
from bs4 import BeautifulSoup

from pagecomb import extract


def in_text(change):
    return lambda html: re.sub(r"(?<=>)[^<]+", lambda text: change(text[0]), html)


def legacy(charset, declared):
    return lambda html: html.replace("utf-8", declared).encode(charset, "xmlcharrefreplace")


def xhtml(html):
    closed = re.sub(r"<((?:br|meta)\b[^>]*)>", r"<\1/>", html).replace("</head>", '<script src="a.js"/></head>')
    return '<?xml version="1.0"?>\n' + closed.replace("<html", '<html xmlns="http://www.w3.org/1999/xhtml"')


def mhtml(html):
    message = EmailMessage()
    message.set_content(html, subtype="html", cte="quoted-printable")
    message.add_related(b"\x89PNG", maintype="image", subtype="png")
    return message.as_bytes()


SAVINGS = {
    "windows-1250": legacy("cp1250", "windows-1250"),
    "windows-1250 called UTF-8": legacy("cp1250", "utf-8"),
    "ISO-8859-2": legacy("iso-8859-2", "iso-8859-2"),
    "ISO-8859-2 with no charset": legacy("iso-8859-2", ""),
    "entities": legacy("ascii", "us-ascii"),
    "UTF-16": lambda html: html.encode("utf-16"),
    "BOM": lambda html: html.encode("utf-8-sig"),
    "decomposed accents": lambda html: unicodedata.normalize("NFD", html),
    "no-break spaces": in_text(lambda text: re.sub(r"(?<=\S) (?=\S)", "\xa0", text)),
    "soft hyphens": in_text(lambda text: re.sub(r"(?<=[a-z]{3})(?=[a-z]{3})", "\xad", text)),
    "CRLF": lambda html: html.replace("\n", "\r\n"),
    "upper-case tags": lambda html: re.sub(r"</?\w+|\b(?:href|lang)=", lambda tag: tag[0].upper(), html),
    "unclosed tags": lambda html: re.sub(r"</(?:p|li|td|tr|head|body|html)>", "", html),
    "minified": lambda html: re.sub(r">\s*\n\s*<", "><", html).replace("\n", " "),
    "no head or body": lambda html: re.sub(r"<!doctype html>|</?(?:html|head|body)\b[^>]*>", "", html),
    "XHTML": xhtml,
    "MHTML": mhtml,
    "gzip": lambda html: gzip.compress(html.encode()),
    "a soup": lambda html: BeautifulSoup(html, "html.parser"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["bramboracka", "lemon-cake", "repair-cafe", "kino"])
def test_the_result_is_that_of_the_clean_page(samples, name, saving):
    html, today = (samples / f"{name}.html").read_text(encoding="utf-8"), date(2027, 1, 10)
    clean = extract(html, today=today)
    assert clean.recipes or clean.events
    assert extract(SAVINGS[saving](html), today=today).to_dict() == clean.to_dict()
