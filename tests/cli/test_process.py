"""The command as a process of its own: signals, pipes, locales and caps on memory."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, terminals and resource limits")

EXTRACT = [sys.executable, "-m", "pagecomb", "extract", "--today", "2027-01-10"]
JSONL = [*EXTRACT, "--format", "jsonl"]


def test_ctrl_c_ends_quietly_and_leaves_no_file(samples, tmp_path):
    os.mkfifo(waiting := tmp_path / "waiting.html")
    command = [*JSONL, "-o", tmp_path / "out.jsonl", samples / "bramboracka.html", waiting]

    def heed_ctrl_c():  # a background job ignores it, and so would its children
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stderr=PIPE, preexec_fn=heed_ctrl_c) as process, waiting.open("w"):
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    assert list(tmp_path.iterdir()) == [waiting]


def test_a_closed_pipe_ends_quietly(samples):
    with subprocess.Popen(JSONL, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        process.stdin.write((samples / "bramboracka.html").read_bytes())
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize(
    "settings",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TZ": "Pacific/Kiritimati"},
        {"PYTHONIOENCODING": "cp437", "TZ": "America/Adak", "PYTHONHASHSEED": "7"},
    ],
    ids=["ascii", "windows"],
)
@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_locale_and_time_zone_change_nothing(samples, tmp_path, settings, form):
    shutil.copytree(samples, folder := tmp_path / "uložené stránky")
    command = [*EXTRACT, "--format", form, folder]
    plain = subprocess.check_output(command)
    assert "Bramboračka".encode() in plain
    assert subprocess.check_output(command, env=os.environ | settings) == plain


def test_a_console_with_few_letters_shows_what_it_can(samples):
    screen, terminal = os.openpty()
    settings = {"PYTHONIOENCODING": "cp852", "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*EXTRACT, samples / "repair-cafe.html"], stdout=terminal, env=os.environ | settings, check=True)
    shown = os.read(screen, 10_000).decode("cp852")
    os.close(screen), os.close(terminal)
    assert "\x1b[1mSpring Repair Café\x1b[0m" in shown
    assert "10:30-14:00" in shown


PAST_LIMITS = {
    "over 50 MB": lambda: gzip.compress(b"<p>a" * 2_500_000) * 400,  # 4 GB when unpacked
    "2,000 deep": lambda: b"<div>" * 1_000_000,
    "1,000,000 elements": lambda: b"<br>" * 5_000_000,
    "500,000 lines": lambda: b"<p>a" * 600_000,
}


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_a_page_past_a_limit_is_refused_under_a_cap(limit):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000, 1_000_000_000))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    run = subprocess.run(JSONL, input=PAST_LIMITS[limit](), capture_output=True, preexec_fn=cap, check=False)
    assert (run.returncode, run.stderr) == (1, b"")
    assert limit in json.loads(run.stdout)["error"]
