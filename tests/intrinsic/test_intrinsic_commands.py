"""Run in this process, since importing torch anew would take longer than most of them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from askless.agent.errors import InputError
from askless.reward_model.intrinsic.grid.worlds import WORLDS
from askless.server.cli.main import app
from askless.server.experiments.intrinsic import dialogue_reward

MANUAL = Path(__file__).parents[2] / "docs" / "intrinsic.md"


def result(*arguments):
    done = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def grids(out, task, updates, *more):
    brief = ["--seeds", 1, "--generations", 1, "--lifetimes", 100, "--workers", 1]
    chosen = ["--tasks", task, "--updates", updates, "--out", out]
    return result("experiment", "intrinsic", *brief, *chosen, *more)["tasks"][task]["methods"]


def test_meta_training_carries_on_and_teaches_a_reward(tmp_path):
    before = grids(tmp_path, "random-abc", 1)
    after = grids(tmp_path, "random-abc", 80)
    assert after["learned"]["late"]["mean"] > before["learned"]["late"]["mean"] + 0.1
    assert after["policy-permuted"]["return"]["mean"] < after["policy-carried"]["return"]["mean"]
    assert "visits a lifetime" in (tmp_path / "report.html").read_text()
    with pytest.raises(InputError, match="has had 80 updates already"):
        grids(tmp_path, "random-abc", 40)
    with pytest.raises(InputError, match="Cannot carry on from"):
        grids(tmp_path, "random-abc", 80, "--reads-actions")


def test_report_follows_the_policy_through_each_swap(tmp_path, monkeypatch):
    task = "non-stationary-abc"
    monkeypatch.setitem(WORLDS, task, replace(WORLDS[task], episodes=100, swap=25))
    methods = grids(tmp_path, task, 1, "--reads-actions")
    assert methods["learned"]["recovery"] == [None] * 3
    assert "around the swap after episode 50" in (tmp_path / "report.html").read_text()


def test_unknown_task_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="no task key-box; the tasks are empty-rooms"):
        grids(tmp_path, "key-box", 1)


def test_reward_of_ones_own_is_learned_and_raced_as_the_manual_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(dialogue_reward, "TUNING", replace(dialogue_reward.TUNING, lives=3))
    result("experiment", "learn-reward", "--domains", "restaurants", "--updates", 2)
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    brief = ["--seeds", 1, "--dialogues", 2, "--test-dialogues", 5, "--workers", 1]
    raced = result("experiment", "intrinsic-dialogue", "--explorations", "none,mine.py", *brief)
    assert [found["dialogues"]["mean"] for found in raced["methods"].values()] == [2, 2]
    assert "Test success" in Path(raced["report"]).read_text()
    Path("mine.py").write_text(Path("mine.py").read_text().replace("dialogue.", "meta-learner."))
    with pytest.raises(InputError, match=r"meta-learner\.safetensors is not a dialogue"):
        result("experiment", "intrinsic-dialogue", "--explorations", "mine.py", *brief)


def test_learned_reward_trains_in_gymnasium(tmp_path):
    brief = ["--episodes", 3, "--test-episodes", 2, "--out", tmp_path]
    assert result("train", "--gym", "CartPole-v1", "--exploration", "learned", *brief)["reward"] > 5
