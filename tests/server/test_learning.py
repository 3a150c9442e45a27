import shutil
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace
from rig.server import askless
from rig.site import LocalClient, Site

from askless.clients.simulated.remote import visit
from askless.clients.simulated.rollout import Encounter, play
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
        visits = site.visits(450)
        site.learner.save()
    return folder, visits


@pytest.fixture
def site(trained, tmp_path):
    shutil.copytree(trained[0], tmp_path / "data")
    with Site(tmp_path / "data", env=4, no_warm_up=True) as copy:
        yield copy


def hold(site, **change):
    site.run(site.board.amend(lambda controls: replace(controls, **change)))


def test_ratings_teach_the_policy_and_ratings_that_say_nothing_do_not(trained, tmp_path):
    _, visits = trained
    with Site(tmp_path, env=4, no_warm_up=True).start_learner() as site:
        misled = site.visits(200, lambda *_: False)

    assert fmean(each.success for each in visits[-100:]) > 0.8
    assert sum(each.asked for each in visits[-100:]) < 50
    taught, untaught = (fmean(each.success for each in run[150:200]) for run in (visits, misled))
    assert taught > untaught + 0.15


def test_a_restart_serves_the_same_version_and_learns_on_from_its_checkpoint(trained, site):
    assert site.board.live in {each.policy for each in trained[1][-60:]} - {"untrained"}
    site.start_learner().visits(10)

    assert site.board.progress.points[-1].dialogues == 460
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


def test_a_version_on_trial_serves_a_share_of_chats_then_takes_over(site):
    site.start_learner()
    while not site.board.release.trial:
        site.visits(10)
    old, new = site.board.live, site.board.release.trial
    chatting = LocalClient(site)
    began = chatting.start().policy
    served = [each.policy for each in site.visits(80)]

    assert set(served[:10]) <= {old, new}
    assert {old, new} <= set(served)
    assert f"{new} is live after" in site.news()
    assert chatting.say("hello").policy == began


@pytest.mark.parametrize("gate_works", [True, False])
def test_a_collapsed_policy_is_stopped_by_the_gate_or_else_by_its_trial(
    site, monkeypatch, gate_works
):
    site.start_learner()
    while site.board.release.trial:
        monkeypatch.setattr("askless.server.learning.live.releases._FEWEST_NEW", 10**6)
        site.visits(10)
    monkeypatch.undo()
    good = site.board.live
    site.learner._pupil.trainer.brain = Brain.untrained("shared-dqn", site.task.domain)
    if not gate_works:
        monkeypatch.setattr(Gate, "passes", lambda *_: True)
    served = {each.policy for each in site.visits(90)}

    assert site.board.live == good
    assert (served == {good}) == gate_works
    assert ("The gate stopped" if gate_works else "was withdrawn") in site.news()


def test_a_quiet_site_does_not_wait_for_ever_and_chance_alone_withdraws_nothing():
    assert not trial.is_over(5, 3600)
    assert trial.is_over(5, 3 * 86_400)
    assert not trial.shown_worse([0.1, 0.9], [0.9, 0.8])
    assert trial.shown_worse([0.1] * 10, [0.9] * 10)


def test_inverted_ratings_halt_learning_until_an_operator_resumes_it(site):
    before = site.start_learner().live_success()
    for _ in range(40):
        site.visits(10, lambda truth, _: not truth)
        if site.board.release.halted:
            break
    halted_at = site.board.live

    assert "Learning has halted" in site.news()
    assert {each.policy for each in site.visits(30, lambda truth, _: not truth)} == {halted_at}
    assert site.live_success() > before - 0.05
    site.run(site.board.amend(lambda controls: controls.rolled_back(halted_at)))
    assert not site.board.release.halted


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

    site.visits(30)
    assert (site.board.live, site.board.release.trial) != ("tume-3", None)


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
