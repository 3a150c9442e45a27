import json
import tarfile

import numpy as np
import pytest
from typer.testing import CliRunner

from askless.agent.errors import InputError
from askless.clients.simulated.task import Task
from askless.reward_model.corpora.dstc2 import read_calls
from askless.reward_model.reading.reader import GUESS, Reader
from askless.server.cli.experiments.reward import commands
from askless.server.experiments.rated_run import rated_run
from askless.server.experiments.real_labels import auc
from askless.server.learning.practice import practise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

TINY = ["--seeds", "1", "--dialogues", "6", "--test-dialogues", "10", "--workers", "1"]


def run(*arguments):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_policy_is_learned_from_ratings_alone_and_not_from_shuffled_ones():
    settings = {"env": 4, "no_warm_up": True}
    truthful = rated_run(settings, {}, 850, 1)
    shuffled = rated_run(settings, {"error": 0.5}, 250, 1)
    assert truthful["questions"] < 425
    assert sum(truthful["successes"][700:]) >= 0.9 * 150
    assert sum(truthful["successes"][150:250]) - sum(shuffled["successes"][150:]) >= 15


def test_agreed_discards_the_dialogues_whose_rating_is_wrong(restaurants):
    settings = Settings(env=3, reward="agreed", rater_error=0.5, policy="gp-sarsa")
    trainer, outcomes = Trainer(Task(restaurants, 3), settings), []
    while left := 40 - len(outcomes):
        outcomes += practise(trainer, left).outcomes
    assert all(outcome.asked for outcome in outcomes)
    assert 10 < trainer.replay.dialogues < 30


def test_active_reward_compares_every_source_and_plots_both_curves(tmp_path):
    found = json.loads(run("active-reward", *TINY, "--out", tmp_path, "--json"))
    asked = {reward: each["questions"]["mean"] for reward, each in found["rewards"].items()}
    assert asked.pop("active-gp") <= 6
    assert asked == {"su": 6, "ask-all": 6, "agreed": 6, "offline-rnn": 0, "true": 0}
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Success against dialogues" in page
    assert "Success against questions" in page


def test_robustness_shares_the_runs_that_hear_no_ratings(tmp_path):
    table = run("robustness", *TINY, "--cases", "wrong-15,saboteur", "--out", tmp_path)
    assert table.count("| saboteur") == 2
    assert len(list(tmp_path.glob("*.json"))) == 2 * 3 + 2


def test_robustness_names_its_cases_when_given_another(tmp_path):
    with pytest.raises(InputError, match="no case calm; the cases are truthful, "):
        run("robustness", "--cases", "calm", "--out", tmp_path)


def write_calls(folder, split, count, *, praised):
    """Every other call gets an offer. The verdict is success for those, unless not `praised`."""

    def turn(said, heard):
        live = {"slu-hyps": [{"slu-hyp": [heard], "score": 1.0}]}
        return {"output": {"dialog-acts": said}, "input": {"live": live}}

    wish = {"act": "inform", "slots": [["food", "thai"]]}
    offer = [wish, {"act": "offer", "slots": [["name", "lotus"]]}]
    for at in range(count):
        answer = offer if at % 2 else [{"act": "request", "slots": [["slot", "food"]]}]
        turns = [turn([], wish), turn(answer, {"act": "bye", "slots": []})]
        feedback = {"feedback": {"success": at % 2 == praised}}
        (call := folder / "data" / f"{split}-{at}").mkdir(parents=True)
        (call / "log.json").write_text(json.dumps({"turns": turns}))
        label = {"caller-id": f"{split}-{at // 2}", "task-information": feedback}
        (call / "label.json").write_text(json.dumps(label))
    (config := folder / "scripts" / "config").mkdir(parents=True, exist_ok=True)
    names = "".join(f"{split}-{at}\r\n" for at in range(count))
    (config / f"dstc2_{split}.flist").write_text(names, encoding="utf-8-sig")


def test_real_labels_tests_in_folds_or_on_the_dev_split_if_there_is_one(tmp_path):
    write_calls(tmp_path, "train", 20, praised=True)
    found = json.loads(run("real-labels", "--data", tmp_path, "--questions", 3, "--json"))
    assert (found["auc"], found["split"]) == (1.0, "5 folds split by caller")
    assert 0 < found["questions"] <= 3
    write_calls(tmp_path, "dev", 6, praised=False)
    found = json.loads(run("real-labels", "--data", tmp_path, "--json"))
    assert (found["auc"], found["split"]) == (0.0, "the dev split")


def test_real_labels_names_what_is_missing_or_damaged(tmp_path):
    with pytest.raises(InputError, match=r"no .*dstc2_train\.flist"):
        run("real-labels", "--data", tmp_path)
    write_calls(tmp_path, "train", 1, praised=True)
    with pytest.raises(InputError, match="both successful and failed"):
        run("real-labels", "--data", tmp_path)
    (tmp_path / "data" / "train-0" / "log.json").write_text("{")
    with pytest.raises(InputError, match=r"log\.json is not a DSTC2 log"):
        run("real-labels", "--data", tmp_path)


def test_the_prior_ranks_real_callers_verdicts(shared, tmp_path):
    with tarfile.open(shared / "data" / "dstc2" / "train.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    calls = read_calls(tmp_path, "train")
    verdicts = np.array([call.success for call in calls])
    assert (len(calls), (~verdicts).sum()) == (1612, 108)
    assert auc(verdicts, Reader.pretrained().read([c.episode for c in calls])[:, GUESS]) > 0.86
