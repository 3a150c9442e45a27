"""2,000 open chats that each speak every 4 s, with learning on; then with a million turns stored.

python -m benchmarks.serving.latency
"""

import time
from random import Random
from statistics import fmean, median, quantiles

from askless.agent.domain.load import load_domain
from benchmarks.serving.history import add_history, typed_dialogues
from benchmarks.serving.load import peak_megabytes, run_load, typed_scripts, warmed_up_server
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


def fill(folder, turns):
    domain, rng = load_domain("restaurants"), Random(1)
    dialogues = typed_dialogues(domain, 1000, rng)
    add_history(folder, domain, dialogues, round(turns / fmean(map(len, dialogues))), rng)


if __name__ == "__main__":
    scripts = typed_scripts()
    with warmed_up_server() as server:
        print("From an empty store")
        measure(server, scripts)
        server.kill()
        fill(server.folder, 1_000_000)
        server.start()
        eventually(lambda: not server.status()["backlog"])
        print("With a million turns stored")
        measure(server, scripts)
