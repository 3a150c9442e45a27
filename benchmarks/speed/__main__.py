"""Prints one table of every command, message, route and page, at two sizes of input."""

import argparse
import compileall
import re
import sys
from statistics import median

from askless import agent, clients, reward_model, server
from askless.server.reports.charts import Table
from benchmarks.speed import commands, messages, pages, routes
from benchmarks.speed.inputs import Inputs, Shared
from benchmarks.speed.rows import check_covered

# Importing labels makes the store larger, so it is the last row of all.
KINDS = {"command": commands, "message": messages, "page": pages, "route": routes}
HEADER = ("Kind", "What", "Grows with", "Usual", "Ten times", "Ratio", "Slowest", "Trials")


def shown(seconds):
    milliseconds = 1000 * seconds
    return f"{milliseconds:.1f}" if milliseconds < 100 else f"{milliseconds:,.0f}"


def measure(row, usual, large):
    small = row.time(usual)
    big = row.time(large) if row.grows else []
    grown = [shown(median(big)), f"{median(big) / median(small):.1f}"] if big else ["", ""]
    trials = ", ".join(str(len(each)) for each in (small, big) if each)
    return [shown(median(small)), *grown, shown(max(small + big)), trials]


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="makes all the inputs")
    parser.add_argument("--only", default="", help="a pattern to find in 'KIND WHAT' of a row")
    given = parser.parse_args()
    chosen = [
        (kind, row)
        for kind, module in KINDS.items()
        for row in module.ROWS
        if re.search(given.only, f"{kind} {row.name}")
    ]
    if not chosen:
        parser.error(f"no row matches {given.only}")
    for module in KINDS.values():
        check_covered(module.needed(), module.ROWS)
    # As pip does when it installs.
    for package in (agent, clients, reward_model, server):
        compileall.compile_dir(package.__path__[0], quiet=1)
    lines = []
    with Shared(given.seed) as shared:
        sizes = Inputs(shared, 1), Inputs(shared, 10)
        for kind, row in chosen:
            lines.append([kind, f"`{row.name}`", row.grows, *measure(row, *sizes)])
            print(*lines[-1], sep="\t", file=sys.stderr)
    print(Table(f"Milliseconds, with seed {given.seed}.", HEADER, lines).markdown())


if __name__ == "__main__":
    main()
