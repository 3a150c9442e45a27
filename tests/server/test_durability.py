import asyncio
import json
import os
import resource
import signal
from contextlib import closing, suppress

import pytest
from rig.crashes import discrepancies, talk_through_kills
from rig.server import Server, eventually
from rig.site import LocalClient, Site
from rig.wire import HAPPY, Wire
from websockets.exceptions import ConnectionClosed

from askless.clients.protocol import Start, User
from askless.server.live.talk.session import Session
from askless.server.store.database import Database, StoreError
from askless.server.store.records import read_record


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fragile") / "data", "--no-warm-up") as running:
        yield running


def test_kills_under_load_lose_and_duplicate_nothing(fragile):
    talkers = talk_through_kills([fragile], None, kills=3, seed=0)

    assert all(talker.reconnections > 1 and talker.labels for talker in talkers)
    with closing(Database(fragile.folder)) as database:
        assert discrepancies(talkers, database) == []


def test_a_killed_learner_comes_back_while_chat_goes_on(fragile):
    os.kill(old := eventually(fragile.learner), signal.SIGKILL)
    with Wire(fragile.ws) as wire:
        assert wire.chat()[1]["type"] == "ended"

    eventually(lambda: fragile.learner() not in (None, old))
    eventually(lambda: fragile.status()["backlog"] == 0)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_gives_an_error_and_the_same_frames_work_afterwards(fragile):
    def limit_files_to(size):
        resource.prlimit(fragile.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Wire(fragile.ws) as wire:
        dialogue = wire.send("start")["dialogue"]
        limit_files_to(1)
        refused = [wire.say(1, "Thai"), wire.send("feedback", success=True)]
        limit_files_to(resource.RLIM_INFINITY)

        assert [frame["code"] for frame in refused] == ["store_failed"] * 2
        assert fragile.labels(dialogue) == []
        assert wire.say(1, "Indian")["state"][0]["value"] == "Indian"
        assert wire.send("feedback", success=True)["type"] == "saved"


def test_shutdown_answers_every_turn_that_it_stored_and_stops_the_learner(fragile):
    wires = [Wire(fragile.ws) for _ in range(30)]
    dialogues = [wire.send("start")["dialogue"] for wire in wires]
    for wire in wires:
        wire.socket.send(json.dumps({"type": "user", "turn": 1, "text": HAPPY[0]}))
    answered = [wires[0].next()["turn"]] + [0] * 29
    fragile.kill(signal.SIGTERM)
    for at, wire in enumerate(wires[1:], 1):
        with wire, suppress(ConnectionClosed):
            answered[at] = wire.next()["turn"]
    wires[0].close()

    with closing(Database(fragile.folder)) as database, database.reading() as connection:
        assert [read_record(connection, each).header.turns for each in dialogues] == answered
    assert "Traceback" not in fragile.log()


def test_a_deleted_database_never_gives_a_false_saved(tmp_path):
    with Site(tmp_path, frozen=True) as site:
        client = LocalClient(site)
        client.start()
        (tmp_path / "askless.db").unlink()

        with pytest.raises(StoreError, match="deleted or replaced"):
            client.rate(True)


def test_a_timeout_racing_a_reply_stores_one_or_the_other(tmp_path):
    with Site(tmp_path, frozen=True) as site:
        service, session = site.service, Session(site.service)
        (opening,) = site.run(session.handle(Start()))

        async def race():
            chat = await service.load_chat(opening.dialogue)
            both = service.desk.close(chat, "timed_out"), session.handle(User(1, "Thai"))
            return await asyncio.gather(*both, return_exceptions=True)

        _, refusal = site.run(race())
        stored = site.run(service.storage.read(read_record, opening.dialogue))

        assert refusal.code == "dialogue_ended"
        assert (stored.header.ending, stored.turns) == ("timed_out", [])


def test_waiting_turns_share_a_commit_and_a_fault_in_one_spares_the_rest(tmp_path, monkeypatch):
    with Site(tmp_path, frozen=True) as site:
        sessions = [Session(site.service) for _ in range(5)]
        for session in sessions:
            site.run(session.handle(Start()))
        say = site.service.speech.say

        def faulty(acts, dialogue):
            return 1 / 0 if "takeaway" in dialogue.accepted else say(acts, dialogue)

        async def all_say(turn, texts):
            turns = (
                each.handle(User(turn, text)) for each, text in zip(sessions, texts, strict=True)
            )
            return await asyncio.gather(*turns, return_exceptions=True)

        def batches():
            return site.service.metrics.registry.get_sample_value("askless_batch_seconds_count")

        before = batches()
        site.run(all_say(1, ["Thai"] * 5))
        assert batches() == before + 1

        monkeypatch.setattr(site.service.speech, "say", faulty)
        *spared, spoiled = site.run(all_say(2, ["cheap"] * 4 + ["with takeaway"]))
        assert [frames[0].turn for frames in spared] == [2] * 4
        assert isinstance(spoiled, ZeroDivisionError)


def test_a_chat_resumes_after_its_catalogue_has_lost_a_column_and_a_row(tmp_path):
    teas = tmp_path / "teas.csv"
    rows = [
        f"Tea {n},{['black', 'green'][n % 2]},{['India', 'Japan', 'China'][n % 3]}"
        for n in range(12)
    ]
    teas.write_text("\n".join(["name,colour,origin", *rows]))
    with Site(tmp_path / "data", domain=str(teas), no_warm_up=True) as site:
        client = LocalClient(site)
        client.start()
        token = [client.say(text) for text in ("green from Japan", "surprise me")][-1].token
    teas.write_text("\n".join(["name,colour", *(row.rpartition(",")[0] for row in rows[2:])]))

    with Site(tmp_path / "data", domain=str(teas), no_warm_up=True) as site:
        client = LocalClient(site)
        assert [each.value for each in client.resume(token).state] == ["green"]
        assert client.say("goodbye").final
        site.start_learner().learn()
        assert site.board.progress.cursor == 1
