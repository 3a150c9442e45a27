"""The data directory: private, and written by one process at a time."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from askless.agent.errors import InputError

DATABASE_FILE: Final = "askless.db"
CONSOLE_TOKEN_FILE: Final = "console.token"
OUTCOME_KEY_FILE: Final = "outcome.key"
ADDRESS_FILE: Final = "server.url"


class FolderInUse(InputError):
    pass


@contextmanager
def locked(folder: Path, name: str = "writer") -> Iterator[None]:
    """Make the folder if need be, close it to other users, and hold one of its locks."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_mode & stat.S_ISVTX:
        raise InputError(
            f"{folder} is shared by all users, and a data directory is closed to them. "
            f"Give a folder of its own, such as --data-dir {folder / 'askless-data'}."
        )
    folder.chmod(0o700)
    try:
        held = FileLock(folder / f"{name}.lock", mode=0o600).acquire(blocking=False)
    except Timeout as error:
        raise FolderInUse(
            f"Another askless process is using {folder}. Stop it, or give another --data-dir."
        ) from error
    with held:
        if name == "writer":
            # It was left by a server that has gone, and its port may now be another program's.
            (folder / ADDRESS_FILE).unlink(missing_ok=True)
        yield


def keep_secret(path: Path) -> str:
    """Return the secret in a file, which is made if it is missing or empty."""
    path.touch(mode=0o600)
    if not path.read_text().strip():
        with path.open("w") as file:
            print(secrets.token_urlsafe(32), file=file, flush=True)
            os.fsync(file.fileno())
    return path.read_text().strip()
