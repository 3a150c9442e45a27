import pytest
from rig.server import eventually
from rig.site import Site
from rig.wire import Wire

from askless.server.live.chores import enforce_retention
from askless.server.store.records import stream_records


def found(server, words):
    page = server.api("GET", f"dialogues?q={words}")
    return [each["header"]["id"] for each in page["dialogues"]]


def test_dialogues_are_found_by_words_id_or_rater_and_wildcards_are_plain_text(server, wire):
    opening, _ = wire.chat(["Quokka stew please"])

    for words in ("quokka", opening["dialogue"], opening["rater"].split(".")[0]):
        assert found(server, words) == [opening["dialogue"]]
    assert found(server, "q_okka") == []


def test_a_dialogue_is_shown_with_its_beliefs(server, wire):
    record = server.api("GET", f"dialogues/{wire.chat()[0]['dialogue']}")

    assert {each["acts"][0]["value"] for each in record["beliefs"][0]} >= {"Thai", "cheap"}


def test_an_operators_label_leaves_the_queue_and_measures_the_rater(server, wire):
    opening, _ = wire.chat()
    dialogue, rater = opening["dialogue"], opening["rater"].split(".")[0]
    assert dialogue in server.api("GET", "queue")
    server.api("POST", "labels", {"dialogue": dialogue, "success": True})
    assert dialogue not in server.api("GET", "queue")
    wire.send("feedback", success=False)
    server.api("PUT", "raters", {"rater": rater, "excluded": True})

    row = next(row for row in server.api("GET", "raters") if row["rater"] == rater)
    assert (row["checked"], row["agreed"], row["excluded"]) == (1, 0, True)
    assert [line["source"] for line in server.labels(dialogue)] == ["user", "operator"]


def test_a_sentence_that_was_missed_is_understood_once_taught(server, wire):
    wire.chat(["zorble blorp"])
    assert "zorble blorp" in [row["text"] for row in server.api("GET", "sentences")["missed"]]
    wrong = {"text": "zorble blorp", "meaning": "inform(food=granite)"}
    assert "no value 'granite'" in server.request("PUT", "/api/sentences", wrong).text

    server.api("PUT", "sentences", {**wrong, "meaning": "inform(food=Thai)"})
    wire.send("start")
    assert wire.say(1, "Zorble blorp!")["state"][0]["value"] == "Thai"


def test_deleting_a_person_leaves_no_trace_of_their_words_and_keeps_others(server, wire):
    kept, _ = wire.chat(["my name is Keepworthy"])
    first, _ = wire.chat(["my name is Forgettable"])
    wire.send("feedback", success=True)
    wire.send("start", rater=first["rater"])

    assert server.api("DELETE", f"people/{first['rater'].split('.')[0]}") == {"deleted": 2}
    assert wire.say(1, "Forgettable again")["code"] == "no_dialogue"
    assert server.labels(first["dialogue"]) == []
    on_disk = b"".join(path.read_bytes() for path in server.folder.glob("askless.db*"))
    assert b"Forgettable" not in on_disk
    assert found(server, "Keepworthy") == [kept["dialogue"]]


@pytest.mark.parametrize(("days", "left"), [(None, 3), (1, 3), (1e-9, 0)])
def test_dialogues_older_than_the_retention_period_are_deleted(tmp_path, days, left):
    with Site(tmp_path, frozen=True, retention_days=days) as site:
        site.visits(3)
        site.run(enforce_retention(site.service))

        with site.database.reading() as connection:
            assert len(list(stream_records(connection))) == left


def test_metrics_count_what_was_stored(server):
    def turns():
        text = server.request("GET", "/metrics").text
        return float(text.split("\naskless_turns_total ")[1].split()[0])

    before = turns()
    with Wire(server.ws) as wire:
        wire.chat()
    eventually(lambda: turns() == before + 3, 10)


def test_an_unknown_version_cannot_be_pinned_or_rolled_back_to(server):
    assert server.request("PATCH", "/api/controls", {"pinned": "tume-99"}).status_code == 404
    assert server.request("POST", "/api/rollback", {"version": "tume-99"}).status_code == 404


def test_a_wish_for_what_the_catalogue_lacks_is_listed_to_be_taught(server, wire):
    texts = ["cheap Klingon food", "any area", "Thai food"]
    wire.chat(texts)
    missed = [row["text"] for row in server.api("GET", "sentences")["missed"]]

    assert [text in missed for text in texts] == [True, False, False]
