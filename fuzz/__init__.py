"""Fuzzes the parsers that we wrote: `python -m fuzz --help`."""
