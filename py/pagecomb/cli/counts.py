"""Whole numbers as the values of options."""

import argparse
import sys


def count(text: str) -> int:
    if not text.isdecimal() or int(text) > sys.maxsize:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def positive(text: str) -> int:
    if not count(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return int(text)
