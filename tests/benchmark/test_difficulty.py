"""The simulator is as hard as PyDial's. `benchmarks/fidelity.py` compares all 18 tasks."""

import json

import pytest

from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.policy.uniform import Uniform
from askless.clients.simulated.task import Task
from askless.server.experiments.benchmark import DOMAINS
from askless.server.learning.practice import assess, summarise


@pytest.mark.parametrize("name", ["env1-LAP", "env4-CR", "env5-SFR", "env6-LAP"])
def test_fixed_policies_score_as_they_do_in_pydial(shared, name):
    reference = json.loads((shared / "reference" / "pydial.json").read_text())["tasks"][name]
    domain = load_domain(str(shared / "data" / "pydial" / f"{DOMAINS[name[5:]]}-rules.json"))

    def gaps(policy, key, count):
        runs = (assess(Task(domain, int(name[3]), seed), policy, count, seed) for seed in range(5))
        ours = summarise([outcome for run in runs for outcome in run])
        return [
            abs(ours[figure] - reference[key][figure]["mean"]) for figure in ("success", "turns")
        ]

    success, turns = gaps(Handcrafted(), "hdc", 300)
    assert success < 0.04
    assert turns < 0.6
    # The reference has only 300 random dialogues a task; these are three standard errors.
    success, turns = gaps(Uniform(), "random", 80)
    assert success < 0.1
    assert turns < 1.8


def test_user_accepts_a_cell_that_lists_the_wanted_value_among_others():
    task = Task(load_domain("cottages"), 1, 0)
    assert summarise(assess(task, Handcrafted(), 200, 0))["success"] > 0.85
