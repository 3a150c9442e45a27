"""The entry point. Commands import their heavy parts only when they run, so help is quick."""

import atexit
import gc
import sys

import typer

from askless.agent.errors import InputError
from askless.server.cli import domain, experiments, live, training

app = typer.Typer(
    help="A dialogue server that learns from its users and asks for a rating only when unsure.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(live.commands)
app.add_typer(training.commands)
app.add_typer(experiments.commands, name="experiment")
app.add_typer(domain.commands, name="domain")


def main() -> None:
    # Python would otherwise take torch's objects apart one by one on its way out.
    atexit.register(gc.freeze)
    try:
        app(prog_name="askless")
    except (InputError, OSError) as error:
        sys.exit(f"askless: {error}")
