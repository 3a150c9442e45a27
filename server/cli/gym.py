"""What `askless train` and `askless evaluate` do with `--gym`."""

from pathlib import Path
from typing import Any

from askless.agent.errors import InputError
from askless.server.cli.options import report
from askless.server.learning.run_folder import CURVES_FILE, POLICY_FILE, RUN_SETTINGS
from askless.server.settings import Settings


def train(
    gym: str, settings: Settings, out: Path, episodes: int, test_episodes: int, as_json: bool
) -> None:
    _refuse_dialogue_settings(settings)
    from askless.agent.tensors import use_one_thread
    from askless.server.learning.gym.run import GymRun
    from askless.server.progress import progress
    from askless.server.reports.gym_curves import write_gym_curves

    use_one_thread()
    policy = settings.policy if "policy" in settings.model_fields_set else "dqn"
    run = GymRun(gym, policy, settings.exploration, settings.seed, out)
    with progress("Training", episodes, len(run.history.outcomes)) as advance:
        run.train(episodes, advance)
    write_gym_curves(out / CURVES_FILE, f"{policy} on {gym}", run.history)
    tested = run.trainer.brain.test(test_episodes, settings.seed)
    text = (
        f"Trained on {episodes} episodes.\n{_describe(tested, test_episodes)}\n"
        f"Learning curves: {out / CURVES_FILE}"
    )
    report({**tested, "questions": 0}, as_json, text)


def evaluate(gym: str, settings: Settings, run: Path, episodes: int, as_json: bool) -> None:
    from askless.agent.tensors import use_one_thread
    from askless.server.learning.gym.player import Player
    from askless.server.learning.gym.world import World

    use_one_thread()
    player = Player.load(run / POLICY_FILE, World(gym))
    _refuse_dialogue_settings(settings)
    tested = player.test(episodes, settings.seed)
    report({**tested, "questions": 0}, as_json, _describe(tested, episodes))


def _refuse_dialogue_settings(settings: Settings) -> None:
    for name in RUN_SETTINGS:
        if name in settings.model_fields_set - {"seed", "policy", "exploration"}:
            flag = name.replace("_", "-")
            raise InputError(f"--{flag} is for dialogue, and cannot be combined with --gym")


def _describe(tested: dict[str, Any], episodes: int) -> str:
    success = "" if tested["success"] is None else f"{tested['success']:.1%} success, "
    return (
        f"In {episodes} test episodes: {success}"
        f"return {tested['reward']:.2f}, {tested['turns']:.1f} steps."
    )
