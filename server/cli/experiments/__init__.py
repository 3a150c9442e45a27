"""`askless experiment`: each command turns its flags into a plan of runs, and reports on them."""

import typer

from askless.server.cli.experiments import (
    benchmark,
    exploration,
    gdpl,
    intrinsic,
    reward,
    understanding,
)

commands = typer.Typer(help="Many runs and one report.", no_args_is_help=True)
for group in (benchmark, reward, gdpl, exploration, intrinsic, understanding):
    commands.add_typer(group.commands)
