"""2,000 open chats that each speak every 4 s, with learning on; then with a million turns stored.

python -m benchmarks.serving.latency
"""

import time
from contextlib import closing
from statistics import median, quantiles

from sqlalchemy import func, select

from askless.server.store import schema
from askless.server.store.database import Database
from benchmarks.serving.load import peak_megabytes, run_load, typed_dialogues, warmed_up_server
from tests.rig.server import eventually

PAGES = ["overview", "dialogues", "dialogues?q=nowhere", "queue", "raters", "sentences"]


def timed(work):
    began = time.monotonic()
    work()
    return time.monotonic() - began


def measure(server, scripts):
    pid = server.process.pid
    latencies, spent = run_load(server.ws, pid, scripts, sockets=2000, seconds=16, period=4)
    cuts = quantiles(latencies, n=100)
    megabytes = peak_megabytes(pid) + peak_megabytes(server.learner())
    print(
        f"  {len(latencies):,} turns: p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms; "
        f"{megabytes:,.0f} MB at most; server CPU {spent:.0f} s; "
        f"learner {server.status()['backlog']} events behind"
    )
    for page in PAGES:
        seconds = median(timed(lambda page=page: server.api("GET", page)) for _ in range(5))
        print(f"  {page}: {1000 * seconds:.0f} ms")
    server.kill()
    print(f"  start-up: {timed(server.start):.1f} s", flush=True)


def add_history(folder, turns):
    """Repeat the finished dialogues, with their labels, on earlier days."""
    dialogues = schema.dialogues
    finished = select(dialogues.c.id).where(dialogues.c.ending.is_not(None), dialogues.c.id >= "d")
    with closing(Database(folder)) as database, database.writing() as connection:
        each_day = connection.scalar(finished.with_only_columns(func.sum(dialogues.c.turns)))
        for day in range(1, 2 + turns // each_day):
            for table in (dialogues, schema.turns, schema.labels):
                key, *rest = table.c
                earlier = [c - 86_400 * day if c.name in ("started", "time") else c for c in rest]
                rows = select(f"c{day:04}" + key, *earlier).where(key.in_(finished))
                connection.execute(table.insert().from_select(table.c.keys(), rows))


if __name__ == "__main__":
    scripts = typed_dialogues()
    with warmed_up_server() as server:
        print("From an empty store")
        measure(server, scripts)
        server.kill()
        add_history(server.folder, 1_000_000)
        server.start()
        eventually(lambda: not server.status()["backlog"])
        print("With a million turns stored")
        measure(server, scripts)
