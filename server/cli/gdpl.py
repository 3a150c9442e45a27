"""The experiment on adversarial rewards in several domains."""

from pathlib import Path
from typing import Annotated, Final

import typer

from askless.agent.errors import InputError
from askless.server.cli.options import AsJson, listed, report
from askless.server.cli.reward import Count, Out, Seed, Workers

commands = typer.Typer()

_TABLE: Final = "handcrafted,cloning,gp-mbcm,acer,ppo,aldm,gdpl-sess,gdpl-discr,gdpl"


@commands.command()
def gdpl(
    data: Annotated[Path, typer.Option(help="The folder of MultiWOZ's databases.")],
    corpus: Annotated[Path, typer.Option(help="Human dialogues, such as MultiWOZ 2.1's folder.")],
    methods: Annotated[
        str, typer.Option(help="Also flat-cost, gdpl-dqn, default, unshaped.")
    ] = _TABLE,
    seeds: Count = 5,
    baseline_seeds: Count = 2,
    seed: Seed = 0,
    dialogues: Annotated[
        str, typer.Option(help="Test after each of these numbers of training dialogues.")
    ] = "2000",
    test_dialogues: Count = 1000,
    out: Out = Path("runs/gdpl"),
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Compare GDPL with its variants and baselines on MultiWOZ, as Takanobu et al. (2019) do."""
    from askless.server.experiments.charts import write_report
    from askless.server.experiments.gdpl import Comparison
    from askless.server.experiments.gdpl_runs import run_method
    from askless.server.experiments.runner import run_jobs

    marks = listed(dialogues)
    if not all(mark.isdecimal() for mark in marks):
        raise InputError(f"--dialogues takes whole numbers, such as 100,400, not {dialogues!r}")
    chosen, numbers = range(seed, seed + seeds), sorted(map(int, marks))
    plan = Comparison(
        data, corpus, listed(methods), chosen, baseline_seeds, numbers, test_dialogues
    )
    results = run_jobs(run_method, plan.jobs(), out, workers=workers or -1)
    summary, page = plan.summary(results), out / "report.html"
    table = plan.table(summary)
    write_report(page, "GDPL on MultiWOZ", [table, *plan.curves(results), *plan.examples(results)])
    report(
        {"methods": summary, "report": str(page)}, as_json, f"{table.markdown()}\n\nPlots: {page}"
    )
