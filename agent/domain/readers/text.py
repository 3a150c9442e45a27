"""Reads a catalogue that is a text file."""

from pathlib import Path

from askless.agent.domain.domain_file import DomainFile
from askless.agent.errors import InputError


def read_text(said: DomainFile) -> str:
    try:
        return Path(said.catalogue).read_text(encoding=said.encoding)
    except LookupError as error:
        raise InputError(f"there is no text encoding called '{said.encoding}'.") from error
    except UnicodeDecodeError as error:
        row = len((error.object[: error.start] + b".").splitlines())
        raise InputError(
            f"row {row} is not {error.encoding.upper()} text (byte "
            f"0x{error.object[error.start]:02X}), and the file does not say what its encoding is. "
            'Save it as "CSV UTF-8", or name the encoding with `askless domain init --encoding`: '
            'cp1252 for Western Windows, utf-16 for "Unicode text".'
        ) from error
    except UnicodeError as error:
        raise InputError(f"it is not {said.encoding} text: {error}.") from error
