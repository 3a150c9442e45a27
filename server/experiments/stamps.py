"""Tells whether a kept result is still that of its job."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from askless import agent, clients, reward_model, server
from askless.agent.domain.load import load_domain
from askless.agent.domain.multi import MultiDomain

_SOURCE: Final = (".py", ".toml", ".txt", ".csv", ".safetensors")


def stamps(jobs: Mapping[str, dict[str, Any]]) -> dict[str, str]:
    """Digest Askless's code, and each job's arguments with the data and bonus that they name."""
    packages = (Path(each.__path__[0]) for each in (agent, clients, reward_model, server))
    code = _digest(path for top in packages for path in top.rglob("*") if path.suffix in _SOURCE)
    files = cache(_files)
    readers = {"domain": cache(_catalogue), "data": files, "corpus": files, "exploration": files}

    def stamp(arguments: dict[str, Any]) -> str:
        named = arguments | arguments.get("settings", {})
        inputs = [read(named[key]) for key, read in readers.items() if named.get(key)]
        text = json.dumps([code, arguments, inputs], sort_keys=True)
        return sha256(text.encode()).hexdigest()[:10]

    return {name: stamp(arguments) for name, arguments in jobs.items()}


def _catalogue(source: str) -> str:
    """A domain file's rows lie in other files, so they are taken as they were loaded."""
    domain, digest = load_domain(source), sha256(_files(source).encode())
    parts = domain.parts.values() if isinstance(domain, MultiDomain) else ()
    for each in (domain, *(part.domain for part in parts)):
        for slot, column in each.columns.items():
            digest.update(repr((slot, each.role(slot), column.levels)).encode())
            digest.update(column.codes.tobytes())
    return digest.hexdigest()


def _files(name: str) -> str:
    return _digest([Path(name), *Path(name).rglob("*")])


def _digest(paths: Iterable[Path]) -> str:
    digest = sha256()
    for path in sorted(filter(Path.is_file, paths)):
        digest.update(path.read_bytes())
    return digest.hexdigest()
