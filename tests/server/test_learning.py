import shutil
from random import Random

import pytest
from msgspec.structs import replace
from rig.server import askless
from rig.site import LocalClient, Site

from askless.clients.simulated.remote import visit
from askless.clients.simulated.rollout import Encounter, play
from askless.reward_model.judge import Judge
from askless.server.learning.brain import Brain
from askless.server.learning.live import trial
from askless.server.learning.live.gate import Gate
from askless.server.learning.live.pupil import CHECKPOINT
from askless.server.store.browsing import learned_rewards
from askless.server.store.records import stream_records


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A data directory whose policy has learned, with masks off, from nothing but ratings."""
    folder = tmp_path_factory.mktemp("trained") / "data"
    with Site(folder, env=4, no_warm_up=True).start_learner() as site:
        visits = site.visits(300)
        while not site.board.release.bar and len(visits) < 850:
            visits += site.visits(50)
        site.learner.save()
        return folder, visits, site.served_success()


@pytest.fixture
def site(trained, tmp_path):
    shutil.copytree(trained[0], tmp_path / "data")
    with Site(tmp_path / "data", env=4, no_warm_up=True) as copy:
        yield copy


def hold(site, **change):
    site.run(site.board.amend(lambda controls: replace(controls, **change)))


def settle_on_live(site):
    """End any trial, and return the learner's `Releases`."""
    releases = site.start_learner().learner._releases
    releases.release, releases.tried_at = replace(releases.release, trial=None), 0
    site.learner._publish()
    return releases


def test_ratings_teach_the_policy_and_ratings_that_say_nothing_do_not(trained, tmp_path):
    _, visits, taught = trained
    with Site(tmp_path, env=4, no_warm_up=True).start_learner() as site:
        site.visits(150, lambda *_: site.rng.random() < 0.2)
        untaught = site.served_success()

    assert taught > max(0.85, untaught + 0.15)
    assert sum(each.asked for each in visits[-100:]) < 50


def test_a_restart_serves_the_same_version_and_learns_on_from_its_checkpoint(trained, site):
    assert site.served_success() == trained[2]
    site.start_learner().visits(10)

    assert site.board.progress.points[-1].dialogues == len(trained[1]) + 10
    with site.database.reading() as connection:
        *_, last = stream_records(connection)
        rewards = learned_rewards(connection, last.header.id)
    assert rewards["turn"] == [-1] * last.header.turns
    assert rewards.keys() >= {"success", "shaping", "bonus", "penalty"}


def test_a_truncated_checkpoint_falls_back_to_the_last_good_one_and_says_so(site):
    (path,) = site.settings.data_dir.rglob(CHECKPOINT)
    shutil.copy(path, path.with_name("learner.previous.safetensors"))
    path.write_bytes(path.read_bytes()[:5000])
    site.start_learner()

    assert "is damaged" in site.news()
    assert "Fell back to the last good checkpoint" in site.news()
    assert site.learner.step() is False


def test_a_checkpoint_that_is_ahead_of_a_replaced_store_is_not_carried_on(trained, tmp_path):
    shutil.copytree(trained[0] / "learning", tmp_path / "learning")
    with Site(tmp_path, env=4, no_warm_up=True).start_learner() as site:
        site.visits(5)

        assert "ahead of the store" in site.news()
        assert site.board.progress.points[-1].dialogues == 5


@pytest.mark.parametrize("loses_in_simulation", [False, True])
def test_an_equal_version_takes_over_after_its_trial_unless_it_lost_simulated_success(
    site, monkeypatch, loses_in_simulation
):
    releases, old = settle_on_live(site), site.board.live
    site.learner._pupil.trainer.brain = site.run(site.board.brain(old))
    monkeypatch.setattr(Gate, "score", lambda *_: releases.release.bar - 0.04 * loses_in_simulation)
    monkeypatch.setattr(trial, "CHATS", 6)
    site.visits(1)
    new, chatting = site.board.release.trial, LocalClient(site)
    began, served = chatting.start().policy, []
    assert site.board.release.share == (0.15 if loses_in_simulation else 0.5)
    while site.board.release.trial == new:
        served += [each.policy for each in site.visits(10)]

    assert set(served) == {old, new}
    assert site.board.live == (old if loses_in_simulation else new)
    assert chatting.say("hello").policy == began


@pytest.mark.parametrize("wrong_ratings", [0.1, 0.35])
def test_erratic_ratings_earn_no_trial_for_a_version_that_lost_simulated_success(
    site, monkeypatch, wrong_ratings
):
    releases, pupil = settle_on_live(site), site.learner._pupil
    monkeypatch.setattr(Gate, "score", lambda *_: releases.release.bar - 0.04)
    releases.review(pupil, trustworthy=True, wrong_ratings=wrong_ratings)

    assert bool(releases.release.trial) == (wrong_ratings < 0.25)
    releases.review(pupil, trustworthy=True, wrong_ratings=0.35)
    assert releases.release.trial is None


@pytest.mark.parametrize("gate_works", [True, False])
def test_a_collapsed_policy_is_stopped_by_the_gate_or_else_by_its_trial(
    site, monkeypatch, gate_works
):
    settle_on_live(site)
    good, collapsed = site.board.live, Brain.untrained("shared-dqn", site.task.domain)
    for weights in collapsed.actor.parameters():
        weights.data.zero_()
    site.learner._pupil.trainer.brain = collapsed
    if not gate_works:
        monkeypatch.setattr(Gate, "score", lambda *_: 1.0)
    served = {each.policy for each in site.visits(20 if gate_works else 70)}

    assert site.board.live == good
    assert (served == {good}) == gate_works
    assert ("The gate stopped" if gate_works else "was withdrawn") in site.news().splitlines()[-1]


def test_the_gate_counts_what_a_version_would_lose_by_exploring(site):
    releases, brain = settle_on_live(site), site.learner._pupil.trainer.brain
    brain.actor.epsilon.fill_(0.0)
    steady = releases.gate.score(brain)
    brain.actor.epsilon.fill_(0.5)

    assert releases.gate.score(brain) < steady - 0.1


def test_a_quiet_site_does_not_wait_for_ever_and_chance_alone_withdraws_nothing():
    assert not trial.is_over(5, 3600)
    assert trial.is_over(5, 3 * 86_400)
    assert not trial.shown_worse([0.1, 0.9], [0.9, 0.8])
    assert trial.shown_worse([0.1] * 10, [0.9] * 10)


def test_praise_for_plain_failures_halts_learning_until_an_operator_resumes_it(site):
    site.start_learner()
    for _ in range(10):
        if site.board.release.halted:
            break
        # These people meet a policy that fails them, and say that it helped.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(site.board, "draw_version", lambda _: "untrained")
            patch.setattr(Judge, "questions", lambda _, episodes, __: ["audit"] * len(episodes))
            site.visits(10, lambda truth, _: not truth)
    _, best = site.board.release.best

    assert "Learning has halted" in site.news()
    assert site.service.metrics.registry.get_sample_value("askless_learning_halted")
    assert {each.policy for each in site.visits(30)} == {best}
    site.run(site.board.amend(lambda controls: controls.rolled_back(best)))
    assert not site.board.release.halted


def test_unanimous_noes_to_plain_successes_raise_an_alert(site):
    site.start_learner()
    assert not site.board.progress.dissent
    for _ in range(20):
        if not site.board.progress.dissent:
            site.visits(10, lambda *_: False)

    assert "Nearly all ratings now say no" in site.news()


@pytest.mark.parametrize("change", [{"frozen": True}, {"pinned": "tume-3"}])
def test_a_frozen_or_pinned_policy_neither_changes_nor_explores(site, change):
    hold(site, **change)
    live = site.start_learner().board.live
    served = {each.policy for each in site.visits(40)}

    assert served == {change.get("pinned", live)}
    with site.database.reading() as connection:
        latest = list(stream_records(connection))[-40:]
    assert {turn.picks[0].probability for each in latest for turn in each.turns} == {1.0}


def test_a_rollback_takes_effect_at_once_and_learning_goes_on_from_it(site):
    site.start_learner()
    site.run(site.board.amend(lambda controls: controls.rolled_back("tume-3")))
    assert LocalClient(site).start().policy == "tume-3"
    site.learn()
    assert (site.board.live, site.board.release.trial) == ("tume-3", None)

    news = site.board.progress.log
    site.visits(40)
    assert site.board.release.trial or site.board.progress.log != news


def test_a_frozen_run_holds_the_same_dialogues_as_in_process(tmp_path):
    run = tmp_path / "run"
    flags = ["--reward", "true", "--shaping", "none", "--exploration", "none"]
    askless("train", "--env", 3, "--dialogues", 100, "--test-dialogues", 1, "--out", run, *flags)
    with Site(tmp_path / "data", run=run, frozen=True, env=3) as site:
        policy = Brain.load(run / "policy.safetensors", site.task.domain).policy()
        for seed in range(40):
            # The agent's own draws choose among equal offers, so both sides get the same ones.
            site.service.desk._rng = Random(seed)
            served = visit(LocalClient(site), site.task.users(Random(seed)), bool)
            local = Encounter(site.task.dialogue(), site.task.users(Random(seed)))
            play([local], policy, "", Random(seed))

            assert (served.success, served.turns) == (
                local.user.succeeded(),
                len(local.dialogue.turns),
            )
            assert served.policy.startswith("run-")
