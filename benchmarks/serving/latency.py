"""2,000 open chats that each speak every 4 s, with learning on; then with a million turns stored.

python -m benchmarks.serving.latency
"""

import time
from contextlib import closing
from statistics import median, quantiles

from msgspec.structs import replace

from askless.server.store import schema
from askless.server.store.database import Database
from askless.server.store.facts import header_row, turn_row
from askless.server.store.journal import put_ratings
from askless.server.store.records import stream_records
from benchmarks.serving.load import peak_megabytes, run_load, typed_dialogues, warmed_up_server
from tests.rig.server import eventually

PAGES = ["overview", "dialogues", "dialogues?q=nowhere", "queue", "raters", "sentences"]


def timed(work):
    began = time.monotonic()
    work()
    return time.monotonic() - began


def measure(server, scripts):
    pid = server.process.pid
    latencies, spent = run_load(server.ws, pid, scripts, sockets=2000, seconds=30, period=4)
    cuts = quantiles(latencies, n=100)
    megabytes = peak_megabytes(pid) + peak_megabytes(server.learner())
    print(
        f"  {len(latencies):,} turns: p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms; "
        f"{megabytes:,.0f} MB at most; server CPU {spent:.0f} s; "
        f"learner {server.status()['backlog']} events behind"
    )
    eventually(lambda: not server.status()["backlog"])
    for page in PAGES:
        seconds = median(timed(lambda page=page: server.api("GET", page)) for _ in range(5))
        print(f"  {page}: {1000 * seconds:.0f} ms")
    server.kill()
    print(f"  start-up: {timed(server.start):.1f} s", flush=True)


def add_history(folder, turns):
    """Repeat the finished dialogues, with their labels, on earlier days."""
    with closing(Database(folder)) as database, database.writing() as connection:
        records = [r for r in stream_records(connection) if r.header.ending and r.turns]
        for day in range(1, 2 + turns // sum(len(record.turns) for record in records)):
            headers, said, ratings = [], [], []
            for record in records:
                name, began = f"c{day:04}{record.header.id}", record.header.started - 86_400 * day
                headers.append(header_row(replace(record.header, id=name, started=began)))
                said += [turn_row(name, n, began, turn) for n, turn in enumerate(record.turns, 1)]
                ratings += [replace(each, dialogue=name, time=began) for each in record.ratings]
            connection.execute(schema.dialogues.insert(), headers)
            connection.execute(schema.turns.insert(), said)
            put_ratings(connection, ratings)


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
