from random import Random

import pytest
import torch

from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.agent.policy.recipes import RECIPES
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain


def untrained(kind, domain):
    with seeded(0):
        return Brain.untrained(kind, domain)


def picks(brain, explore, env=None):
    for each in simulate(Task(brain.domain, env), brain.policy(explore), 60, Random(0)):
        dialogue = each.dialogue
        yield [
            (turn.picks[0], dialogue.actions.all.index(turn.picks[0].action), *seen)
            for turn, seen in zip(dialogue.turns, dialogue.observations, strict=True)
        ]


@pytest.mark.parametrize("env", [None, 3])
@pytest.mark.parametrize("kind", RECIPES)
def test_exploring_policy_keeps_to_the_mask_and_records_its_chances(restaurants, kind, env):
    brain = untrained(kind, restaurants)
    for dialogue in picks(brain, "freely", env):
        for pick, at, state, mask in dialogue:
            assert mask[at]
            assert 0 < pick.probability <= 1 + 1e-6
            assert state.shape == (brain.encoder.size,)


def test_gentle_policy_explores_once_at_most_and_only_among_nearly_best_actions(restaurants):
    brain, counts = untrained("shared-dqn", restaurants), []
    for dialogue in picks(brain, "gently", env=4):
        counts.append(sum(pick.explored for pick, *_ in dialogue))
        for _, at, state, mask in dialogue:
            scores = brain.actor.scores(torch.from_numpy(state)[None], torch.tensor([mask]))[0]
            assert scores[at] >= scores.max() - brain.actor.margin - 1e-6
    assert max(counts) == 1


def test_frozen_policy_never_explores(restaurants):
    for dialogue in picks(untrained("shared-dqn", restaurants), "never"):
        assert all(pick.probability == 1 and not pick.explored for pick, *_ in dialogue)


def test_shared_policy_fits_another_catalogue_and_a_flat_one_says_why_not(restaurants, tmp_path):
    laptops, path = load_domain("laptops"), tmp_path / "policy"
    untrained("shared-dqn", restaurants).save(path)
    assert any(picks(Brain.load(path, laptops), "never"))
    untrained("dqn", restaurants).save(path)
    with pytest.raises(InputError, match="Only shared-dqn fits any catalogue"):
        Brain.load(path, laptops)


def test_truncated_policy_file_is_called_damaged(restaurants, tmp_path):
    path = tmp_path / "policy"
    untrained("shared-dqn", restaurants).save(path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        Brain.load(path, restaurants)
