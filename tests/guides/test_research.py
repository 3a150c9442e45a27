from rig.guide import Guide

SMALL = {
    "--dialogues 100 ": "--dialogues 10 ",
    "on 100 dialogues": "on 10 dialogues",
    "100,400": "5,10 --test-dialogues 20 --workers 1",
    "After 100": "After 5",
    "After 400": "After 10",
    "(500 test": "(20 test",
    "--seeds 5": "--seeds 2",
    "5 seeds": "2 seeds",
}


def test_researcher_takes_a_bonus_in_one_file_to_a_table_with_intervals(tmp_path):
    with Guide("research.md", tmp_path, SMALL) as guide:
        guide.run("askless train")
        guide.run("askless experiment")
    assert len(list(tmp_path.glob("runs/benchmark/* dqn+rare.py *.json"))) == 4
