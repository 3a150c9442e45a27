import csv
import json

from rig.guide import Guide
from rig.server import Remote, eventually
from rig.wire import Wire


def test_fifty_simulated_participants_give_fifty_labelled_dialogues(tmp_path):
    server = Remote(tmp_path / "rehearsal")
    with Guide("study.md", tmp_path, {"8000": server.port}) as guide:
        server.process = guide.start("askless serve")
        eventually(server.status)
        guide.run("curl")
        guide.run("askless simulate")
        guide.run("labels export")
        (study,) = server.api("GET", "studies")
        with Wire(server.ws) as wire:
            assert wire.send("start", study="pilot", participant="late")["code"] == "study_full"

    lines = [json.loads(line) for line in (tmp_path / "pilot.jsonl").read_text().splitlines()]
    assert len(lines) == len({line["rater"] for line in lines}) == 50
    assert {line["about"]["participant"] for line in lines} == study["codes"].keys()
    assert all(turn["text"] and turn["reply"] for line in lines for turn in line["turns"])
    assert sum(line["about"]["objective"] for line in lines) >= 45
    assert 1 <= sum(line["success"] != line["about"]["objective"] for line in lines) <= 12

    ratings = [line["success"] for line in lines]
    with (tmp_path / "pilot.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["success"] == "true" for row in csv.DictReader(file)] == ratings
    unified = json.loads((tmp_path / "dialogues.json").read_text())
    assert [each["success"] for each in unified] == ratings
