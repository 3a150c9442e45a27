"""Gets an import to the store's one writer: a running server, or else this process."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from askless.agent.errors import InputError
from askless.server.store.database import Database
from askless.server.store.exchange.importing import Imported, import_lines
from askless.server.store.exchange.lines import Line
from askless.server.store.folder import ADDRESS_FILE, CONSOLE_TOKEN_FILE, FolderInUse, locked


def deliver(lines: Sequence[Line], folder: Path, url: str | None) -> Imported:
    try:
        with nullcontext() if url else locked(folder), closing(Database(folder, url)) as database:
            database.upgrade()
            with database.writing() as connection:
                return import_lines(connection, lines)
    except FolderInUse:
        if not (folder / ADDRESS_FILE).exists():
            raise
    return _through_server(lines, folder)


def _through_server(lines: Sequence[Line], folder: Path) -> Imported:
    address, token = ((folder / name).read_text() for name in (ADDRESS_FILE, CONSOLE_TOKEN_FILE))
    headers = {"Authorization": f"Bearer {token.strip()}"}
    request = Request(f"{address}/api/import", msgspec.json.encode(lines), headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=600) as response:
            return msgspec.json.decode(response.read(), type=Imported)
    except HTTPError as error:
        raise InputError(msgspec.json.decode(error.read())["detail"]) from error
