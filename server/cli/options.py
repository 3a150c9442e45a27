"""Gives commands their flags from the one `Settings` class, and prints their results."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from askless.server.settings import Settings, load_settings

Command: TypeAlias = Callable[..., None]
AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Replace a command's first parameter, its `Settings`, by `--config` and the named flags."""
    config = Annotated[Path | None, typer.Option("--config", help="A TOML file of settings.")]
    return with_flags([*map(_setting_flag, names), flag("config", config)], load_settings)


def with_flags(
    flags: Sequence[inspect.Parameter], gather: Callable[..., object]
) -> Callable[[Command], Command]:
    """Give a command more flags, and what `gather` makes of them as its first argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(gather(**{each.name: given.pop(each.name) for each in flags}), **given)

        _, *own = inspect.signature(command).parameters.values()
        parameters = [*own, *flags]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def flag(name: str, annotation: object, default: object = None) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)


def report(result: Mapping[str, object], as_json: bool, text: str) -> None:
    typer.echo(json.dumps(result) if as_json else text)


def listed(text: str) -> list[str]:
    """Split a flag's value at its commas, dropping repeats."""
    return list(dict.fromkeys(part.strip() for part in text.split(",")))


def _setting_flag(name: str) -> inspect.Parameter:
    field = Settings.model_fields[name]
    shown = str(field.default) if field.default else False
    option = typer.Option(f"--{name.replace('_', '-')}", help=field.description, show_default=shown)
    kind: Any = field.annotation
    return flag(name, Annotated[kind | None, option])
