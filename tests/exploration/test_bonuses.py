import numpy as np
import pytest
import torch
from gymnasium.spaces import Box
from torch.nn.functional import softplus

from askless.agent.domain.load import load_domain
from askless.agent.exploration.bonus import Transitions
from askless.agent.exploration.choices import BUILT_IN
from askless.agent.exploration.dynamics import DynamicsTuning
from askless.agent.exploration.recipes import BONUSES, DIALOGUE
from askless.agent.exploration.vime import Vime
from askless.agent.policy.replay import Replay
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import seeded
from askless.clients.simulated.task import Task
from askless.server.learning.gym.world import Observations
from askless.server.learning.practice import practise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

FEATURES = Observations(Box(0, 1, (6,)))
USUAL, STRANGE = [0, 1, 2, 0, 2, 1, 0], [3, 4, 5]


def walk(replay, cells):
    states = np.array([FEATURES.encode(np.eye(6)[cell]) for cell in cells])
    actions = [after % 3 for after in (*cells[1:], 0)]
    masks = np.ones((len(cells), 3), dtype=bool)
    return replay.add(str(replay.dialogues), states, masks, actions, [1.0] * len(cells))[0]


def accustomed(name, rounds):
    torch.manual_seed(0)
    bonus, replay = BONUSES[name](FEATURES, 3, DIALOGUE), Replay(5000, FEATURES.size, 3)
    for _ in range(rounds):
        bonus.assess(replay, [walk(replay, USUAL) for _ in range(2)])
    return bonus, replay


def test_every_bonus_can_be_chosen():
    assert set(BONUSES) <= set(BUILT_IN)


@pytest.mark.parametrize("name", ["vime", "curiosity", "counts"])
def test_new_ground_earns_more_than_old_and_a_last_step_nothing(name):
    bonus, replay = accustomed(name, 80)
    earned, penalty = bonus.assess(replay, [walk(replay, USUAL), walk(replay, STRANGE)])
    assert earned[7:9].min() > 3 * earned[:6].max() > 0
    assert earned[6] == earned[9] == penalty.max() == 0


@pytest.mark.parametrize("name", ["vime", "curiosity"])
def test_model_earns_nothing_until_it_has_warmed_up(name):
    bonus, replay = accustomed(name, 3)
    assert bonus.assess(replay, [walk(replay, STRANGE)])[0].max() == 0


def test_count_bonus_falls_as_one_over_the_root_of_the_visits():
    bonus, replay = accustomed("counts", 0)
    earned = [bonus.assess(replay, [walk(replay, [0, 1])])[0][0].item() for _ in range(4)]
    assert earned == pytest.approx([0.2, 0.2 / 2**0.5, 0.2 / 3**0.5, 0.1], rel=0.01)


def test_curiositys_inverse_model_names_the_action():
    bonus, replay = accustomed("curiosity", 40)
    met = Transitions.at(replay, torch.arange(6))
    assert torch.equal(bonus.inverse(torch.cat(bonus.features(met), 1)).argmax(1), met.actions)


@pytest.fixture
def vime():
    torch.manual_seed(0)
    model = Vime(4, 2, 3, DynamicsTuning(weight=Schedule({0: 1})))
    for layer in (model.first, model.second):
        layer.rho.data.uniform_(-2, 0)
    rows = Transitions(torch.randn(3, 4), torch.tensor([0, 1, 1]), torch.randn(3, 4), torch.ones(3))
    return model, rows


def test_vimes_expected_loss_matches_sampled_weights(vime):
    model, rows = vime
    x = torch.cat([rows.states, torch.eye(2)[rows.actions]], 1)
    for layer, activation in ((model.first, torch.relu), (model.second, torch.clone)):
        weights = layer.mu + softplus(layer.rho) * torch.randn(20_000, *layer.mu.shape)
        x = activation(x @ weights[:, :-1] + weights[:, -1:])
    sampled = (x - rows.following[:, :3]).square().sum(2).mean(0) / (2 * 0.5**2)
    assert torch.allclose(model.misfit(rows), sampled, rtol=0.04)


def test_vimes_surprise_matches_each_transitions_own_gradient(vime):
    model, rows = vime
    expected = torch.zeros(3)
    for row, misfit in enumerate(model.misfit(rows)):
        for layer in (model.first, model.second):
            g_mu, g_rho = torch.autograd.grad(misfit, [layer.mu, layer.rho], retain_graph=True)
            h_mu = softplus(layer.rho) ** -2
            h_rho = 2 * layer.rho.sigmoid() ** 2 * h_mu
            expected[row] += (g_mu**2 / h_mu + g_rho**2 / h_rho).sum() / 2
    assert torch.allclose(model.surprise(rows), expected, rtol=1e-3)


@pytest.mark.parametrize("name", BONUSES)
def test_restored_bonus_carries_on_exactly(name):
    bonus, replay = accustomed(name, 1 if name.startswith("tume") else 38)
    twin = BONUSES[name](FEATURES, 3, DIALOGUE)
    twin.restore({key: value.clone() for key, value in bonus.export().items()})
    fresh, earned = [walk(replay, STRANGE)], []
    for each in (bonus, twin):
        with seeded(1):
            earned.append(torch.cat([*each.assess(replay, fresh), *each.assess(replay, fresh)]))
    assert earned[0].max() > 0
    assert torch.equal(*earned)


@pytest.mark.parametrize(
    ("name", "domain"),
    [
        *((name, "restaurants") for name in BONUSES if name.startswith("tume")),
        *((name, "town") for name in ("vime", "curiosity", "counts", "tume-no-gating")),
    ],
)
def test_bonus_reaches_the_reward_of_dialogues(name, domain):
    settings = Settings(exploration=name, reward="true", shaping="none")
    trainer = Trainer(Task(load_domain(domain)), settings)
    trainer.learner.learn = lambda *_: None
    while trainer.replay.dialogues < 3 or (trainer.replay.turns < 520 and "tume" not in name):
        practise(trainer, 25)
    steps = trainer.replay.steps
    assert (steps.rewards > steps.extrinsic).any()
    assert (steps.penalty.max() > 0) == (name.startswith("tume") and "no-penalty" not in name)
