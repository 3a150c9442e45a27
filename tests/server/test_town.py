import json
import re
from random import Random

import pytest
from rig.server import Server, askless
from rig.site import LocalClient, Site
from rig.wire import Wire

from askless.agent.language.conversation import Conversation
from askless.agent.language.for_domain import speech_for, understanding_for
from askless.server.live.studies.task_card import draw_task, instructions, was_met
from askless.server.store import bookings
from askless.server.store.browsing import learned_rewards

BOOK = "book The Sundial for 2 people, 3 nights from Friday"


def reference(reply):
    return next(act["value"] for act in reply["acts"] if act.get("slot") == "ref")


def test_a_booking_survives_a_kill_and_no_reference_comes_twice(town):
    with Wire(town.ws) as wire:
        token = wire.send("start")["token"]
        first = wire.say(1, BOOK)
    town.kill()
    town.start()
    with Wire(town.ws) as wire:
        assert wire.send("resume", token=token)["state"] == first["state"]
        assert wire.say(1, BOOK) == first
        assert reference(wire.say(2, "cancel it")) == reference(first)
        wire.send("end")
        wire.send("start")
        second = wire.say(1, BOOK)

    entries = town.api("GET", "bookings")["entries"][:3]
    assert [(entry["reference"], entry["cancelled"]) for entry in entries] == [
        (reference(second), False),
        (reference(first), True),
        (reference(first), False),
    ]
    assert reference(second) != reference(first)
    assert entries[0]["details"] == {"day": "friday", "stay": "3", "people": "2"}


def test_a_question_about_a_booking_carries_over_into_a_new_dialogue(town):
    with Wire(town.ws) as wire:
        wire.send("start")
        state = wire.say(1, "book The Sundial for 2 people on Friday")["state"]
        wire.send("end")
        more = {"name": "The Sundial", "booking": "book stay"}
        state += [{"domain": "hotel", "slot": slot, "value": value} for slot, value in more.items()]
        wire.send("start", state=state)

        assert "booked The Sundial for 2 people, 3 nights" in wire.say(1, "3")["text"]


def test_the_console_and_the_exports_keep_the_catalogues_apart(town, tmp_path):
    with Wire(town.ws) as wire:
        opening, _ = wire.chat([BOOK, "a Thai restaurant in the same area", "zorble", "bye"])
        wire.send("feedback", success=True)
    believed = town.api("GET", f"dialogues/{opening['dialogue']}")["beliefs"][1]
    exported = town.request("GET", "/api/export?format=convlab").json()[-1]
    lines = askless("labels", "export", "--data-dir", town.folder).stdout
    imported = askless("labels", "import", "--data-dir", tmp_path / "d", "--json", stdin=lines)

    assert {each["acts"][0]["domain"] for each in believed} == {"hotel", "restaurant"}
    assert exported["domains"] == ["hotel", "restaurant"]
    assert exported["turns"][2]["state"]["restaurant"] == {"area": "west", "food": "Thai"}
    assert exported["turns"][2]["state"]["hotel"]["book stay"] == "3"
    assert json.loads(imported.stdout)["dialogues"] == len(lines.splitlines())


@pytest.mark.parametrize("flags", [(), ("--text",)])
def test_simulated_visitors_run_their_errands(town, flags):
    done = askless("simulate", "--url", town.ws, "--dialogues", 20, "--json", *flags)

    assert json.loads(done.stdout)["success"] >= 0.8
    assert json.loads(done.stdout)["acts_per_turn"] > 1


def test_the_learner_rewards_each_turn_and_makes_a_version(tmp_path):
    with Site(tmp_path, domain="town", no_warm_up=True).start_learner() as site:
        client = LocalClient(site)
        client.start()
        for text in (BOOK, "a cheap Thai restaurant in the centre", "bye"):
            client.say(text)
        site.visits(12)
        with site.database.reading() as connection:
            rewards = learned_rewards(connection, client.last.dialogue)

        assert rewards["turn"] == [-1, -1, -1]
        assert site.board.live != "untrained" or site.board.release.trial


def test_pages_of_bookings_miss_none(tmp_path, monkeypatch):
    monkeypatch.setattr(bookings, "PAGE", 2)
    with Site(tmp_path, domain="town", policy="handcrafted") as site:
        for _ in range(5):
            client = LocalClient(site)
            client.start()
            client.say(BOOK)
        with site.database.reading() as connection:
            pages = [bookings.read_bookings(connection, "town", None)]
            while pages[-1].older:
                pages.append(bookings.read_bookings(connection, "town", pages[-1].older))

    assert [len(page.entries) for page in pages] == [2, 2, 1]
    assert len({entry.reference for page in pages for entry in page.entries}) == 5


@pytest.mark.parametrize("seed", range(8))
def test_a_participant_who_follows_the_card_meets_the_task_only_by_booking(tmp_path, seed):
    with Site(tmp_path, domain="town", policy="handcrafted") as site:
        domain = site.task.domain
    task = draw_task(domain, Random(seed))
    for books in (True, False):
        talk = Conversation(domain, understanding_for(domain), speech_for(domain))
        for step in instructions(task, domain):
            if books or not step.startswith("Book"):
                talk.reply(re.sub("^Find out", "What is", step))
            while talk.dialogue.topic.row is None:
                talk.reply("any")

        assert was_met(task, talk.dialogue) == books


def test_a_convlab_style_user_is_served_from_multiwoz_databases(shared, tmp_path):
    def say(turn, *acts):
        keys = ("intent", "domain", "slot", "value")
        said = [dict(zip(keys, act, strict=True)) for act in acts]
        reply = wire.send("user", turn=turn, hypotheses=[{"acts": said, "confidence": 1}])
        return {(act["intent"], act["domain"], act.get("slot")) for act in reply["acts"]}

    flags = ("--domain", shared / "data" / "multiwoz-db")
    with Server(tmp_path / "data", *flags, "--frozen") as server, Wire(server.ws) as wire:
        wire.send("start")
        assert ("recommend", "hotel", "name") in say(1, ("Inform", "Hotel", "Price", "cheap"))
        assert ("inform", "hotel", "phone") in say(2, ("request", "hotel", "phone", ""))
        details = {"book day": "friday", "book stay": "2", "book people": 3}.items()
        assert ("book", "hotel", "ref") in say(3, *(("inform", "hotel", *d) for d in details))
        assert say(4, ("bye", "general", "", "")) == {("bye", "general", None)}

        done = askless("simulate", "--url", server.ws, *flags, "--dialogues", 30, "--json")
    assert json.loads(done.stdout)["success"] >= 0.9
