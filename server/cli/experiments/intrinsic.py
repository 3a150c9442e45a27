"""The experiments on learned intrinsic rewards."""

from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from askless.server.cli.experiments.lab import Count, Lab, Seed, Seeds, in_lab
from askless.server.cli.options import AsJson, listed, report
from askless.server.settings import checked_settings

commands = typer.Typer()

ByTask: TypeAlias = Annotated[int | None, typer.Option(min=1, help="By default, the task's own.")]


@commands.command()
@in_lab
def intrinsic(
    lab: Lab,
    tasks: Annotated[
        str, typer.Option(help="Any of empty-rooms, random-abc and non-stationary-abc.")
    ] = "all",
    seeds: Seeds = 3,
    seed: Seed = 0,
    updates: ByTask = None,
    lifetimes: ByTask = None,
    generations: Annotated[int, typer.Option(min=1, help="Of each baseline's tuning.")] = 12,
    reads_actions: Annotated[
        bool, typer.Option("--reads-actions", help="Show the reward each action's number too.")
    ] = False,
) -> None:
    """Meta-learn a reward in grid worlds and compare it with others, as Zheng et al. (2020) do."""
    from askless.server.experiments.intrinsic.grid_report import GridPlan
    from askless.server.experiments.intrinsic.grid_runs import (
        RECIPES,
        learn_and_compare,
        tune_baselines,
    )

    chosen = list(RECIPES) if tasks == "all" else listed(tasks)
    plan = GridPlan(
        chosen, range(seed, seed + seeds), updates, lifetimes, generations, reads_actions
    )
    tuned = lab.run(tune_baselines, plan.tuning_jobs())
    runs = lab.run(learn_and_compare, plan.jobs(tuned, lab.out))
    findings = plan.findings(tuned | runs)
    found = {"tasks": {each.task: each.summary() for each in findings}}
    more = [part for each in findings for part in (*each.tables()[1:], *each.charts())]
    lab.publish("Learned intrinsic rewards", found, [each.tables()[0] for each in findings], more)


@commands.command()
def learn_reward(
    domains: Annotated[str, typer.Option(help="Each a --domain.")] = "restaurants,laptops",
    updates: Count = 400,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    out: Annotated[Path, typer.Option(help="Meta-training found here is carried on.")] = Path(
        "runs/learn-reward"
    ),
    as_json: AsJson = False,
) -> None:
    """Meta-learn an intrinsic reward for dialogue, like that of --exploration learned."""
    from askless.agent.tensors import use_one_thread
    from askless.server.experiments.intrinsic import dialogue_reward

    use_one_thread()
    made = dialogue_reward.learn_reward(listed(domains), updates, seed, out)
    report(made, as_json, f"Wrote {made['weights']} after {made['cpu_seconds']:.0f} CPU seconds")


@commands.command()
@in_lab
def intrinsic_dialogue(
    lab: Lab,
    domain: Annotated[str, typer.Option(help="Any --domain.")] = "cottages",
    env: Annotated[int, typer.Option(min=1, max=6)] = 3,
    policy: Annotated[str, typer.Option(help="Any --policy that learns.")] = "shared-dqn",
    explorations: Annotated[
        str, typer.Option(help="Each an --exploration. The first is the reference.")
    ] = "none,learned,tume",
    seeds: Seeds = 10,
    seed: Seed = 0,
    dialogues: Count = 150,
    test_dialogues: Count = 100,
) -> None:
    """Count the dialogues to 90% success, with and without the learned reward."""
    from askless.server.experiments.benchmark import run_one
    from askless.server.experiments.intrinsic.dialogue_speed import Race
    from askless.server.reports.intervals import Estimate

    settings = checked_settings(domain=domain, env=env, policy=policy)
    names = [checked_settings(exploration=name).exploration for name in listed(explorations)]
    race = Race(settings, names, range(seed, seed + seeds), dialogues, test_dialogues)
    results = lab.run(run_one, race.jobs())
    charts = [race.chart(results, measure) for measure in ("success", "reward")]
    methods = {
        name: {key: x._asdict() if isinstance(x, Estimate) else x for key, x in found.items()}
        for name, found in race.summary(results).items()
    }
    lab.publish(
        f"The learned reward on {domain}", {"methods": methods}, [race.table(results)], charts
    )
