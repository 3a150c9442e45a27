"""`askless domain`: see how a catalogue is read, and write a domain file for it."""

import os
import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from askless.agent.errors import InputError
from askless.server.cli.options import AsJson, report

commands = typer.Typer(help="Check a catalogue, or write its domain file.", no_args_is_help=True)


@commands.command()
def check(
    source: Annotated[
        str, typer.Argument(metavar="PATH", help="A catalogue, a domain file or a built-in name.")
    ],
    seed: Annotated[int, typer.Option(help="Picks the sample conversation.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Show how a catalogue was read, with a sample conversation."""
    from askless.agent.domain.load import read_source
    from askless.agent.domain.summary import summary_data, summary_text
    from askless.clients.simulated.sample import sample_conversation

    reading = read_source(source)
    sample = sample_conversation(reading.domain, seed)
    lines = [f"  {speaker + ':':7}{text}" for speaker, text in sample]
    if reading.domain.inferred:
        lines += ["", "This was inferred. `askless domain init` writes it down for you to change."]
    report(
        {**summary_data(reading), "conversation": sample},
        as_json,
        "\n".join([summary_text(reading), "", "A sample conversation", *lines]),
    )


@commands.command()
def init(
    catalogue: Annotated[Path, typer.Argument(metavar="PATH", help="A catalogue.")],
    out: Annotated[
        Path | None, typer.Option(help="Where to write it; beside the catalogue by default.")
    ] = None,
    table: Annotated[str | None, typer.Option(help="The sheet or table to read.")] = None,
    encoding: Annotated[str, typer.Option(help="Of a text file, such as cp1252.")] = "utf-8-sig",
    decimal: Annotated[
        Literal[".", ","] | None, typer.Option(help="The decimal mark, where 1.299 is ambiguous.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write an editable domain file: roles, public columns, synonyms and wording."""
    from msgspec.structs import replace

    from askless.agent.domain.domain_file import DomainFile
    from askless.agent.domain.load import read_described
    from askless.agent.domain.summary import summary_data, summary_text
    from askless.agent.domain.template import domain_file_text

    if catalogue.is_dir():
        raise InputError(
            f"{catalogue} is a folder. Name a catalogue in it, such as {catalogue / 'stock.xlsx'}. "
            "To serve several in one chat, list them under [domains.NAME] in a domain file (see "
            "docs/multidomain.md). MultiWOZ's folder needs no domain file: give it as --domain."
        )
    said = DomainFile(str(catalogue), table=table, encoding=encoding, decimal=decimal)
    reading = read_described(said)
    out = out or catalogue.with_suffix(".toml")
    if out.suffix.lower() != ".toml":
        raise InputError(f"The name of a domain file ends in .toml, unlike {out}.")
    if out.exists():
        raise InputError(f"{out} exists, and is left as it is. Move it, or give another --out.")
    relative = Path(
        os.path.relpath(catalogue.parent.resolve() / catalogue.name, out.resolve().parent)
    )
    text = domain_file_text(reading, replace(said, catalogue=relative.as_posix()))
    out.write_text(text, encoding="utf-8")
    report(
        {"path": str(out), **summary_data(reading)},
        as_json,
        f"{summary_text(reading)}\n\nWrote {out}. Check which columns it makes public, then run\n"
        f"  askless serve --domain {shlex.quote(str(out))}",
    )
