"""The experiments on the reward model."""

from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
import typer

from askless.server.cli.experiments.lab import Count, Lab, Seed, Seeds, in_lab
from askless.server.cli.options import AsJson, listed, report

commands = typer.Typer()

Data: TypeAlias = Annotated[
    Path | None, typer.Option(help="PyDial's folder, to run on its CamRestaurants.")
]
Source: TypeAlias = Annotated[str, typer.Option(help="The domain, if there is no --data.")]


@commands.command()
@in_lab
def active_reward(
    lab: Lab,
    data: Data = None,
    domain: Source = "restaurants",
    env: Annotated[int, typer.Option(min=1, max=6)] = 3,
    rater_error: Annotated[float, typer.Option(min=0, max=0.5)] = 0.15,
    seeds: Seeds = 10,
    seed: Seed = 0,
    dialogues: Count = 850,
    test_dialogues: Count = 500,
) -> None:
    """Compare the sources of success under GP-SARSA, as Su et al. (2016) do."""
    from askless.server.experiments.active_reward import ActiveReward
    from askless.server.experiments.rated_run import rated_run

    chosen = range(seed, seed + seeds)
    plan = ActiveReward(_domain(data, domain), env, rater_error, chosen, dialogues, test_dialogues)
    results = lab.run(rated_run, plan.jobs())
    rewards = {
        reward: {name: value._asdict() for name, value in found.items()}
        for reward, found in plan.summary(results).items()
    }
    tables, charts = [plan.table(results)], plan.charts(results)
    lab.publish("Active reward learning", {"rewards": rewards}, tables, charts)


@commands.command()
@in_lab
def robustness(
    lab: Lab,
    data: Data = None,
    domain: Source = "restaurants",
    cases: Annotated[str, typer.Option(help="Such as wrong-15,drift.")] = "all",
    seeds: Seeds = 20,
    baseline_seeds: Annotated[int, typer.Option(min=0)] = 5,
    seed: Seed = 0,
    dialogues: Count = 850,
    test_dialogues: Count = 500,
) -> None:
    """Learn from raters who err, have hidden tastes, change them, keep silent or lie."""
    from askless.server.experiments.rated_run import rated_run
    from askless.server.experiments.robustness import CASES, Robustness

    named = list(CASES) if cases == "all" else listed(cases)
    chosen = range(seed, seed + seeds)
    source = _domain(data, domain)
    plan = Robustness(source, named, chosen, baseline_seeds, dialogues, test_dialogues)
    results = lab.run(rated_run, plan.jobs())
    lab.publish("People as they are", {"cases": plan.summary(results)}, plan.tables(results))


@commands.command()
def real_labels(
    data: Annotated[Path, typer.Option(help="The folder of DSTC2, in its original layout.")],
    questions: Annotated[int, typer.Option(min=0, help="The most callers to ask.")] = 100,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Measure how well the estimator ranks the calls that DSTC2's callers said had failed."""
    from askless.agent.tensors import use_one_thread
    from askless.server.experiments.real_labels import measure_real_labels
    from askless.server.reports.charts import Table

    use_one_thread()
    split, rankings = measure_real_labels(data, questions, seed)
    rows = [
        [name, str(each.questions), each.show_auc(), f"{each.failure_precision:.2f}"]
        for name, each in rankings.items()
    ]
    header = ("Asking", "Questions", "AUC (95% interval)", "Average precision on failures")
    found = msgspec.to_builtins(rankings)
    text = Table(f"DSTC2, tested on {split}", header, rows).markdown()
    report({**found.pop("active"), "split": split, "baselines": found}, as_json, text)


@commands.command()
def pretrain(
    out: Annotated[Path, typer.Option(help="The safetensors file to write.")],
    dialogues: Annotated[int, typer.Option(min=100)] = 24_000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Make the reward model's shipped weights from simulated dialogues on the built-in domains."""
    from askless.agent.tensors import use_one_thread
    from askless.server.experiments.pretraining import pretrain_reader

    use_one_thread()
    found = pretrain_reader(out, dialogues, seed)
    text = f"Wrote {out}. On held-out dialogues its guess is right for {found['accuracy']:.1%}."
    report(found, as_json, text)


def _domain(data: Path | None, domain: str) -> str:
    """Return the source by a name that other processes can load, having checked that it loads."""
    from askless.agent.domain.load import load_domain

    source = str(data.resolve() / "CamRestaurants-rules.json") if data else domain
    load_domain(source)
    return source
