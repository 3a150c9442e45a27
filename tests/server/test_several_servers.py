from contextlib import closing

import pytest
from rig.crashes import discrepancies, talk_through_kills
from rig.server import Program, Server, askless, eventually
from rig.wire import HAPPY, Wire

from askless.server.store.database import Database


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def servers(tmp_path_factory, url):
    folder, flags = tmp_path_factory.mktemp("several"), ("--database", url, "--no-warm-up")
    with Server(folder / "a", *flags) as first, Server(folder / "b", *flags) as second:
        yield first, second


@pytest.fixture(scope="module")
def learner(tmp_path_factory, url):
    folder = tmp_path_factory.mktemp("learner") / "data"
    with Program(folder, "learn", "--database", url, "--no-warm-up") as running:
        yield running


def test_a_chat_moves_between_servers(servers):
    with Wire(servers[0].ws) as here, Wire(servers[1].ws) as there:
        opening = here.send("start")
        reply = here.say(1, HAPPY[0])

        assert there.send("resume", token=opening["token"])["state"] == reply["state"]
        assert there.say(2, HAPPY[1]) == here.say(2, HAPPY[1])
        assert there.send("feedback", success=True)["type"] == "saved"
    assert len(servers[0].labels(opening["dialogue"])) == 1


def test_one_learner_makes_versions_for_every_server(tmp_path, url, servers, learner):
    eventually(lambda: servers[0].status()["learning"])
    askless("simulate", "--url", servers[0].ws, "--dialogues", 30, "--users", 4)

    def offered():
        state = servers[1].api("GET", "overview")
        return state["trial"] or state["live"]

    eventually(lambda: offered().startswith("tume-"))
    second = askless("learn", "--database", url, "--data-dir", tmp_path, check=False)
    assert "already learning" in second.stderr


def test_the_console_works_on_postgresql(servers):
    with Wire(servers[0].ws) as wire:
        opening, _ = wire.chat(["zorble blorp"])
        wire.send("feedback", success=False)
    rater, api = opening["rater"].split(".")[0], servers[1].api
    api("PUT", "studies/s", {"consent": "May we?", "quota": 1})

    assert api("GET", "overview")["totals"]["ratings"] > 0
    assert len(api("GET", "dialogues?q=ZORBLE")["dialogues"]) == 1
    assert api("GET", "sentences")["missed"][0]["text"] == "zorble blorp"
    assert rater in [row["rater"] for row in api("GET", "raters")]
    assert opening["dialogue"] not in api("GET", "queue")
    assert api("GET", "studies")[0]["began"] == 0
    assert api("DELETE", f"people/{rater}") == {"deleted": 1}


def test_kills_under_load_lose_and_duplicate_nothing(tmp_path, url, servers, learner):
    talkers = talk_through_kills(servers, learner, kills=2, seed=0)

    assert sum(talker.reconnections for talker in talkers) > len(talkers)
    with closing(Database(tmp_path, url)) as database:
        assert discrepancies(talkers, database) == []


def test_a_lost_database_gives_errors_until_it_is_back(postgres, servers):
    with Wire(servers[0].ws) as wire:
        wire.chat()
        postgres.stop()
        refused, health = wire.send("feedback", success=True), servers[0].http.get("/healthz")
        postgres.start()

        assert (refused["code"], health.status_code) == ("store_failed", 503)
        assert wire.send("feedback", success=True)["type"] == "saved"
