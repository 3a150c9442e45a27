from dataclasses import replace
from functools import partial
from random import Random

import pytest
import torch

from askless.agent.dialogue.episode import Label
from askless.agent.errors import InputError
from askless.agent.exploration.counts import Counts
from askless.agent.policy import recipes
from askless.agent.policy.dqn import Dqn
from askless.agent.policy.schedule import Schedule
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.server.learning.checkpoint import read_checkpoint, write_checkpoint
from askless.server.learning.practice import assess, practise_until, summarise
from askless.server.learning.run import Run
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

PLAIN = {"reward": "true", "shaping": "none"}


def trained(domain, dialogues, **chosen):
    settings = Settings(**chosen)
    trainer = Trainer(Task(domain, settings.env), settings)
    practise_until(trainer, dialogues)
    return trainer


def success(trainer):
    return summarise(assess(trainer.task, trainer.brain.policy(), 100, 0))["success"]


def same_weights(first, second):
    pairs = (trainer.brain.actor.state_dict().values() for trainer in (first, second))
    return all(map(torch.equal, *pairs))


def test_default_learner_masters_a_task_with_masks_off(restaurants):
    assert success(trained(restaurants, 0, env=2, **PLAIN)) < 0.3
    assert success(trained(restaurants, 150, env=2, **PLAIN)) > 0.85


def test_without_the_waiver_a_failing_policy_learns_to_hang_up(restaurants, monkeypatch):
    def turns(waiver):
        tuning = replace(recipes.SHARED_DQN, waiver=waiver)
        recipe = replace(recipes.RECIPES["shared-dqn"], learner=partial(Dqn, tuning=tuning))
        monkeypatch.setitem(recipes.RECIPES, "shared-dqn", recipe)
        trainer = Trainer(Task(restaurants, 2), Settings(env=2, exploration="none", **PLAIN))
        for number in range(40):
            [each] = simulate(trainer.task, trainer.brain.policy("freely"), 1, Random(number))
            trainer.add(each.dialogue.episode(str(number)), played=each.dialogue, truth=False)
            trainer.learn()
        return summarise(assess(trainer.task, trainer.brain.policy(), 50, 0))["turns"]

    assert turns(Schedule({0: 0.0})) < 1.5 < 3 < turns(recipes.SHARED_DQN.waiver)


def test_same_seed_gives_the_same_run_and_another_does_not(restaurants):
    first, again, other = (trained(restaurants, 25, seed=seed) for seed in (1, 1, 2))
    assert same_weights(first, again)
    assert not same_weights(first, other)


def test_tume_terms_reach_the_reward(restaurants):
    trainer = trained(restaurants, 20, env=1, **PLAIN)
    steps = trainer.replay.steps.take(trainer.replay.places(trainer.replay.spans))
    assert min(steps.bonus.max(), steps.penalty.max()) > 0
    assert torch.allclose(steps.rewards, steps.extrinsic + steps.bonus - steps.penalty, atol=1e-5)
    off = trained(restaurants, 5, env=1, exploration="none", **PLAIN).replay.steps
    assert torch.equal(off.rewards, off.extrinsic)


@pytest.mark.parametrize(
    ("policy", "dialogues"), [("dqn", 15), ("ppo", 15), ("acer", 15), ("shared-dqn", 70)]
)
def test_waiver_leaves_room_for_a_bonus(restaurants, monkeypatch, policy, dialogues):
    def run():
        chosen = {"policy": policy, "exploration": "counts", **PLAIN}
        return trained(restaurants, dialogues, env=1, **chosen)

    paid = run()
    assert same_weights(paid, run())
    counted = Counts.assess
    monkeypatch.setattr(Counts, "assess", lambda *given: [0 * each for each in counted(*given)])
    assert not same_weights(paid, run())


@pytest.mark.parametrize("env", [None, 3])
def test_stored_facts_give_the_features_that_the_policy_saw(restaurants, env):
    live, stored = (trained(restaurants, 0, env=env, **PLAIN) for _ in range(2))
    for number, each in enumerate(simulate(live.task, live.brain.policy("freely"), 40, Random(0))):
        episode = each.dialogue.episode(str(number))
        live.add(episode, played=each.dialogue)
        stored.add(episode)
    assert live.replay.turns > 100
    assert all(map(torch.equal, live.replay.steps, stored.replay.steps))


def test_corrected_label_rescores_the_past(restaurants):
    trainer = trained(restaurants, 0, env=1, reward="ask-all", shaping="none", exploration="none")
    [each] = simulate(trainer.task, trainer.brain.policy("freely"), 1, Random(0))
    episode = each.dialogue.episode("chat")
    trainer.add(episode)
    for verdict in (True, False):
        trainer.add_label(Label("chat", verdict, "someone", "everyone"), episode)
        trainer.learn()
        assert trainer.replay.steps.rewards.sum() == 20 * verdict - len(episode.turns)


class PowerCutError(Exception):
    pass


@pytest.mark.parametrize(
    "chosen", [{}, *({"policy": kind, **PLAIN} for kind in ("dqn", "ppo", "acer", "gp-sarsa"))]
)
def test_interrupted_run_resumes_exactly(restaurants, tmp_path, monkeypatch, chosen):
    def run(folder):
        return Run(Task(restaurants, 3), Settings(env=3, **chosen), tmp_path / folder)

    def cut_power(_):
        if len(broken.history.outcomes) == 8:
            raise PowerCutError

    whole, broken = run("whole"), run("broken")
    whole.train(16, lambda _: None)
    with monkeypatch.context() as patch:
        patch.setattr("askless.server.learning.resumable._SECONDS_BETWEEN_SAVES", -1)
        with pytest.raises(PowerCutError):
            broken.train(16, cut_power)
    resumed = run("broken")
    assert len(resumed.history.outcomes) == 7
    resumed.train(16, lambda _: None)
    assert resumed.history == whole.history
    assert same_weights(resumed.trainer, whole.trainer)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"policy": "ppo"}, "policy was shared-dqn, not ppo"), ({"seed": 5}, "seed was 0, not 5")],
)
def test_run_with_other_settings_is_refused_and_left_alone(restaurants, tmp_path, change, message):
    Run(Task(restaurants), Settings(**PLAIN), tmp_path).train(2, lambda _: None)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=message):
        Run(Task(restaurants), Settings(**PLAIN, **change), tmp_path)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_run_whose_checkpoint_lacks_a_part_is_refused_by_name(restaurants, tmp_path):
    Run(Task(restaurants), Settings(**PLAIN), tmp_path).train(2, lambda _: None)
    tensors, facts = read_checkpoint(path := tmp_path / "trainer.safetensors")
    write_checkpoint(path, {key: tensors[key] for key in tensors if "moments" not in key}, facts)
    with pytest.raises(InputError, match=r"trainer\.safetensors does not fit"):
        Run(Task(restaurants), Settings(**PLAIN), tmp_path)
