"""Run in this process, since importing torch anew would take longer than any of them."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from askless.agent.errors import InputError
from askless.server.cli.main import app

MANUAL = Path(__file__).parents[2] / "docs" / "guides" / "research.md"
BRIEF = ["--episodes", 3, "--test-episodes", 2]
CARTPOLE = ["train", "--gym", "CartPole-v1", *BRIEF]


def result(*arguments):
    done = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


@pytest.fixture
def own_bonus(tmp_path):
    """The manual's example."""
    path = tmp_path / "my_bonus.py"
    path.write_text(re.search(r"```python.*?\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    return path


def test_evaluate_repeats_the_test_of_a_gymnasium_run(tmp_path):
    trained = result(*CARTPOLE, "--seed", 3, "--out", tmp_path)
    assert trained["reward"] == trained["turns"] > 5
    assert result("evaluate", "--run", tmp_path, "--episodes", 2) == trained
    assert "Return in training" in (tmp_path / "curves.html").read_text()
    with pytest.raises(InputError, match="differ from those of Acrobot-v1"):
        result("evaluate", "--run", tmp_path, "--gym", "Acrobot-v1")


def test_run_folder_cannot_have_a_module_imported(tmp_path):
    name = "gymnasium.envs:CartPole-v1"
    trained = result("train", "--gym", name, *BRIEF, "--out", tmp_path)
    with pytest.raises(InputError, match="imports a module"):
        result("evaluate", "--run", tmp_path)
    assert result("evaluate", "--run", tmp_path, "--gym", name, "--episodes", 2) == trained


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--gym", "Pendulum-v1"], "needs discrete actions"),
        (["--gym", "CartPoll-v1"], "Did you mean"),
        (["--gym", "CartPole-v1", "--env", 3], "--env is for dialogue"),
        (["--gym", "CartPole-v1", "--policy", "shared-dqn"], "for dialogue only"),
        (["--gym", "CartPole-v1", "--exploration", "gone.py"], "no file .*gone.py"),
        (["--exploration", "icm"], "neither a .py file nor one of tume"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_written(flags, message, tmp_path):
    with pytest.raises(InputError, match=message):
        result("train", *flags, "--out", tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def make_bonus", "def make", "must define make_bonus"),
        ("(Stateful)", "(torch.nn.Module)", "no method export"),
        ("bonus, torch.zeros_like(bonus)", "bonus", "must return a pair"),
        ("return bonus,", "return bonus[1:],", "one number for each fresh turn"),
        ("return bonus,", "return -bonus,", "at least zero"),
    ],
)
def test_mistake_in_a_bonus_file_is_named(old, new, message, own_bonus, tmp_path):
    own_bonus.write_text(own_bonus.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        result(*CARTPOLE, "--exploration", own_bonus, "--out", tmp_path / "run")


def test_dialogue_run_is_not_resumed_once_its_bonus_file_is_edited(own_bonus, tmp_path):
    flags = ["--exploration", own_bonus, "--reward", "true", "--shaping", "none", "--out", tmp_path]
    assert result("train", *BRIEF, *flags) == result("train", *BRIEF, *flags)
    own_bonus.write_text(own_bonus.read_text().replace("0.2", "0.3"))
    with pytest.raises(InputError, match=r"exploration was my_bonus\.py"):
        result("train", *BRIEF, *flags)


def test_cartpole_compares_built_in_bonuses_and_ones_own(own_bonus, tmp_path):
    flags = ["--methods", f"baseline,tume,{own_bonus}", "--seeds", 2, "--episodes", 4]
    found = result("experiment", "cartpole", *flags, "--workers", 1, "--out", tmp_path)
    kept = [json.loads(path.read_text()) for path in tmp_path.glob("tume *.json")]
    assert found["methods"]["tume"]["return"] == sum(sum(k["result"]["returns"]) for k in kept) / 8
    assert found["methods"][str(own_bonus)]["return_margin"] > 0
    assert "latent space without gating" in Path(found["report"]).read_text()


def test_tume_table_stands_beside_the_published_cells(shared, tmp_path):
    flags = ["--tasks", "env1-CR", "--seeds", 2, "--dialogues", 3, "--test-dialogues", 4]
    places = ["--data", shared / "data" / "pydial", "--out", tmp_path, "--workers", 1]
    found = result("experiment", "tume-table", *flags, *places)
    assert len(found["methods"]) == 6
    assert found["methods"]["tume"]["published"] == pytest.approx(
        {"success": 0.951, "reward": 12.7}
    )
    assert "(95.1 / 12.70)" in Path(found["report"]).read_text()
