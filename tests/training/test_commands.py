import json

import pytest
from rig.server import askless

from askless.agent.errors import InputError
from askless.server.settings import Settings, load_settings


def result(*arguments):
    return json.loads(askless(*arguments, "--json").stdout)


def test_evaluate_repeats_the_test_of_a_training_run(tmp_path):
    flags = ["--domain", "laptops", "--env", 3, "--seed", 4, "--out", tmp_path]
    trained = result("train", "--dialogues", 20, "--test-dialogues", 50, *flags)
    assert 0 < trained["questions"] <= 20
    assert result("evaluate", "--run", tmp_path, "--dialogues", 50) == {**trained, "questions": 0}
    assert "Ratings asked for" in (tmp_path / "curves.html").read_text()


def test_handcrafted_policy_is_evaluated_without_a_run():
    tested = result("evaluate", "--policy", "handcrafted", "--env", 1, "--dialogues", 200)
    assert tested["success"] > 0.9
    assert tested["reward"] == pytest.approx(20 * tested["success"] - tested["turns"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate"], "--run DIR or --policy handcrafted"),
        (["evaluate", "--run", "no-such-run"], "no-such-run"),
        (["evaluate", "--policy", "handcrafted", "--domain", "gone.csv"], "gone.csv"),
        (["evaluate", "--policy", "handcrafted", "--env", 9], "env"),
        (["train", "--out", "x", "--reward", "none"], "needs --corpus"),
        (["train", "--out", "x", "--policy", "handcrafted"], "does not learn"),
        (["train", "--out", "x", "--reward", "none", "--shaping", "none"], "nothing to learn"),
    ],
)
def test_bad_command_fails_with_its_cause(arguments, message):
    done = askless(*arguments, check=False)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_flags_beat_variables_which_beat_the_file(tmp_path, monkeypatch):
    file = tmp_path / "askless.toml"
    file.write_text("seed = 1\nenv = 1\nrater_error = 0.1\n")
    monkeypatch.setenv("ASKLESS_SEED", "2")
    monkeypatch.setenv("ASKLESS_ENV", "2")
    settings = load_settings(file, seed=3, env=None)
    assert (settings.seed, settings.env, settings.rater_error) == (3, 2, 0.1)


def test_unknown_key_in_the_file_is_refused_by_name(tmp_path):
    (tmp_path / "askless.toml").write_text("sede = 1\n")
    with pytest.raises(InputError, match="sede"):
        load_settings(tmp_path / "askless.toml")


def test_variables_do_not_reach_the_settings_of_experiments(monkeypatch):
    monkeypatch.setenv("ASKLESS_RATER_ERROR", "0.3")
    assert (load_settings().rater_error, Settings().rater_error) == (0.3, 0)


def test_list_in_a_variable_is_json_or_refused_by_name(monkeypatch):
    monkeypatch.setenv("ASKLESS_ALLOW_HOST", '["shop.example"]')
    assert load_settings().allow_host == ["shop.example"]
    monkeypatch.setenv("ASKLESS_ALLOW_HOST", "shop.example")
    with pytest.raises(InputError, match=r"allow_host.*JSON"):
        load_settings()
