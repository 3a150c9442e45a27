import pytest
import torch
from policy.toy import STOP, WAIT, add

from askless.agent.exploration.gating import Gated, Ungated
from askless.agent.exploration.tume import Tume, TumeTuning
from askless.agent.policy.networks import FlatNetwork
from askless.agent.policy.replay import Replay
from askless.agent.policy.schedule import Schedule

ALL = [(STOP,), (WAIT, STOP), (WAIT, WAIT), (WAIT, WAIT)]


def experience(rounds, dialogues=ALL, gating=True, **changes):
    torch.manual_seed(0)
    tuning = TumeTuning(bonus=Schedule({0: 0.2}), penalty=Schedule({0: 0.5}), **changes)
    outputs = 2 * tuning.latent
    encoder = Gated(FlatNetwork(2, (16,), 3, outputs)) if gating else Ungated(2, 3, outputs)
    tume, replay = Tume(encoder, 2, tuning), Replay(5000, 2, 3)
    for _ in range(rounds):
        terms = tume.assess(replay, [add(replay, actions) for actions in dialogues])
    return tume, replay, terms


@pytest.fixture(
    scope="module", params=[{}, {"gating": False}, {"stepwise": True}], ids=lambda each: str(*each)
)
def trained(request):
    return experience(120, **request.param)


def test_penalty_falls_on_worse_actions_only(trained):
    _, _, (_, penalty) = trained
    # The turns are: stop; wait, stop; wait, wait; wait, wait.
    assert penalty[[0, 2]].min() > 0.15
    assert penalty[[1, 3, 4, 5, 6]].max() == 0
    assert penalty.max() <= 0.5


def test_decoder_predicts_the_next_state(trained):
    tume, replay, _ = trained
    steps = replay.steps.take(replay.places([replay.spans[-1]]))
    assert tume.decoder(tume.belief(steps).mean)[0].tolist() == pytest.approx([0, 1], abs=0.15)


def test_only_the_chosen_actions_head_is_trained():
    tume, replay, _ = experience(1)
    tume.zero_grad()
    tume.loss(replay.steps.take(replay.places([replay.spans[-1]]))).backward()
    by_action = tume.encoder.network.layers[-1].bias.grad[1:].view(3, -1).abs().sum(1)
    assert (by_action > 0).tolist() == [False, True, False]


def test_bonus_is_larger_for_a_transition_never_seen_before():
    tume, replay, _ = experience(200, [(WAIT, WAIT)] * 4)
    usual, _ = tume.assess(replay, [add(replay, (WAIT, WAIT))])
    strange = add(replay, (WAIT, WAIT))
    replay.steps.states[replay.places([strange])] = torch.tensor([[3.0, 3.0], [-4.0, 4.0]])
    novel, _ = tume.assess(replay, [strange])
    assert 0.2 >= novel[0] > 1.3 * usual[0] > 0
    assert novel[1] == 0


def test_there_is_no_bonus_without_learning():
    assert experience(3, updates=0)[2][0].max() == 0


def test_next_pair_bonus_compares_two_steps_even_without_learning():
    tume, replay, (bonus, _) = experience(1, [(WAIT, STOP)], updates=0, next_pair=True)
    belief = tume.belief(replay.steps.take(torch.arange(2)))
    (m1, m2), (s1, s2) = belief.mean.flip(0), belief.stddev.flip(0)
    divergence = ((s2 / s1).log() + (s1**2 + (m1 - m2) ** 2) / (2 * s2**2) - 0.5).sum()
    assert 2 * tume.usual_change.item() == pytest.approx(divergence.item(), rel=1e-4)
    assert bonus[0] > bonus[1] == 0


def test_stepwise_order_updates_once_a_transition_and_then_the_critic():
    tume, _, (bonus, _) = experience(1, stepwise=True)
    steps = dict(zip(dict(tume.named_parameters()), tume.optimiser.steps.tolist(), strict=True))
    assert [steps["decoder.0.bias"], steps["critic.0.bias"]] == [3, 2]
    assert (bonus > 0).tolist() == [False, True, False, True, False, True, False]
