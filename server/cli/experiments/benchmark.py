"""The experiment that compares learners and bonuses on dialogue tasks."""

from pathlib import Path
from typing import Annotated

import typer

from askless.server.cli.experiments.lab import Count, Lab, Marks, Seed, Seeds, in_lab, marks
from askless.server.cli.options import listed

commands = typer.Typer()


@commands.command()
@in_lab
def benchmark(
    lab: Lab,
    data: Annotated[
        Path | None,
        typer.Option(help="PyDial's rules and databases. Without them, the built-in catalogues."),
    ] = None,
    tasks: Annotated[
        str, typer.Option(help="Such as env1-CR, env3-laptops or people-bikes.csv, with commas.")
    ] = "all",
    policies: Annotated[
        str, typer.Option(help="Each a --policy, or POLICY+EXPLORATION.")
    ] = "shared-dqn+tume,handcrafted",
    seeds: Seeds = 5,
    seed: Seed = 0,
    dialogues: Marks = "100,400,1000,4000",
    test_dialogues: Count = 500,
) -> None:
    """Train and test policies on the 18 tasks of the PyDial benchmark, or on other catalogues."""
    from askless.server.experiments.benchmark import Plan, Scores, all_tasks, run_one

    named = all_tasks(data) if tasks == "all" else listed(tasks)
    chosen = range(seed, seed + seeds)
    plan = Plan(data, named, listed(policies), chosen, marks(dialogues), test_dialogues)
    scores = Scores(plan, lab.run(run_one, plan.jobs()))
    found = {"methods": scores.summary()}
    lab.publish("Dialogue benchmark", found, scores.tables(), scores.charts())
