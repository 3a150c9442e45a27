from collections import Counter
from random import Random

import pytest
from rig.server import askless
from rig.site import Site
from rig.wire import Wire

from askless.agent.domain.load import load_domain
from askless.clients.protocol import Start
from askless.server.live.studies.task_card import draw_task
from askless.server.live.talk.session import Session
from askless.server.store.notices import Controls, Study


def set_up(server, name, quota):
    server.api("PUT", f"studies/{name}", {"consent": "May we?", "quota": quota})


def finish(wire):
    wire.say(1, "hello")
    assert wire.send("end")["ask"]
    return wire.send("feedback", success=True)["code"]


def test_whoever_was_let_in_gets_a_code_even_if_the_quota_fills_meanwhile(server, wire):
    set_up(server, "small", 1)
    wire.send("start", study="small", participant="slow")
    with Wire(server.ws) as other:
        other.send("start", study="small", participant="quick")
        quick = finish(other)

        assert other.send("start", study="small", participant="late")["code"] == "study_full"
        assert other.send("start", study="small", participant="quick")["code"] == "study_done"
    slow = finish(wire)

    (study,) = [each for each in server.api("GET", "studies") if each["name"] == "small"]
    assert study["codes"] == {"quick": quick, "slow": slow}
    assert quick != slow


def test_no_code_is_given_without_a_chat(server, wire):
    set_up(server, "lazy", 5)
    wire.send("start", study="lazy", participant="p")
    assert "code" not in wire.send("feedback", success=True)
    wire.send("end")
    assert "code" not in wire.send("feedback", success=True)


def test_an_unknown_study_is_refused(server, wire):
    assert wire.send("start", study="none", participant="p")["code"] == "unknown_study"
    assert server.http.get("/about?study=none").status_code == 404


@pytest.mark.parametrize("thorough", [True, False])
def test_the_export_holds_the_subjective_and_the_objective_result(server, wire, thorough):
    set_up(server, "results", 5)
    opening = wire.send("start", study="results", participant=f"p-{thorough}")
    find, *questions = opening["task"]
    for turn, text in enumerate([find, "surprise me", *(questions if thorough else [])], 1):
        wire.say(turn, text.replace("Find out", "What is"))
    wire.send("end")
    wire.send("feedback", success=not thorough)

    (line,) = server.labels(opening["dialogue"])
    assert (line["success"], line["about"]["objective"]) == (not thorough, thorough)


def test_participants_are_shared_evenly_and_keep_their_arm_and_task(tmp_path):
    with Site(tmp_path, no_warm_up=True) as site:
        study = Study("May we?", 10, ("handcrafted", "untrained"))
        site.run(site.board.amend(lambda old: Controls(old.epoch, old.base, studies={"ab": study})))

        def arrive(who):
            (frame,) = site.run(Session(site.service).handle(Start(study="ab", participant=who)))
            return frame.policy, frame.task

        first = [arrive(f"p{number}") for number in range(6)]

        assert Counter(policy for policy, _ in first) == {"handcrafted": 3, "untrained": 3}
        assert [arrive(f"p{number}") for number in range(6)] == first


def test_deleting_a_participant_spares_another_studys_with_the_same_id(server, wire):
    dialogues = []
    for name in ("spring", "autumn"):
        set_up(server, name, 5)
        dialogues.append(wire.send("start", study=name, participant="1")["dialogue"])
        finish(wire)

    assert server.api("DELETE", "people/1?study=spring") == {"deleted": 1}
    assert [len(server.labels(each)) for each in dialogues] == [0, 1]


def test_exporting_a_misspelt_study_is_refused(server):
    refusal = server.request("GET", "/api/export?study=pilto")

    assert refusal.status_code == 400
    assert "a study called pilto" in refusal.text


def test_simulated_participants_run_their_errands_in_several_catalogues_once(town):
    set_up(town, "errands", 50)
    command = ("simulate", "--url", town.ws, "--study", "errands", "--dialogues", 12)
    askless(*command)
    lines = [line for line in town.labels() if line["about"].get("study") == "errands"]

    assert len(lines) == 12
    assert sum(line["success"] and line["about"]["objective"] for line in lines) >= 9
    assert "Another --seed" in askless(*command, check=False).stderr


def test_a_task_never_asks_for_an_exact_amount():
    cottages = load_domain("cottages")
    acts = [act for seed in range(50) for act in draw_task(cottages, Random(seed))]

    assert {act.op for act in acts if act.intent == "inform" and act.slot == "bedrooms"} == {">="}
