"""The experiment on adversarial rewards in several domains."""

from pathlib import Path
from typing import Annotated, Final

import typer

from askless.server.cli.experiments.lab import Count, Lab, Marks, Seed, Seeds, in_lab, marks
from askless.server.cli.options import listed

commands = typer.Typer()

_TABLE: Final = "handcrafted,cloning,gp-mbcm,acer,ppo,aldm,gdpl-sess,gdpl-discr,gdpl"


@commands.command()
@in_lab
def gdpl(
    lab: Lab,
    data: Annotated[Path, typer.Option(help="The folder of MultiWOZ's databases.")],
    corpus: Annotated[Path, typer.Option(help="Human dialogues, such as MultiWOZ 2.1's folder.")],
    methods: Annotated[
        str, typer.Option(help="Also flat-cost, gdpl-dqn, default, unshaped.")
    ] = _TABLE,
    seeds: Seeds = 5,
    baseline_seeds: Count = 2,
    seed: Seed = 0,
    dialogues: Marks = "2000",
    test_dialogues: Count = 1000,
) -> None:
    """Compare GDPL with its variants and baselines on MultiWOZ, as Takanobu et al. (2019) do."""
    from askless.server.experiments.gdpl import Comparison
    from askless.server.experiments.gdpl_runs import run_method

    chosen, tested = range(seed, seed + seeds), marks(dialogues)
    plan = Comparison(data, corpus, listed(methods), chosen, baseline_seeds, tested, test_dialogues)
    results = lab.run(run_method, plan.jobs())
    summary, plots = plan.summary(results), [*plan.curves(results), *plan.examples(results)]
    lab.publish("GDPL on MultiWOZ", {"methods": summary}, [plan.table(summary)], plots)
