"""One safetensors file with a JSON header, written atomically. Nothing is unpickled."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from askless.agent.errors import InputError
from askless.agent.tensors import Tensors

FORMAT: Final = 1


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def write_checkpoint(path: Path, tensors: Tensors, facts: dict[str, Any]) -> None:
    header = {"askless": json.dumps({"format": FORMAT, **facts})}
    write_atomically(
        path, save({key: value.contiguous() for key, value in tensors.items()}, header)
    )


def read_checkpoint(path: Path) -> tuple[Tensors, dict[str, Any]]:
    try:
        with safe_open(path, framework="pt") as file:
            facts = json.loads((file.metadata() or {})["askless"])
            tensors = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
    except FileNotFoundError as error:
        raise InputError(f"There is no checkpoint at {path}") from error
    except (SafetensorError, KeyError, ValueError) as error:
        raise InputError(f"{path} is damaged or is not an Askless checkpoint: {error}") from error
    if facts["format"] != FORMAT:
        raise InputError(f"{path} has format {facts['format']}; this version reads format {FORMAT}")
    return tensors, facts


def check_fit(path: Path, saved: Mapping[str, object], wanted: Mapping[str, object]) -> None:
    """Refuse to carry on from a checkpoint that was made with other settings."""
    for name in {**wanted, **saved}:
        if (theirs := saved.get(name)) != (ours := wanted.get(name)):
            change = "has changed" if name == "catalogue" else f"was {theirs}, not {ours}"
            raise InputError(f"Cannot carry on from {path}: its {name} {change}")
