"""Bad frames, and `kill -9` at random moments under load.

python -m benchmarks.serving.robustness frames|sqlite|postgresql [COUNT]
"""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from askless.server.store.database import Database
from tests.rig.bad_frames import send_bad_frames
from tests.rig.crashes import discrepancies, talk_through_kills
from tests.rig.forked import ForkedProgram, ForkedServer
from tests.rig.postgres import Postgres
from tests.rig.server import Server


def frames(folder, count=100_000):
    with Server(folder / "data", "--frozen", "--max-rate", 100_000) as server:
        print(dict(send_bad_frames(server.ws, count, seed=1)))
        print(f"Alive: {bool(server.status())}. Faults logged: {server.log().count('Traceback')}.")


def sqlite(folder, count=100):
    with ForkedServer(folder / "data", "--no-warm-up") as server:
        report(talk_through_kills([server], None, count, seed=1), Database(server.folder))


def postgresql(folder, count=100):
    with Postgres() as postgres:
        flags = ("--database", url := postgres.new_database(), "--no-warm-up")
        with (
            ForkedServer(folder / "a", *flags) as first,
            ForkedServer(folder / "b", *flags) as second,
            ForkedProgram(folder / "learner", "learn", *flags) as learner,
        ):
            report(
                talk_through_kills([first, second], learner, count, seed=1), Database(folder, url)
            )
            faults = sum(each.log().count("Traceback") for each in (first, second, learner))
            print(f"Faults logged: {faults}. Live at the end: {first.status()['policy']}.")


def report(talkers, database):
    turns = sum(len(each) for talker in talkers for each in talker.turns.values())
    labels = sum(len(talker.labels) for talker in talkers)
    with closing(database):
        wrong = discrepancies(talkers, database)
    print(f"{turns:,} turns and {labels:,} labels acknowledged; {len(wrong)} dialogues differ.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        run = {"frames": frames, "sqlite": sqlite, "postgresql": postgresql}[sys.argv[1]]
        run(Path(scratch), *map(int, sys.argv[2:]))
