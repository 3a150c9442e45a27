"""Picks the catalogue in a file that holds several tables."""

from collections.abc import Sequence
from pathlib import Path

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.spelling import listed, phrase_of
from askless.agent.errors import InputError


def named_table(titles: Sequence[str], said: DomainFile) -> str | None:
    """Return the table that the domain file names, the only one, or the one named as the file."""
    if not titles:
        raise InputError("it holds no visible table of items.")
    wanted = phrase_of(said.table or Path(said.catalogue).stem)
    named = [title for title in titles if phrase_of(title) == wanted]
    if said.table and not named:
        raise InputError(f"it has no visible table '{said.table}', only {listed(titles)}.")
    return named[0] if named else titles[0] if len(titles) == 1 else None


def choose_table(titles: Sequence[str], said: DomainFile) -> str:
    if (title := named_table(titles, said)) is None:
        raise InputError(
            f"it holds several tables ({listed(titles)}). "
            "Name the catalogue with `askless domain init --table`."
        )
    return title
