"""Identifiers, and the tokens that prove a right to them."""

import secrets
import time
from hashlib import blake2b
from typing import Literal


def new_id(kind: Literal["dialogue", "rater"]) -> str:
    """Identifiers rise with time, so that new rows land together in the store's indexes.

    They open with a letter, so that no spreadsheet takes one for a number.
    """
    return f"{kind[0]}{time.time_ns() // 1_000_000:011x}{secrets.token_hex(6)}"


class Signer:
    """A token is an identifier and a 128-bit signature, so any server of a store can check it."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def token(self, kind: Literal["dialogue", "rater"], identifier: str) -> str:
        return f"{identifier}.{self._signature(kind, identifier)}"

    def identifier(self, kind: Literal["dialogue", "rater"], token: str) -> str | None:
        """Return what a token stands for, or None if this store did not issue it."""
        identifier = token.rpartition(".")[0]
        genuine = secrets.compare_digest(token.encode(), self.token(kind, identifier).encode())
        return identifier if genuine else None

    def completion_code(self, study: str, participant: str) -> str:
        return self._signature("code", f"{study}/{participant}")[:10].upper()

    def _signature(self, kind: str, message: str) -> str:
        digest = blake2b(message.encode(), key=self._key, person=kind.encode(), digest_size=16)
        return digest.hexdigest()
