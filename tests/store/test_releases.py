"""What each release stored must open whole. Never rewrite a folder of `releases`: add one."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from rig.server import askless
from rig.site import LocalClient, Site

from askless.agent.domain.load import load_domain
from askless.clients.simulated.task import Task
from askless.server.learning.checkpoint import read_checkpoint, write_checkpoint
from askless.server.learning.live import learner
from askless.server.learning.live.pupil import CHECKPOINT
from askless.server.learning.run import Run
from askless.server.settings import Settings
from askless.server.store.bookings import read_bookings
from askless.server.store.participation import read_participation
from askless.server.store.records import stream_records
from askless.server.store.versions import list_versions

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())
FACTS = "rewards/held/facts"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, caplog):
    """A copy of the folder. Anything in it that is passed over with a warning fails the test."""
    yield shutil.copytree(request.param, tmp_path / "release")
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= 30] == []


@pytest.fixture
def seen(release):
    return json.loads((release / "seen.json").read_text())


def serve(release, domain="canoes.toml", **settings):
    return Site(release / "data", domain=str(release / domain), **settings)


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def test_every_label_is_exported_as_it_was_and_that_export_can_be_imported(release):
    old = parsed((release / "labels.jsonl").read_text("utf-8"))
    askless("labels", "import", release / "labels.jsonl", "--data-dir", release / "new")

    assert [(line["source"], line["success"]) for line in old] == [
        *[("user", True), ("user", False), ("outcome", True), ("operator", True)],
        *[("user", True), ("user", False), ("user", True)],
    ]
    for folder in ("data", "new"):
        assert parsed(askless("labels", "export", "--data-dir", release / folder).stdout) == old


def test_every_dialogue_is_as_its_user_saw_it(release, seen):
    with serve(release) as site, site.database.reading() as connection:
        records = list(stream_records(connection))

    assert [
        (
            each.header.id,
            each.header.policy,
            each.header.ending,
            [[t.text, t.reply] for t in each.turns],
        )
        for each in records
    ] == [
        (each["dialogue"], each["policy"], each.get("ending"), each["turns"])
        for each in seen.values()
    ]


def test_an_open_chat_resumes_by_its_token_and_knows_what_was_taught(release, seen):
    with serve(release) as site:
        client = LocalClient(site)
        resumed = client.resume(seen["open"]["token"])

        assert [[each.user, each.text] for each in resumed.history[1:]] == seen["open"]["turns"]
        assert [each.value for each in resumed.state] == ["open"]
        reply = client.say("a blow-up")
        assert (reply.turn, reply.policy) == (2, seen["open"]["policy"])
        assert [each.value for each in reply.state] == ["inflatable"]


def test_the_study_keeps_its_results_and_codes(release, seen):
    with serve(release) as site, site.database.reading() as connection:
        results = read_participation(connection, "canoes", "pilot")
        codes = {who: site.service.signer.completion_code("pilot", who) for who in results}

        assert {who: each.subjective for who, each in results.items()} == {"P1": True, "P2": False}
        assert codes == {who: seen[who]["code"] for who in results}
        assert {each.policy for each in results.values()} == {"handcrafted", site.board.live}
        assert LocalClient(site).take_part("pilot", "P3").task


def test_the_booking_stands(release, seen):
    with serve(release, "hire.toml") as site, site.database.reading() as connection:
        (entry,) = read_bookings(connection, "hire", None).entries

    assert (entry.item, entry.details) == ("Cedar", {"day": "friday", "people": "2"})
    assert entry.reference in seen["booked"]["turns"][0][1]


def test_the_saved_versions_serve_and_learning_carries_on(release, seen):
    with serve(release, no_warm_up=True) as site:
        with site.database.reading() as connection:
            before = [each["name"] for each in list_versions(connection, "canoes")]
        assert all(site.run(site.board.brain(name)) for name in before)
        assert site.board.live == seen["open"]["policy"] == before[0]
        assert site.served_success() > 0.9
        assert site.board.judge.probability(helped(site)) > 0.5

        site.start_learner().learn()
        assert site.board.progress.points[-1].dialogues == 5
        site.visits(10)
        assert site.board.progress.points[-1].dialogues == 15
        with site.database.reading() as connection:
            assert len(list_versions(connection, "canoes")) == len(before) + 1


def rewritten(tensors=lambda same: same, **facts):
    def spoil(path):
        old, header = read_checkpoint(path)
        write_checkpoint(path, tensors(old), header | facts)

    return spoil


def unopenable(path):
    """Permissions do not stop root, but nobody can read a folder as a file."""
    path.unlink()
    path.symlink_to(path.parent)


SPOILT = {
    "emptied": lambda path: path.write_bytes(b""),
    "unopenable": unopenable,
    "another format": rewritten(format=0),
    "other tensors": rewritten(lambda old: {f"{name}_": each for name, each in old.items()}),
    "other packed facts": rewritten(lambda old: old | {FACTS: old[FACTS][1:].clone()}),
    "other progress": rewritten(progress=0),
    "other notes": rewritten(notes={"event": 3}),
}


@pytest.mark.parametrize("spoil", SPOILT.values(), ids=SPOILT)
def test_without_a_usable_checkpoint_the_learner_warms_up_and_catches_up(
    release, monkeypatch, spoil
):
    def state(site):
        with site.database.reading() as connection:
            stored = list(stream_records(connection)), list_versions(connection, "canoes")
        progress = site.board.progress
        return stored, site.board.live, progress.cursor, progress.reliability.keys()

    monkeypatch.setattr(learner, "_FULL_WARM_UP", 10)
    with serve(release) as site:
        site.start_learner().learn()
        before, (path,) = state(site), release.rglob(CHECKPOINT)
    spoil(path)
    with serve(release) as site:
        site.start_learner().learn()
        *_, complaint, warming = site.news().splitlines()

        assert str(path) in complaint
        assert warming == "Warming up against simulated users."
        assert state(site) == before
        assert site.board.progress.reliability
        assert site.learner._pupil.trainer.replay.dialogues == 10 + 5
        site.learner.save()
    assert read_checkpoint(path)[1]["notes"]["dialogues"] == 5


def test_the_training_run_serves(release):
    with Site(release / "fresh", run=release / "run") as site:
        assert site.board.live.startswith("run-")
        assert site.served_success() > 0.85


def test_a_paused_training_run_carries_on_from_where_it_was(release):
    folder, domain = release / "paused", load_domain("restaurants")
    saved, _ = read_checkpoint(folder / "policy.safetensors")
    run = Run(Task(domain), Settings(), folder)

    assert len(run.history.outcomes) == run.trainer.replay.dialogues == 10
    assert all(
        map(torch.equal, saved.values(), map(run.trainer.brain.actor.state_dict().get, saved))
    )
    run.train(15, lambda _: None)
    assert Run(Task(domain), Settings(), folder).trainer.replay.dialogues == 15


def helped(site):
    with site.database.reading() as connection:
        return next(stream_records(connection)).episode()
