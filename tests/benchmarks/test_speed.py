"""The table of timings is made, and leaves nothing out. No test here judges a time."""

import subprocess
import sys
from importlib import import_module

import pytest


def test_the_chosen_rows_are_timed_at_each_size_that_they_have(pytestconfig):
    only = "command --help$|domain init|baseline, an e|api/bookings"
    command = [sys.executable, "-m", "benchmarks.speed", "--seed", "3", "--only", only]
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True).splitlines()
    rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in printed[4:]]

    assert {row[1]: (bool(row[3]), bool(row[4])) for row in rows} == {
        "--help": (True, False),
        "domain init": (True, True),
        "baseline, an echo": (True, False),
        "baseline, an empty route": (True, False),
        "GET /api/bookings": (True, True),
    }


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("commands", "labels import"),
        ("messages", "resume"),
        ("routes", "PUT /api/raters"),
        ("pages", "console studies"),
    ],
)
def test_a_table_that_leaves_something_out_is_refused(kind, name):
    module = import_module(f"benchmarks.speed.{kind}")
    check_covered = import_module("benchmarks.speed.rows").check_covered

    with pytest.raises(LookupError, match=f"^No row times {name}$"):
        check_covered(module.needed(), [row for row in module.ROWS if row.name != name])
