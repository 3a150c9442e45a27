"""`askless train` and `askless evaluate`."""

from pathlib import Path
from typing import Annotated, Final

import typer

from askless.agent.errors import InputError
from askless.server.cli import gym
from askless.server.cli.options import AsJson, report, with_settings
from askless.server.learning.run_folder import CURVES_FILE, POLICY_FILE, RUN_SETTINGS, SETTINGS_FILE
from askless.server.settings import Settings, load_settings

commands = typer.Typer()

_MEASURES: Final = {
    "success": "{:.1%} success",
    "reward": "reward {:.2f}",
    "turns": "{:.1f} turns",
    "f1": "inform F1 {:.2f}",
    "match": "booking match {:.2f}",
    "acts_per_turn": "{:.1f} acts a turn",
    "hang_ups": "{:.1%} hang-ups",
}


@commands.command()
@with_settings(*RUN_SETTINGS, "gym")
def train(
    settings: Settings,
    out: Annotated[Path, typer.Option(help="The run's folder. A run found there is resumed.")],
    dialogues: Annotated[
        int, typer.Option("--dialogues", "--episodes", min=1, help="How many to train on in all.")
    ] = 1000,
    test_dialogues: Annotated[
        int, typer.Option("--test-dialogues", "--test-episodes", min=1)
    ] = 500,
    as_json: AsJson = False,
) -> None:
    """Train a fresh policy against simulated users or in Gymnasium, then test it."""
    if settings.gym is not None:
        gym.train(settings.gym, settings, out, dialogues, test_dialogues, as_json)
        return
    if settings.policy == "handcrafted":
        raise InputError("--policy handcrafted does not learn; test it with `askless evaluate`")
    if settings.reward == "none" and settings.corpus is None:
        raise InputError("--reward none learns from demonstrations alone, so it needs --corpus")
    from askless.agent.domain.load import load_domain
    from askless.agent.tensors import use_one_thread
    from askless.clients.simulated.task import Task
    from askless.server.learning.practice import assess, summarise
    from askless.server.learning.run import Run
    from askless.server.progress import progress
    from askless.server.reports.curves import write_curves

    use_one_thread()
    task = Task(load_domain(settings.domain), settings.env, settings.seed, settings.corpus)
    run = Run(task, settings, out)
    with progress("Training", dialogues, len(run.history.outcomes)) as advance:
        run.train(dialogues, advance)
    write_curves(out / CURVES_FILE, f"{settings.policy} on {task.domain.name}", run.history)
    tested = summarise(assess(task, run.trainer.brain.policy(), test_dialogues, settings.seed))
    questions = sum(outcome.asked for outcome in run.history.outcomes)
    text = (
        f"Trained on {dialogues} dialogues and asked for {questions} ratings.\n"
        f"{_describe(tested, test_dialogues)}\nLearning curves: {out / CURVES_FILE}"
    )
    report({**tested, "questions": questions}, as_json, text)


@commands.command()
@with_settings("domain", "env", "gym", "seed", "policy", "corpus")
def evaluate(
    settings: Settings,
    run: Annotated[Path | None, typer.Option(help="A folder written by `askless train`.")] = None,
    dialogues: Annotated[int, typer.Option("--dialogues", "--episodes", min=1)] = 500,
    as_json: AsJson = False,
) -> None:
    """Test a trained policy or the handcrafted one. A run's own settings are the defaults."""
    if (run is None) != (settings.policy == "handcrafted"):
        raise InputError("Give either --run DIR or --policy handcrafted")
    if run is not None:
        settings = _with_defaults_of(run, settings)
    if settings.gym is not None:
        if run is None:
            raise InputError("--policy handcrafted is for dialogue; with --gym, give --run DIR")
        gym.evaluate(settings.gym, settings, run, dialogues, as_json)
        return
    from askless.agent.dialogue.core import Policy
    from askless.agent.domain.load import load_domain
    from askless.agent.policy.handcrafted import Handcrafted
    from askless.clients.simulated.task import Task
    from askless.server.learning.practice import assess, summarise

    policy: Policy = Handcrafted()
    task = Task(load_domain(settings.domain), settings.env, settings.seed, settings.corpus)
    if run is not None:
        from askless.agent.tensors import use_one_thread
        from askless.server.learning.brain import Brain

        use_one_thread()
        policy = Brain.load(run / POLICY_FILE, task.domain).policy()
    tested = summarise(assess(task, policy, dialogues, settings.seed))
    report({**tested, "questions": 0}, as_json, _describe(tested, dialogues))


def _with_defaults_of(run: Path, given: Settings) -> Settings:
    settings = load_settings(run / SETTINGS_FILE, **given.model_dump(exclude_unset=True))
    # Gymnasium imports the module before a colon, and a run's folder must never run code.
    if given.gym is None and ":" in (settings.gym or ""):
        raise InputError(f"Testing {run} imports a module. To allow it, give --gym {settings.gym}")
    return settings


def _describe(tested: dict[str, float], dialogues: int) -> str:
    parts = [text.format(tested[name]) for name, text in _MEASURES.items() if name in tested]
    return f"In {dialogues} test dialogues: {', '.join(parts)}."
