"""`askless labels export` and `import`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from askless.agent.errors import InputError
from askless.server.cli.options import AsJson, report, with_settings
from askless.server.settings import Settings

commands = typer.Typer(help="Move labels, with their dialogues.", no_args_is_help=True)


@commands.command()
@with_settings("data_dir", "database")
def export(
    settings: Settings,
    form: Annotated[Literal["jsonl", "csv", "convlab"], typer.Option("--format")] = "jsonl",
    study: Annotated[str | None, typer.Option(help="Only this study's dialogues.")] = None,
) -> None:
    """Write every label to standard output. A server may be running."""
    from askless.server.store.database import Database
    from askless.server.store.exchange.exporting import export

    database = Database(settings.data_dir, settings.database)
    if database.file and not database.file.exists():
        raise InputError(f"There is no store in {settings.data_dir}. Name its folder: --data-dir.")
    with database.reading() as connection:
        sys.stdout.buffer.writelines(export(connection, form, study))


@commands.command("import")
@with_settings("data_dir", "database")
def import_(
    settings: Settings,
    file: Annotated[
        Path, typer.Argument(help="JSON Lines, CSV or XLSX; - is JSON Lines on standard input.")
    ] = Path("-"),
    as_json: AsJson = False,
) -> None:
    """Add labels, all of them or none. A server may be running."""
    from msgspec.structs import asdict

    from askless.server.store.exchange.delivery import deliver
    from askless.server.store.exchange.reading import TABLES, read_json_lines, read_label_table

    piped = file == Path("-")
    try:
        if file.suffix.lower() in TABLES:
            lines = read_label_table(file)
        else:
            lines = read_json_lines(sys.stdin.buffer.read() if piped else file.read_bytes())
    except InputError as error:
        raise InputError(f"Cannot import {'the input' if piped else file}: {error}") from error
    done = deliver(lines, settings.data_dir, settings.database)
    text = f"Added {done.labels} labels and {done.dialogues} dialogues; {done.unchanged} unchanged."
    report(asdict(done), as_json, text)
