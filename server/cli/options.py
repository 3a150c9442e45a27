"""Gives commands their flags from the one `Settings` class, and prints their results."""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from askless.server.settings import Settings, load_settings

Command: TypeAlias = Callable[..., None]
AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Replace a command's first parameter, its `Settings`, by `--config` and the named flags."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(config: Path | None, **given: Any) -> None:
            flags = {name: given.pop(name) for name in names}
            command(load_settings(config, **flags), **given)

        _, *own = inspect.signature(command).parameters.values()
        config = _flag("config", Path, typer.Option("--config", help="A TOML file of settings."))
        parameters = [*own, *map(_setting_flag, names), config]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def report(result: Mapping[str, object], as_json: bool, text: str) -> None:
    typer.echo(json.dumps(result) if as_json else text)


def listed(text: str) -> list[str]:
    """Split a flag's value at its commas, dropping repeats."""
    return list(dict.fromkeys(part.strip() for part in text.split(",")))


def _setting_flag(name: str) -> inspect.Parameter:
    field = Settings.model_fields[name]
    shown = str(field.default) if field.default else False
    option = typer.Option(f"--{name.replace('_', '-')}", help=field.description, show_default=shown)
    return _flag(name, field.annotation, option)


def _flag(name: str, kind: Any, option: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
