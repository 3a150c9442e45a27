"""A two-turn task with known values: wait (−1, then +10 if patient again) or stop (+1)."""

import numpy as np
import torch

from askless.agent.policy.replay import Replay

START, MIDDLE = np.eye(2, dtype=np.float32)
STOP, WAIT, BARRED = range(3)
STATES = torch.eye(2)
MASKS = torch.tensor([[True, True, False]] * 2)


def add(replay, actions, chances=None):
    rewards = {(STOP,): [1.0], (WAIT, STOP): [-1.0, 0.0], (WAIT, WAIT): [-1.0, 10.0]}[actions]
    count = len(actions)
    span, _ = replay.add(
        f"toy-{replay.dialogues}",
        STATES.numpy()[:count],
        MASKS.numpy()[:count],
        list(actions),
        chances or [0.5] * count,
    )
    places = replay.places([span])
    replay.steps.rewards[places] = replay.steps.extrinsic[places] = torch.tensor(rewards)
    return span


def train(actor, learner, rounds, rng):
    replay = Replay(10_000, 2, 3)
    for _ in range(rounds):
        with torch.no_grad():
            chances = actor.exploring(STATES, MASKS, rng).tolist()
        fresh = []
        for _ in range(8):
            picks = [rng.choices(range(3), row)[0] for row in chances]
            actions = tuple(picks[: 1 + (picks[0] == WAIT)])
            fresh.append(add(replay, actions, [chances[t][a] for t, a in enumerate(actions)]))
        learner.learn(replay, fresh)
    return actor.scores(STATES, MASKS).detach()
