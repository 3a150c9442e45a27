"""The flags that experiments share, and where their runs and reports go."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from askless.agent.errors import InputError
from askless.server.cli.options import AsJson, Command, flag, listed, report, with_flags

if TYPE_CHECKING:
    from askless.server.experiments.runner import Result
    from askless.server.reports.charts import Part, Table

Count: TypeAlias = Annotated[int, typer.Option(min=1)]
Seeds: TypeAlias = Annotated[int, typer.Option(min=1, help="How many seeds.")]
Seed: TypeAlias = Annotated[int, typer.Option(min=0, max=2**31, help="The first seed.")]
Marks: TypeAlias = Annotated[
    str, typer.Option(help="Test after each of these numbers of training dialogues.")
]


@dataclass(frozen=True)
class Lab:
    out: Path
    workers: int | None
    ray: str | None
    as_json: bool

    def run(
        self, work: Callable[..., "Result"], jobs: Mapping[str, dict[str, Any]]
    ) -> dict[str, "Result"]:
        from askless.server.experiments.runner import run_jobs

        return run_jobs(work, jobs, self.out, workers=self.workers or -1, ray=self.ray)

    def publish(
        self,
        title: str,
        found: Mapping[str, object],
        tables: Sequence["Table"],
        more: Sequence["Part"] = (),
    ) -> None:
        """Print the tables, or `found` as JSON, and write a page of the tables and `more`."""
        from askless.server.reports.charts import write_report

        page = self.out / "report.html"
        write_report(page, title, [*tables, *more])
        text = "\n\n".join([*(table.markdown() for table in tables), f"Report: {page}"])
        report({**found, "report": str(page)}, self.as_json, text)


def in_lab(command: Command) -> Command:
    """Replace a command's first parameter, its `Lab`, by the flags that describe one."""
    folder = Path("runs", command.__name__.replace("_", "-"))
    flags = [
        flag(
            "out",
            Annotated[Path, typer.Option(help="Finished runs found here are reused.")],
            folder,
        ),
        flag("workers", Annotated[int | None, typer.Option(min=1, help="By default, one a core.")]),
        flag(
            "ray", Annotated[str | None, typer.Option(help="The address of a Ray cluster to use.")]
        ),
        flag("as_json", AsJson, False),
    ]
    return with_flags(flags, Lab)(command)


def marks(dialogues: str) -> list[int]:
    if not all(mark.isdecimal() for mark in listed(dialogues)):
        raise InputError(f"--dialogues takes whole numbers, such as 100,400, not {dialogues!r}")
    return sorted(map(int, listed(dialogues)))
