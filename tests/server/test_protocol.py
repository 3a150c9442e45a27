import json
import re
from pathlib import Path

import jsonschema
import pytest
from rig.bad_frames import send_bad_frames
from rig.wire import HAPPY, Wire
from websockets.exceptions import ConnectionClosed

THAI = {"slot": "food", "value": "Thai", "domain": "restaurants"}


def hear(wire, *hypotheses):
    wire.send("start")
    guesses = [{"acts": acts, "confidence": confidence} for acts, confidence in hypotheses]
    return wire.send("user", turn=1, hypotheses=guesses)


def test_a_whole_exchange_meets_the_published_schema(server, wire):
    frames = [wire.send("start"), *(wire.say(*turn) for turn in enumerate(HAPPY, 1)), wire.next()]
    frames += [wire.send("feedback", success=True), wire.raw("{")]

    schema = server.http.get("/protocol.schema.json").json()
    for frame in frames:
        jsonschema.validate(frame, schema)
    assert [frame["type"] for frame in frames] == [*["system"] * 4, "ended", "saved", "error"]
    assert [(f["turn"], f["final"]) for f in frames[:4]] == [(n, n == 3) for n in range(4)]
    assert frames[0]["state"] == []
    assert THAI in frames[1]["state"]
    assert "01632" in frames[2]["text"]
    assert (frames[4]["reason"], frames[4]["ask"]) == ("goodbye", True)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"type": "user", "text": "no turn"}, schema)


def test_every_client_frame_on_the_protocol_page_is_accepted(server):
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()
    exchanges = re.findall(r"```text\n(.*?)```", page, re.S)
    assert len(exchanges) >= 2
    for exchange in exchanges:
        with Wire(server.ws) as wire:
            for arrow, frame in re.findall(r"^([<>]) (.*)", exchange, re.M):
                if arrow == ">":
                    wire.socket.send(frame)
                else:
                    assert f'"type": "{wire.next()["type"]}"' in frame


def test_a_turn_sent_twice_gets_the_same_reply_and_is_stored_once(server, wire):
    dialogue = wire.send("start")["dialogue"]
    first, second = wire.say(1, HAPPY[0]), wire.say(2, HAPPY[1])

    assert wire.say(2, HAPPY[1]) == second
    assert wire.say(1, HAPPY[0]) == first
    assert len(server.api("GET", f"dialogues/{dialogue}")["turns"]) == 2


def test_other_content_for_a_turn_is_a_conflict_and_a_gap_is_a_bad_turn(wire):
    wire.send("start")
    wire.say(1, "Thai")

    assert wire.say(1, "Indian")["code"] == "turn_conflict"
    assert wire.say(3, "Indian")["code"] == "bad_turn"
    assert wire.say(2, "Indian")["turn"] == 2


def test_frames_out_of_order_are_refused_and_the_socket_stays_open(wire):
    assert wire.say(1, "hello")["code"] == "no_dialogue"
    assert wire.send("feedback", success=True)["code"] == "no_dialogue"
    first = wire.send("start")
    assert wire.send("start")["code"] == "dialogue_open"
    assert wire.send("end")["reason"] == "abandoned"
    assert wire.say(1, "hello")["code"] == "dialogue_ended"
    assert wire.send("start")["dialogue"] != first["dialogue"]


def test_resuming_on_another_socket_gives_the_history_and_the_state(server, wire):
    opening = wire.send("start")
    reply = wire.say(1, HAPPY[0])
    with Wire(server.ws) as other:
        resumed = other.send("resume", token=opening["token"])
        said = [(each["user"], each["text"]) for each in resumed.pop("history")]

        assert resumed == reply
        assert said == [(None, opening["text"]), (HAPPY[0], reply["text"])]
        assert "01632" in other.say(2, HAPPY[1])["text"]


def test_two_tabs_that_speak_at_once_store_one_turn(server, wire):
    opening = wire.send("start")
    with Wire(server.ws) as other:
        other.send("resume", token=opening["token"])
        for tab, text in ((wire, "Thai"), (other, "Indian")):
            tab.socket.send(json.dumps({"type": "user", "turn": 1, "text": text}))
        answers = {frame.get("code", "reply") for frame in (wire.next(), other.next())}
        other.say(2, "in the centre")

    assert answers == {"reply", "turn_conflict"}
    assert wire.say(3, "cheap")["turn"] == 3
    assert len(server.api("GET", f"dialogues/{opening['dialogue']}")["turns"]) == 3


def test_a_token_cannot_be_made_from_a_dialogue_id_or_another_token(wire):
    (first, _), (second, _) = wire.chat(), wire.chat()
    signature = second["token"].split(".")[1]

    for forged in (first["dialogue"], f"{first['dialogue']}.{signature}", first["rater"], "é"):
        assert wire.send("resume", token=forged)["code"] == "bad_token"
        assert wire.send("feedback", success=True, token=forged)["code"] == "bad_token"


def test_a_rater_token_is_kept_and_a_forged_one_is_replaced(wire):
    rater = wire.chat()[0]["rater"]
    forged = rater.split(".")[0] + ".0"

    assert wire.chat(rater=rater)[0]["rater"] == rater
    assert wire.chat(rater=forged)[0]["rater"].split(".")[0] != rater.split(".")[0]


def test_the_latest_answer_wins_even_from_another_socket(server, wire):
    opening, _ = wire.chat()
    wire.send("feedback", success=True)
    with Wire(server.ws) as other:
        saved = other.send("feedback", success=False, token=opening["token"])
        other.send("resume", token=opening["token"])
        assert other.next()["ask"] is False

    assert saved == {"type": "saved", "dialogue": opening["dialogue"]}
    assert [line["success"] for line in server.labels(opening["dialogue"])] == [False]


def test_a_new_dialogue_can_carry_the_state_of_an_old_one(wire):
    assert wire.send("start", state=[THAI])["state"] == [THAI]


def test_the_agent_hangs_up_at_the_turn_limit(wire):
    assert wire.chat(["hmm"] * 40)[1]["reason"] == "turn_limit"


def test_acts_are_read_in_any_case_and_with_nulls(wire):
    act = {"intent": "Inform", "domain": "Restaurant", "slot": "FOOD", "value": "thai", "op": None}

    assert hear(wire, ([act], 1))["state"] == [THAI]


def test_confidences_may_pass_one_by_rounding_but_no_more(wire):
    thai, bare = [{"intent": "inform", **THAI}], [{"intent": "request", "slot": "phone"}]
    slotless = [{"intent": "inform", "value": "dontcare"}]

    reply = hear(wire, (thai, 0.91), ([{"intent": "null"}], 0.04), (bare, 0.03), (slotless, 0.03))
    assert reply["state"] == [THAI]
    wire.send("end")
    assert "sum to 1.8" in hear(wire, (thai, 0.9), (bare, 0.9))["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "x" * 1001}, "length <= 1000"),
        ({}, "either `text` or `hypotheses`"),
        ({"txt": "hello"}, "unknown field `txt`"),
        ({"hypotheses": [{"acts": [{"intent": "infrom"}], "confidence": 1}]}, "'infrom'"),
        ({"hypotheses": [{"acts": [], "confidence": 0}] * 51}, "length <= 50"),
    ],
)
def test_a_bad_turn_gets_an_error_that_names_the_cause(wire, fields, cause):
    wire.send("start")

    assert cause in wire.send("user", turn=1, **fields)["message"]


def test_an_oversize_frame_gets_an_error_and_closes_the_socket(wire):
    assert wire.raw("x" * 65_537)["code"] == "frame_too_large"
    with pytest.raises(ConnectionClosed):
        wire.next()


def test_generated_bad_frames_are_refused_and_disturb_no_other_chat(server):
    codes = send_bad_frames(server.ws, 3000, seed=0)

    assert {"bad_frame", "bad_act", "bad_turn", "bad_token"} <= codes.keys()
    assert "internal" not in codes
    assert "Traceback" not in server.log()
