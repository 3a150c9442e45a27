from collections import Counter
from dataclasses import replace

import pytest
import torch

from askless.agent.tensors import seeded
from askless.reward_model.intrinsic.grid.environment import Grids
from askless.reward_model.intrinsic.grid.learner import KNOBS, Rates, Tables
from askless.reward_model.intrinsic.grid.rewards import counts, curiosity
from askless.reward_model.intrinsic.grid.tuning import live_baseline, tune
from askless.reward_model.intrinsic.grid.worlds import PERMUTED, WORLDS

ABC, ROOMS, SWAPPING = WORLDS["random-abc"], WORLDS["empty-rooms"], WORLDS["non-stationary-abc"]
UP, DOWN, LEFT, RIGHT = range(4)


@pytest.fixture(autouse=True)
def _seed():
    with seeded(0):
        yield


def uniform(grids):
    return Tables(grids).log_chances().exp()


def heading(grids, first, then):
    """Go one way as far as the top or bottom row, and the other way along it."""
    actions = torch.tensor([then if y in (0, 4) else first for y, _ in grids.world.places])
    return torch.eye(4)[actions].T[:, None].expand(-1, len(grids.ages), -1)


def test_random_abc_pays_a_quarter_for_always_c_and_0_396_to_an_oracle():
    grids = Grids(ABC, 20_000)
    a, c = (grids.walk(heading(grids, *way)) for way in ((UP, LEFT), (DOWN, RIGHT)))
    assert set(c.lengths.tolist()) == {4}
    assert float(c.earned.mean()) == pytest.approx(0.25, abs=0.005)
    assert float(a.earned.maximum(c.earned).mean()) == pytest.approx(0.396, abs=0.005)


def test_permuted_actions_lead_the_opposite_way():
    grids = Grids(ABC, 5, PERMUTED)
    assert torch.equal(grids.walk(heading(grids, UP, LEFT)).earned, grids.worths[:, 2])


def test_a_and_c_swap_every_250_episodes():
    grids = Grids(SWAPPING, 4)
    policy = heading(grids, UP, LEFT)
    earned = torch.stack([grids.walk(policy).earned for _ in range(501)])
    assert (earned * earned[0]).mean(1).tolist() == [1] * 250 + [-1] * 250 + [1]


def test_goal_may_be_anywhere_but_the_start_and_every_cell_can_be_reached():
    grids = Grids(ROOMS, 3000)
    assert set(grids.prizes.flatten().tolist()) == set(range(104)) - {ROOMS.cell("S")}
    reached = torch.tensor([ROOMS.cell("S")])
    for _ in range(20):
        reached = grids.successors[reached].unique()
    assert len(reached) == 104


def test_batched_walk_agrees_with_stepping_through_it():
    grids, visits = Grids(ROOMS, 12), Counter()
    for _ in range(3):
        walk, repeats = grids.walk(uniform(grids)), Counter()
        cells = dict.fromkeys(range(12), ROOMS.cell("S"))
        for life, time, origin, action, target, *rest in zip(
            *(column.tolist() for column in walk[:8]), strict=True
        ):
            assert (origin, target) == (cells[life], grids.successors[origin, action])
            cells[life], found = target, target == grids.prizes[life]
            visits[life, target] += 1
            repeats[life, target] += 1
            assert rest == [visits[life, target], repeats[life, target], found]
            assert (time + 1 == walk.lengths[life]) == (found or time == 99)


def test_learner_adds_the_discounted_advantage_to_each_action_taken():
    grids = Grids(ABC, 1)
    tables, walk = Tables(grids), grids.walk(heading(grids, UP, LEFT))
    rates, rewards = Rates(*torch.tensor([2, 0.25, 0.5, 0.5]).view(4, 1, 1)), torch.eye(4)[3]
    returns = torch.tensor([0.125, 0.25, 0.5, 1])
    for logit, value in ((2, 0.5), (0.75 * 2 + 2 * 0.5, 0.75)):
        tables.learn(walk, rewards, rates)
        assert torch.equal(tables.logits[walk.actions, 0, walk.origins], logit * returns)
        assert torch.equal(tables.values[0, walk.origins], value * returns)


@pytest.mark.parametrize(
    ("baseline", "bonuses"), [(counts, [1, 2**-0.5, 3**-0.5]), (curiosity, [1, 1 / 4, 1 / 16])]
)
def test_bonus_fades_along_a_path_that_is_repeated(baseline, bonuses):
    grids = Grids(ABC, 1)
    reward = baseline(grids, torch.zeros(1, 2))
    for bonus in bonuses:
        walk = grids.walk(heading(grids, UP, LEFT))
        assert (reward(walk) - walk.rewards).tolist() == pytest.approx([bonus] * 4)


def test_tuning_rescues_a_baseline_from_a_poor_start():
    world, poor = replace(ABC, episodes=20), KNOBS - torch.tensor([3.0, 0, 0, 0])
    before, after = (
        live_baseline("extrinsic", Grids(world, 500), knobs).earned.mean()
        for knobs in (poor, tune("extrinsic", world, poor, 4, 20))
    )
    assert after > before + 0.1
