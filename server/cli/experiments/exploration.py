"""The experiments on exploration bonuses."""

from pathlib import Path
from typing import Annotated

import typer

from askless.server.cli.experiments.lab import Count, Lab, Seed, Seeds, in_lab
from askless.server.cli.options import listed

commands = typer.Typer()


@commands.command()
@in_lab
def cartpole(
    lab: Lab,
    methods: Annotated[
        str, typer.Option(help="Each baseline or an --exploration, which may be a .py file.")
    ] = "baseline,vime,tume-no-penalty,tume",
    policy: Annotated[str, typer.Option(help="Any --policy that --gym takes.")] = "actor",
    seeds: Seeds = 20,
    seed: Seed = 0,
    episodes: Count = 130,
) -> None:
    """Compare exploration bonuses on CartPole, as the TUME paper does."""
    from askless.server.experiments.cartpole import CartPole, balance

    plan = CartPole(listed(methods), policy, range(seed, seed + seeds), episodes)
    results = lab.run(balance, plan.jobs())
    found = {"methods": plan.summary(results)}
    lab.publish("Exploration on CartPole", found, [plan.table(results)], plan.charts(results))


@commands.command()
@in_lab
def tume_table(
    lab: Lab,
    data: Annotated[Path, typer.Option(help="The folder of PyDial's rules and databases.")],
    methods: Annotated[str, typer.Option(help="Such as dqn,tume.")] = "all",
    tasks: Annotated[str, typer.Option(help="Such as env1-CR,env3-SFR.")] = "all",
    seeds: Seeds = 3,
    seed: Seed = 0,
    dialogues: Count = 4000,
    test_dialogues: Count = 500,
) -> None:
    """Run the TUME paper's Table I: six methods on 18 tasks, beside the published cells."""
    from askless.server.experiments.benchmark import Plan, Scores, all_tasks, run_one
    from askless.server.experiments.tume_table import (
        PUBLISHED,
        TumeTable,
        benchmark_method,
        benchmark_task,
    )

    chosen = list(PUBLISHED) if methods == "all" else listed(methods)
    plan = Plan(
        data,
        all_tasks(data) if tasks == "all" else [benchmark_task(task) for task in listed(tasks)],
        [benchmark_method(method) for method in chosen],
        range(seed, seed + seeds),
        [*(mark for mark in (100, 400) if mark < dialogues), dialogues],
        test_dialogues,
    )
    table = TumeTable(Scores(plan, lab.run(run_one, plan.jobs())), chosen)
    lab.publish("TUME on the dialogue benchmark", {"methods": table.summary()}, table.tables())
