from dataclasses import replace
from itertools import islice
from math import inf

import pytest
import torch
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import seeded
from askless.reward_model.intrinsic.grid.cohort import GridCohort
from askless.reward_model.intrinsic.grid.environment import Grids
from askless.reward_model.intrinsic.grid.learner import KNOBS
from askless.reward_model.intrinsic.grid.senses import Senses
from askless.reward_model.intrinsic.grid.worlds import WORLDS
from askless.reward_model.intrinsic.meta import MetaLearner, MetaTuning, Round
from askless.reward_model.intrinsic.networks import MEMORY, Sizes

TUNING = MetaTuning(
    lives=8,
    window=5,
    discount=1.0,
    trace=1.0,
    entropy=Schedule({0: 0.0}),
    learning_rate=Schedule({0: 0.02}),
    short_life=inf,
)


class Probe:
    """The first window of a meta-learner, as a function of the reward's weights and the knobs."""

    def __init__(self, world, tuning):
        self.world, self.senses = world, Senses(world)
        with seeded(0):
            self.learner = MetaLearner(self.senses.sizes, KNOBS, tuning)
        self.weights = [*self.learner.reward.parameters(), self.learner.knobs]
        self.start = parameters_to_vector(self.weights).detach()

    def window(self, seed, shift=0):
        vector_to_parameters(self.start + shift, self.weights)
        with seeded(seed):
            cohort = GridCohort(Grids(self.world, self.learner.tuning.lives), self.senses)
            return next(self.learner.windows(cohort, staggered=False))

    def gradient(self, seed):
        return parameters_to_vector(torch.autograd.grad(self.window(seed)[0], self.weights))


@pytest.fixture
def doubles():
    torch.set_default_dtype(torch.float64)
    yield
    torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("task", WORLDS)
def test_meta_gradient_matches_finite_differences_for_every_weight_tensor(task, doubles):
    tuning = replace(TUNING, discount=0.9, trace=0.6, entropy=Schedule({0: 0.05}), short_life=3)
    probe = Probe(WORLDS[task], tuning)
    probe.start = probe.start.double()
    gradient, step = probe.gradient(1), 1e-6
    owners = torch.repeat_interleave(torch.tensor([each.numel() for each in probe.weights]))
    for owner in range(len(probe.weights)):
        with seeded(owner):
            direction = torch.randn_like(gradient) * (owners == owner)
        with torch.no_grad():
            above, below = (probe.window(1, sign * step * direction)[0] for sign in (1, -1))
        slope = float(above - below) / (2 * step)
        assert abs(slope) > 1e-6
        assert float(gradient @ direction) == pytest.approx(slope, rel=1e-4)


def test_meta_gradient_is_the_slope_of_the_return_that_lifetimes_really_earn():
    world = replace(WORLDS["random-abc"], plan="ASC\n.B.", steps=3, episodes=3)
    probe = Probe(world, replace(TUNING, lives=20_000, window=3))
    for weights in probe.learner.value.parameters():
        weights.detach().zero_()
    direction, step = torch.nn.functional.normalize(probe.gradient(1), dim=0), 0.02
    with torch.no_grad():
        above, below = (probe.window(2, sign * step * direction)[2] for sign in (1, -1))
    # Both sides are averages over sampled lifetimes.
    assert float(probe.gradient(3) @ direction) == pytest.approx((above - below) / step / 2, 0.1)


class Sowing:
    """Lives of three rounds. Sowing in the second costs 0.3 then and pays 1 in the third."""

    rounds = 3

    def __init__(self, lives):
        self.ages = torch.zeros(lives, dtype=torch.int64)
        self.logits, self.sown = torch.zeros(2, lives)

    def play(self):
        policy = torch.distributions.Bernoulli(logits=self.logits)
        harvest, self.sown = self.sown, policy.sample() * (self.ages == 1)
        log_chances = policy.log_prob(self.sown) * (self.ages == 1)
        self.ages += 1
        told = torch.stack([self.sown, self.ages - 2.0], dim=1)
        lives, blank = torch.arange(len(told)), torch.zeros(len(told))
        return Round(blank[:, None], lives, told, harvest - 0.3 * self.sown, log_chances, blank)

    def learn(self, rewards, knobs):
        self.logits = 3 * rewards

    def renew(self, ended):
        self.ages[ended], self.sown = 0, self.sown * ~ended

    def detach(self):
        self.logits = self.logits.detach()


def sower(discount, trace):
    tuning = replace(TUNING, lives=64, window=3, discount=discount, trace=trace)
    with seeded(0):
        learner = MetaLearner(Sizes(1, 2, 8), torch.zeros(1), tuning)
        earned = list(islice(learner.improve(Sowing(tuning.lives)), 90))
    return 3 * sum(earned[-10:]) / 10


def test_lifetime_value_credits_what_only_pays_in_a_later_episode():
    # With no trace, nothing but the value can carry the harvest back to the sowing.
    assert sower(discount=0.7, trace=0.0) > 0.6
    assert sower(discount=0.0, trace=0.0) < 0.1


def test_memory_lasts_across_episodes_and_is_blank_at_each_birth():
    learner, seen = MetaLearner(Sizes(1, 2, 8), torch.zeros(1), replace(TUNING, window=2)), []
    learner.reward.register_forward_pre_hook(lambda _, given: seen.append(given[2].detach()))
    list(islice(learner.windows(Sowing(4), staggered=False), 3))
    assert [bool(each.any()) for each in seen] == [False, True, True] * 2
    blank, later = (learner.reward(torch.zeros(4, 1), torch.arange(4), m) for m in seen[:2])
    assert seen[0].shape == (4, MEMORY)
    assert not torch.allclose(blank, later)
