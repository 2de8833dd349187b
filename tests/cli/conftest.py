import io
import json
import sys
from typing import NamedTuple

import pytest

from pagecomb.cli.main import main


class Run(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def results(self):
        return [json.loads(line) for line in self.data.splitlines()]


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Runs the command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as refusal:
            status = refusal.code
        out, err = capsysbinary.readouterr()
        return Run(status, out, err.decode())

    return run
