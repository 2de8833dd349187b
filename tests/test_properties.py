"""The fuzzers' properties, on seeded mutations of their seeds and on what fuzzing has found."""

import random
import re

import pytest

from fuzz.seeds import SEEDS
from fuzz.targets import TARGETS

AWKWARD = [
    *("", " ", "\n", "\0", "0", "00", "-1", "24", "31", "9999", "1e999", "9" * 5000, "1/0", "½", "²", "٣", "İ", "ß"),
    *('"', "\\", "\\ud800", "&#0;", "{", "[]", "null", "true", "<br>", "</", "-", ":", ".", "(", "=", "%"),
]


def mutations(target, count):
    chance = random.Random(target)
    for _ in range(count):
        pieces = re.findall(r"\d+|[^\W\d]+|.", chance.choice(SEEDS[target]), re.S)
        for _ in range(chance.randint(1, 4)):
            pieces[chance.randrange(len(pieces))] = chance.choice(chance.choice([AWKWARD, pieces]))
        yield "".join(pieces).encode()


@pytest.mark.parametrize("target", TARGETS)
def test_a_parser_survives_mutations_of_good_input(target):
    for data in mutations(target, 200):
        try:
            TARGETS[target](data)
        except Exception as error:
            pytest.fail(f"{error!r} on {data!r:.2000}")
