from random import Random

from askless.agent.domain.load import load_domain
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.live.sparing import Sparing


def test_a_spared_policy_answers_alike_but_is_asked_less():
    task = Task(load_domain("restaurants"))
    with seeded(0):
        policy = Brain.untrained("shared-dqn", task.domain).policy()
    asked = []

    class Compared:
        def choose(self, dialogues, rng):
            spared = Sparing(policy).choose(dialogues, rng)
            asked.extend(len(dialogue.observations) for dialogue in dialogues)
            assert spared == policy.choose(dialogues, rng)
            for dialogue in dialogues:
                dialogue.observations.clear()
            return spared

    simulate(task, Compared(), 30, Random(0))

    assert 0.1 < sum(asked) / len(asked) < 0.7
