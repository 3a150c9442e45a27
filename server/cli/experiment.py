"""`askless experiment`: many runs and one report."""

from pathlib import Path
from typing import Annotated

import typer

from askless.agent.errors import InputError
from askless.server.cli import exploration, gdpl, intrinsic, reward
from askless.server.cli.options import AsJson, listed, report
from askless.server.cli.understanding import understanding

commands = typer.Typer(help="Many runs and one report.", no_args_is_help=True)
commands.command()(understanding)
for group in (reward, gdpl, exploration, intrinsic):
    commands.add_typer(group.commands)


@commands.command()
def benchmark(
    data: Annotated[Path, typer.Option(help="The folder of PyDial's rules and databases.")],
    out: Annotated[Path, typer.Option(help="Finished runs found here are reused.")] = Path(
        "runs/benchmark"
    ),
    tasks: Annotated[str, typer.Option(help="Such as env1-CR,env3-SFR.")] = "all",
    policies: Annotated[
        str, typer.Option(help="Each a --policy, or POLICY+EXPLORATION.")
    ] = "shared-dqn+tume,handcrafted",
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds.")] = 5,
    seed: Annotated[int, typer.Option(min=0, help="The first seed.")] = 0,
    dialogues: Annotated[
        str, typer.Option(help="Test after each of these numbers of training dialogues.")
    ] = "100,400,1000,4000",
    test_dialogues: Annotated[int, typer.Option(min=1)] = 500,
    workers: Annotated[int | None, typer.Option(min=1, help="By default, one a core.")] = None,
    ray: Annotated[str | None, typer.Option(help="The address of a Ray cluster to use.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train and test policies on the 18 tasks of the PyDial benchmark."""
    from askless.server.experiments.benchmark import TASKS, Plan, Scores, run_one
    from askless.server.experiments.charts import write_report
    from askless.server.experiments.runner import run_jobs

    if not all(mark.isdecimal() for mark in listed(dialogues)):
        raise InputError(f"--dialogues takes whole numbers, such as 100,400, not {dialogues!r}")
    plan = Plan(
        data,
        TASKS if tasks == "all" else listed(tasks),
        listed(policies),
        range(seed, seed + seeds),
        sorted(map(int, listed(dialogues))),
        test_dialogues,
    )
    scores = Scores(plan, run_jobs(run_one, plan.jobs(), out, workers=workers or -1, ray=ray))
    page, tables = out / "report.html", scores.tables()
    write_report(page, "Dialogue benchmark", [*reversed(tables), *scores.charts()])
    text = "\n\n".join([*(table.markdown() for table in tables), f"Learning curves: {page}"])
    report({"methods": scores.summary(), "report": str(page)}, as_json, text)
