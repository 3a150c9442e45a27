"""Learning from nothing but ratings, over the socket: true success in dialogues 700 to 850.

python -m benchmarks.serving.learning [SEED...]
"""

import sys
import tempfile
from pathlib import Path

from askless.clients.simulated.remote import read_status, send_users, summarise
from askless.clients.simulated.remote_population import population_for
from tests.rig.server import Server


def run(seed, shuffled):
    truths = []

    def answer(truth, rng):
        # Someone else's answer: the share of yeses stays, and what they say of the dialogue goes.
        truths.append(truth)
        return rng.choice(truths) if shuffled else truth

    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), "--no-warm-up", "--env", 4, "--seed", seed) as server,
    ):
        population = population_for(read_status(server.ws), seed=seed)
        visits = send_users(server.ws, population, answer, users=10, dialogues=850, seed=seed)
    return summarise(visits[700:])["success"], summarise(visits)["questions"]


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or ["1", "2", "3"]):
        for shuffled in (False, True):
            success, questions = run(seed, shuffled)
            answers = "shuffled" if shuffled else "truthful"
            print(f"seed {seed}, {answers}: {success:.1%} success, {questions} asked", flush=True)
