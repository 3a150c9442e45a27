"""The command that measures understanding on WOZ 2.0."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from askless.server.cli.options import AsJson, report

commands = typer.Typer()


@commands.command()
def understanding(
    data: Annotated[Path, typer.Option(help="The folder of WOZ 2.0.")], as_json: AsJson = False
) -> None:
    """Measure joint goal accuracy on WOZ 2.0, before and after learning from its training split."""
    from askless.server.experiments.understanding import measure_understanding

    result = measure_understanding(data)
    rows = (
        ("from the ontology alone", result.joint_goal_untrained, result.interval_untrained),
        ("after training", result.joint_goal, result.interval),
    )
    lines = [
        f"Joint goal accuracy on {result.turns} turns of the {result.split} split (95% interval)"
    ]
    lines += [
        f"  {name:24} {share:.1%} ({low:.1%} to {high:.1%})" for name, share, (low, high) in rows
    ]
    report(msgspec.to_builtins(result), as_json, "\n".join(lines))
