import json
import zipfile
from functools import partial
from random import Random

import numpy as np
import pytest
import torch
from rig.server import askless

from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.agent.policy.cloning import Demonstration, clone
from askless.agent.policy.committee import combine
from askless.agent.policy.features.topics import TopicFeatures
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.policy.uniform import Uniform
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.reward_model.adversarial import PickAdversary
from askless.reward_model.corpora.demonstrations import demonstrate, demonstrations
from askless.reward_model.corpora.several import read_recordings
from askless.reward_model.model import RewardModel
from askless.reward_model.reading.picks import pick_rows
from askless.reward_model.variants import Aldm, SessionAdversary
from askless.server.experiments.gdpl import Comparison
from askless.server.experiments.gdpl_runs import METHODS, run_method
from askless.server.learning import trainer as training
from askless.server.learning.brain import Brain
from askless.server.learning.practice import assess, practise, practise_until, summarise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(training, "clone", partial(clone, steps=60))
    monkeypatch.setattr("askless.reward_model.model._HEAD_START", 60)
    monkeypatch.setattr("askless.reward_model.model._CORPUS_STEPS", 5)


def trained(task, dialogues, **settings):
    trainer = Trainer(task, Settings(**settings))
    practise_until(trainer, dialogues)
    return trainer


def test_a_recording_becomes_picks_without_what_only_people_do(woz, corpus):
    episode = next(each for each in read_recordings(corpus) if len(each.turns) == 4)
    dialogue = Task(woz).dialogue()
    shown = demonstrate(dialogue, TopicFeatures(woz), episode)
    kinds = [[pick.action.kind for pick in turn.picks] for turn in dialogue.turns]
    assert kinds[1:] == [["tell", "reqmore"], ["book", "done"], ["bye"]]
    assert shown.masks.gather(1, shown.actions[:, None]).all()


def test_a_simulated_dialogue_has_the_same_rows_when_read_as_a_recording(woz):
    task = Task(woz)
    for played in simulate(task, Handcrafted(), 10, Random(0)):
        episode, trainer = played.dialogue.episode("own"), Trainer(task, Settings(reward="true"))
        trainer.add(episode)
        shown = demonstrate(task.dialogue(), TopicFeatures(woz), episode)
        own = trainer.replay.steps.take(trainer.replay.places(trainer.replay.spans))
        assert all(map(torch.equal, shown, (own.states, own.masks, own.actions)))


def test_a_zipped_corpus_reads_the_same_and_a_damaged_one_is_named(corpus, tmp_path):
    with zipfile.ZipFile(tmp_path / "test.json.zip", "w") as archive:
        archive.write(corpus / "val.json", "test.json")
    assert read_recordings(tmp_path) == read_recordings(corpus)
    (tmp_path / "val.json").write_text('{"D1": {"goal": {}}}')
    with pytest.raises(InputError, match=r"val\.json is not a MultiWOZ file.*log"):
        read_recordings(tmp_path)


def test_camrest_in_the_unified_format_can_be_cloned(shared):
    domain = load_domain(str(shared / "data/multiwoz-db"))
    shown = demonstrations(
        domain, TopicFeatures(domain), read_recordings(shared / "data/camrest676")
    )
    with seeded(0):
        brain = Brain.untrained("ppo", domain)
        before = summarise(assess(Task(domain), brain.policy(), 30, 0))["f1"]
        clone(brain.actor, shown, 100)
    assert len(shown) > 390
    assert summarise(assess(Task(domain), brain.policy(), 30, 0))["f1"] > before + 0.1


def one_pick(woz, action, place=0, seed=0):
    """A dialogue of one pick among the first three actions, in a state told apart by `place`."""
    states = torch.zeros(1, TopicFeatures(woz).size)
    states[0, place] = 1
    masks = (torch.arange(len(Task(woz).dialogue().mask())) < 3)[None]
    return pick_rows(Demonstration(states, masks, torch.tensor([action])), None, seed)


def test_the_estimator_finds_the_humans_likelihoods_and_marks_down_states_they_avoid(woz):
    human = [one_pick(woz, int(at % 4 == 0), seed=at) for at in range(200)]
    own = [one_pick(woz, 2, at % 2, seed=at) for at in range(200)]
    with seeded(0):
        adversary = PickAdversary()
        for _ in range(200):
            adversary.learn(human, own)
    with torch.no_grad():
        masses = adversary.values([one_pick(woz, action) for action in range(3)]).exp()
        astray = adversary.values([one_pick(woz, 0, place=1)]).exp()
    assert masses.tolist() == pytest.approx([0.75, 0.25, 0], abs=0.05)
    assert astray < 0.05


def test_no_pick_is_ever_paid_and_a_session_is_paid_the_sum_at_its_end(woz):
    dialogues = [np.concatenate([one_pick(woz, 0)] * length) for length in (2, 3)]
    by_pick, by_session = PickAdversary(), SessionAdversary()
    for bias, expected in ((5.0, 0), (-0.5, -1)):
        for adversary in (by_pick, by_session):
            adversary.g[-1].bias.data.fill_(bias)
        assert by_pick.shaping(dialogues).tolist() == [expected] * 5
    assert by_session.shaping(dialogues).tolist() == [0, -2, 0, 0, -3]


def test_aldm_pays_at_the_end_for_a_dialogue_like_the_humans(woz):
    human, own = ([np.concatenate([one_pick(woz, action)] * 2)] for action in (0, 1))
    with seeded(0):
        judge = Aldm(rate=0.03)
        for _ in range(30):
            judge.learn(human, own)
    assert judge.shaping([*human, *own]) == pytest.approx([0, 20, 0, 0], abs=1)


def test_a_committee_member_who_knows_only_the_prior_changes_nothing():
    prior = torch.tensor([4.0])
    assert combine(torch.tensor([[3.0], [0.0]]), torch.tensor([[1.0], [4.0]]), prior) == (3, 1)
    mean, variance = combine(torch.tensor([[3.0], [3.0]]), torch.ones(2, 1), prior)
    assert (mean.item(), variance.item()) == pytest.approx((6 / 1.75, 1 / 1.75))


@pytest.mark.usefixtures("quick")
def test_demonstrations_alone_teach_a_policy_and_success_alone_leaves_it_reciting(woz, corpus):
    task, plain = Task(woz, corpus=corpus), {"exploration": "none", "corpus": corpus}
    taught = trained(task, 80, reward="none", **plain)
    paid = trained(task, 80, reward="true", shaping="none", **plain)
    taught, paid = (summarise(assess(task, t.brain.policy(), 100, 0)) for t in (taught, paid))
    assert taught["success"] > 0.9
    assert taught["f1"] > max(0.85, paid["f1"] + 0.1)


def test_a_turn_costs_one_however_many_picks_it_has_and_their_bonuses_never_refund_it(woz):
    trainer = trained(Task(woz), 3, reward="true", shaping="none")
    spans, replay = trainer.replay.spans, trainer.replay
    counts = trainer.rewards.picks_by_turn([span.dialogue for span in spans])
    starts = counts.cumsum() - counts
    costs = trainer.rewards.terms([span.dialogue for span in spans])["turn"]
    assert counts.max() > 3
    assert set(np.add.reduceat(costs, starts)) == {-1}
    bonuses = np.add.reduceat(replay.steps.bonus[replay.places(spans)].numpy(), starts)
    assert 0 < bonuses.max() <= 0.2


def test_the_success_prior_reads_dialogues_about_several_catalogues(woz):
    task = Task(woz)
    judge = RewardModel(task.dialogue, reward="offline-rnn", shaping="none", prior=True).judge()

    class Deaf(Uniform):
        def choose(self, dialogues, rng):
            choices = super().choose(dialogues, rng)
            return [
                type(choice)(each.actions.get("reqmore"))
                if choice.action.kind == "tell"
                else choice
                for each, choice in zip(dialogues, choices, strict=True)
            ]

    def chances(policy, success):
        played = simulate(task, policy, 30, Random(0))
        kept = [e.dialogue.episode("", e.ending) for e in played if e.user.succeeded() == success]
        return np.median(judge.probabilities(kept))

    assert chances(Handcrafted(), True) > 0.9
    assert chances(Deaf(), False) < 0.3


def test_a_run_on_the_town_resumes_exactly_and_its_policy_fits_only_several_catalogues(
    tmp_path, woz
):
    task = Task(load_domain("town"))
    first, second = trained(task, 4), Trainer(task, Settings())
    first.save(tmp_path / "trainer", {})
    second.restore(tmp_path / "trainer")
    assert practise(first, 1) == practise(second, 1)
    first.brain.save(tmp_path / "policy")
    assert assess(Task(woz), Brain.load(tmp_path / "policy", woz).policy(), 1, 0)
    with pytest.raises(InputError, match="only one of the two has several"):
        Brain.load(tmp_path / "policy", load_domain("hotels"))


def test_a_corpus_about_other_catalogues_cannot_be_the_only_reward(corpus):
    with pytest.raises(InputError, match="has none about town"):
        Trainer(Task(load_domain("town")), Settings(reward="none", corpus=corpus))


@pytest.mark.usefixtures("quick")
def test_every_method_of_the_table_trains_and_is_reported(data, corpus, monkeypatch):
    monkeypatch.setattr("askless.reward_model.model._HEAD_START", 3)
    plan = Comparison(data, corpus, list(METHODS), [0], 1, [1, 3], 5)
    results = {name: run_method(**arguments) for name, arguments in plan.jobs().items()}
    summary = plan.summary(results)
    assert summary.keys() == {*METHODS, "human"}
    assert (summary["human"]["success"], summary["human"]["match"]) == (1, 1)
    assert 0.7 < summary["human"]["f1"] < 0.95
    assert "7.64, 95.0, 83.9, 86.5" in plan.table(summary).markdown()
    good, bad = (
        sum(t["reward"] for t in results["gdpl 0"]["examples"][n]) for n in ("good", "bad")
    )
    assert good > bad
    assert len(plan.curves(results)) == 2
    assert len(plan.examples(results)) == 3


def test_the_experiment_command_reports_each_method(data, corpus, tmp_path):
    flags = ["--methods", "handcrafted", "--seeds", 2, "--test-dialogues", 20, "--workers", 1]
    places = ["--data", data, "--corpus", corpus, "--out", tmp_path]
    methods = json.loads(askless("experiment", "gdpl", *places, *flags, "--json").stdout)["methods"]
    assert [run["success"] for run in methods["handcrafted"]["runs"]] == [1, 1]
    assert methods["human"]["published"]["success"] == 0.75
    assert "Inform F1" in (tmp_path / "report.html").read_text()
