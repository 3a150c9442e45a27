"""What holds for every `--reward`."""

import subprocess
import sys

import numpy as np
import pytest
from reward.rated import chances, serve, tell
from safetensors.torch import load, save

from askless.agent.dialogue.episode import Episode, Label
from askless.clients.simulated.rater import Crowd
from askless.reward_model.judge import Judge
from askless.reward_model.total import total

SOURCES = ["active-gp", "su", "ask-all", "agreed", "offline-rnn", "true", "none"]
LISTENING = SOURCES[:3]


def rewards(model, played):
    return total(model.terms([episode.id for episode, _ in played]))


@pytest.mark.parametrize("reward", SOURCES)
def test_a_restored_model_carries_on_exactly(new_model, played, reward):
    first, second = (new_model(reward, shaping="adversarial") for _ in range(2))
    serve(first, played[:22], Crowd(0.2))
    second.restore(load(save(first.export())))
    for model in (first, second):
        serve(model, played[22:40], Crowd(0.2), start=22)
    np.testing.assert_array_equal(rewards(first, played[:40]), rewards(second, played[:40]))
    assert first.health() == second.health()


@pytest.mark.parametrize("reward", SOURCES)
def test_a_judge_survives_a_file_and_does_not_change_with_its_model(new_model, played, reward):
    model, episodes = new_model(reward), [episode for episode, _ in played[100:140]]
    serve(model, played[:12], Crowd())
    judge, draws = model.judge(), np.linspace(0, 0.99, 40).tolist()
    before = judge.probabilities(episodes), judge.questions(episodes, draws)
    tell(model, [(episode, False) for episode in episodes])
    for each in (judge, Judge.restored(load(save(judge.export())))):
        assert (each.probabilities(episodes), each.questions(episodes, draws)) == before


@pytest.mark.parametrize("reward", SOURCES)
def test_an_episode_with_no_turns_is_neither_asked_about_nor_learned_from(new_model, reward):
    model, empty = new_model(reward), Episode("empty", (), "timed_out")
    model.add(empty)
    tell(model, [(empty, True)])
    assert model.question(empty, 0.0) is model.judge().question(empty, 0.0) is None
    assert 0 <= model.judge().probability(empty) <= 1
    assert (model.health().labels, model.health().success) == (0, None)


@pytest.mark.parametrize("reward", ["active-gp", "su", "ask-all", "offline-rnn"])
def test_the_simulators_verdict_is_ignored_outside_warm_up(new_model, played, reward):
    episode, found = played[0][0], []
    for truth in (True, False):
        model = new_model(reward)
        model.add(episode, truth=truth)
        found.append(model.successes([episode.id])[0])
    assert found[0] == found[1]


@pytest.mark.parametrize("reward", SOURCES[:-1])
def test_in_warm_up_the_simulators_verdict_is_the_reward(new_model, played, reward):
    model = new_model(reward)
    for episode, met in played[:30]:
        model.add(episode, truth=met, warm_up=True)
    found = model.successes([episode.id for episode, _ in played[:30]])
    assert found.tolist() == [met for _, met in played[:30]]


@pytest.mark.parametrize("reward", LISTENING)
def test_a_second_answer_replaces_the_first_and_rescores_the_past(new_model, played, reward):
    model, episode = new_model(reward, prior=False), played[0][0]
    model.add(episode)
    tell(model, [(episode, True)])
    assert model.successes([episode.id])[0] > 0.8
    model.add_label(Label(episode.id, False, episode.id, "unasked"), episode)
    assert model.fit()
    assert model.successes([episode.id])[0] < 0.2
    assert model.health().labels == 1


@pytest.mark.parametrize("reward", LISTENING)
def test_silence_is_not_failure(new_model, played, reward):
    ignored, unasked = new_model(reward), new_model(reward)
    assert serve(ignored, played[:20], Crowd(silence=1.0)) == ignored.health().questions > 0
    for episode, _ in played[:20]:
        unasked.add(episode)
    unasked.fit()
    np.testing.assert_array_equal(rewards(ignored, played[:20]), rewards(unasked, played[:20]))


@pytest.mark.parametrize("reward", ["active-gp", "su"])
@pytest.mark.parametrize("verdict", [True, False])
def test_labels_of_one_class_on_episodes_not_held_are_learned(new_model, played, reward, verdict):
    model = new_model(reward, prior=False)
    tell(model, [(episode, verdict) for episode, _ in played[:25]])
    assert abs(chances(model, played[25:60]).mean() - verdict) < 0.2


@pytest.mark.parametrize("reward", ["active-gp", "su"])
@pytest.mark.parametrize("how", ["exclude", "forget"])
def test_labels_that_are_withdrawn_leave_no_trace(new_model, played, reward, how):
    clean, spoilt = new_model(reward), new_model(reward)
    for model in (clean, spoilt):
        tell(model, played[:20])
    tell(spoilt, [(episode, not met) for episode, met in played[20:40]], "mallory")
    assert (chances(spoilt, played[:60]) != chances(clean, played[:60])).any()
    if how == "exclude":
        spoilt.exclude(["mallory"])
    else:
        spoilt.forget_labels(episode.id for episode, _ in played[20:40])
    assert spoilt.fit()
    np.testing.assert_array_equal(chances(spoilt, played[:60]), chances(clean, played[:60]))


def test_the_benchmarks_reward_is_exactly_its_score(new_model, played):
    model = new_model("true")
    for episode, met in played[:50]:
        model.add(episode, truth=met)
        *before, last = rewards(model, [(episode, met)]).tolist()
        assert (before, last) == ([-1] * (len(episode.turns) - 1), 20 * met - 1)


def test_the_benchmarks_reward_does_not_import_gpytorch():
    code = """
import sys
from askless.agent.domain.load import load_domain
from askless.clients.simulated.task import Task
from askless.reward_model.model import RewardModel
dialogue = Task(load_domain("restaurants"), 3).dialogue
RewardModel(dialogue, reward="true", shaping="none", prior=True).fit()
print("gpytorch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
