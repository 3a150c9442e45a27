"""Makes up catalogues of any size, and writes them in each format."""

import csv
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import openpyxl
from python_calamine import CalamineWorkbook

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
