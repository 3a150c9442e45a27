"""Times loading and searching a large catalogue, beside plain Python doing the least of each.

Run `python -m benchmarks.catalogue [--rows 100000] [--formats csv,xlsx,json,sqlite]`.
Times are CPU time. Every search is one that has not been made before, so no cache answers it.
"""

import argparse
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from askless.agent.domain.domain import Domain
from askless.agent.domain.load import load_domain
from askless.agent.domain.wish import Filter
from benchmarks.clock import cpu_seconds
from benchmarks.items import Item, make_items, write


def search(domain: Domain, value: str, most: int) -> object:
    found = domain.search((("trait_j", value), ("price", Filter(at_most=most))))
    return found.splits, next(iter(found), None)


def scan(items: list[Item], key: str, value: str) -> object:
    return [item for item in items if item[key] == value]


def time_searches(domain: Domain, items: list[Item], rng: Random) -> None:
    names = rng.sample(domain.slots["name"].values, 50)
    values = domain.columns["trait_j"].levels
    for title, works in {
        "a value and a price bound": [
            partial(search, domain, value, 500 + at) for at, value in enumerate(values)
        ],
        "by name": [partial(domain.named, name) for name in names],
        "baseline, a scan for one value": [partial(scan, items, "trait j", v) for v in values[:5]],
    }.items():
        times = [1000 * cpu_seconds(work) for work in works]
        print(f"{title}: median {median(times):.2f} ms, worst {max(times):.2f}, n={len(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--formats", default="csv,xlsx,json,sqlite")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    rng = Random(given.seed)
    items = make_items(given.rows, rng)
    with tempfile.TemporaryDirectory() as folder:
        for suffix in given.formats.split(","):
            path = Path(folder, f"items.{suffix}")
            baseline = cpu_seconds(write(path, items))
            start = time.process_time()
            domain = load_domain(str(path))
            loading = time.process_time() - start
            print(f"{suffix}: loaded in {loading:.2f} s; baseline, bare rows: {baseline:.2f} s")
    time_searches(domain, items, rng)


if __name__ == "__main__":
    main()
