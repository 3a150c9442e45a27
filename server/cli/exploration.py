"""The experiments on exploration bonuses."""

from pathlib import Path
from typing import Annotated

import typer

from askless.server.cli.options import AsJson, listed, report
from askless.server.cli.reward import Count, Out, Seed, Workers

commands = typer.Typer()


@commands.command()
def cartpole(
    methods: Annotated[
        str, typer.Option(help="Each baseline or an --exploration, which may be a .py file.")
    ] = "baseline,vime,tume-no-penalty,tume",
    policy: Annotated[str, typer.Option(help="Any --policy that --gym takes.")] = "actor",
    seeds: Count = 20,
    seed: Seed = 0,
    episodes: Count = 130,
    out: Out = Path("runs/cartpole"),
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Compare exploration bonuses on CartPole, as the TUME paper does."""
    from askless.server.experiments.cartpole import CartPole, balance
    from askless.server.experiments.charts import write_report
    from askless.server.experiments.runner import run_jobs

    plan = CartPole(listed(methods), policy, range(seed, seed + seeds), episodes)
    results = run_jobs(balance, plan.jobs(), out, workers=workers or -1)
    page, table = out / "report.html", plan.table(results)
    write_report(page, "Exploration on CartPole", [table, *plan.charts(results)])
    text = f"{table.markdown()}\n\nPlots: {page}"
    report({"methods": plan.summary(results), "report": str(page)}, as_json, text)


@commands.command()
def tume_table(
    data: Annotated[Path, typer.Option(help="The folder of PyDial's rules and databases.")],
    methods: Annotated[str, typer.Option(help="Such as dqn,tume.")] = "all",
    tasks: Annotated[str, typer.Option(help="Such as env1-CR,env3-SFR.")] = "all",
    seeds: Count = 3,
    seed: Seed = 0,
    dialogues: Count = 4000,
    test_dialogues: Count = 500,
    out: Out = Path("runs/tume-table"),
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Run the TUME paper's Table I: six methods on 18 tasks, beside the published cells."""
    from askless.server.experiments.benchmark import TASKS, Plan, Scores, run_one
    from askless.server.experiments.charts import write_report
    from askless.server.experiments.runner import run_jobs
    from askless.server.experiments.tume_table import PUBLISHED, TumeTable, benchmark_method

    chosen = list(PUBLISHED) if methods == "all" else listed(methods)
    plan = Plan(
        data,
        TASKS if tasks == "all" else listed(tasks),
        [benchmark_method(method) for method in chosen],
        range(seed, seed + seeds),
        [*(mark for mark in (100, 400) if mark < dialogues), dialogues],
        test_dialogues,
    )
    results = run_jobs(run_one, plan.jobs(), out, workers=workers or -1)
    page, table = out / "report.html", TumeTable(Scores(plan, results), chosen)
    write_report(page, "TUME on the dialogue benchmark", table.tables()[::-1])
    text = "\n\n".join([*(each.markdown() for each in table.tables()), f"Report: {page}"])
    report({"methods": table.summary(), "report": str(page)}, as_json, text)
