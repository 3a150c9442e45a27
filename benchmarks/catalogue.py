"""Times loading and searching a large catalogue, beside plain Python doing the least of each.

Run `python benchmarks/catalogue.py [--rows 100000] [--formats csv,xlsx,json,sqlite]`.
Times are CPU time. Every search is one that has not been made before, so no cache answers it.
"""

import argparse
import csv
import json
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import openpyxl
from python_calamine import CalamineWorkbook

from askless.agent.domain.domain import Domain
from askless.agent.domain.load import load_domain
from askless.agent.domain.wish import Filter

Item = dict[str, object]


def make_items(count: int, rng: Random) -> list[Item]:
    """Make 30 columns: 5 that differ in nearly every row, 14 categories, 6 numbers and 5 flags."""

    def word() -> str:
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))

    pools = [
        [word() for _ in range(size)] for size in (3, 4, 5, 6, 8, 10, 12, 20, 30, 50, 200, 2000)
    ]
    words = pools[-1]
    return [
        {
            "name": " ".join(rng.choices(words, k=2)).title(),
            "sku": f"SKU-{row:07}",
            "description": " ".join(rng.choices(words, k=9)),
            "link": f"https://example.com/items/{row}",
            "price": f"£{rng.uniform(5, 3000):,.2f}",
            **{f"trait {chr(97 + at)}": rng.choice(pool) for at, pool in enumerate(pools)},
            "colours": "; ".join(rng.sample(pools[5], rng.randint(1, 3))),
            "tags": ", ".join(rng.sample(pools[7], rng.randint(1, 3))),
            **{f"measure {at} (cm)": round(rng.uniform(1, 10**at), 1) for at in (1, 2, 3)},
            **{f"count {at}": rng.randint(1, 10**at) for at in (1, 2, 3)},
            **{f"option {at}": rng.choice(("yes", "no")) for at in range(5)},
        }
        for row in range(count)
    ]


def write(path: Path, items: list[Item]) -> Callable[[], object]:
    """Write the file, and return the baseline: its format's library reading it into rows."""
    rows = [list(items[0]), *(list(item.values()) for item in items)]
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as opened:
            csv.writer(opened).writerows(rows)
        return lambda: list(csv.reader(path.read_text(encoding="utf-8").splitlines()))
    if path.suffix == ".json":
        path.write_text(json.dumps(items))
        return lambda: json.loads(path.read_text())
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
        saved = CalamineWorkbook.from_path
        return lambda: saved(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    with closing(sqlite3.connect(path)) as opened, opened:
        opened.execute(f"CREATE TABLE items ({json.dumps(rows[0])[1:-1]})")
        opened.executemany(f"INSERT INTO items VALUES ({','.join('?' * len(rows[0]))})", rows[1:])
    return lambda: sqlite3.connect(path).execute("SELECT * FROM items").fetchall()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    _kept = work()
    return time.process_time() - start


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
        times = [1000 * seconds(work) for work in works]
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
            baseline = seconds(write(path, items))
            start = time.process_time()
            domain = load_domain(str(path))
            loading = time.process_time() - start
            print(f"{suffix}: loaded in {loading:.2f} s; baseline, bare rows: {baseline:.2f} s")
    time_searches(domain, items, rng)


if __name__ == "__main__":
    main()
