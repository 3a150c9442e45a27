"""A small blocking client of the protocol."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Final, Self, TypeVar

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from askless.agent.dialogue.acts import Hypothesis
from askless.agent.errors import InputError
from askless.clients.protocol import (
    Constraint,
    Ended,
    Error,
    ProtocolError,
    Saved,
    ServerFrame,
    System,
)

DEFAULT_URL: Final = "ws://127.0.0.1:8000/ws"

_Frame = TypeVar("_Frame", System, Ended, Saved)
_DECODER: Final = msgspec.json.Decoder(ServerFrame)


class Client:
    """One person's socket. A refused frame raises `ProtocolError`, a lost one `ConnectionError`.

    `last` is the agent's latest turn, and `ended` is set once its dialogue is over.
    """

    def __init__(self, url: str = DEFAULT_URL, *, timeout: float = 60.0) -> None:
        self._timeout = timeout
        self._open = ExitStack()
        self.rater: str | None = None
        self.last: System | None = None
        self.ended: Ended | None = None
        try:
            self._socket = self._open.enter_context(
                connect(url, open_timeout=timeout, compression=None, proxy=None)
            )
        except (OSError, ValueError, WebSocketException) as error:
            raise InputError(f"Cannot reach an Askless server at {url}: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the socket. An open dialogue can still be resumed."""
        self._open.close()

    def start(self, state: Sequence[Constraint] = ()) -> System:
        """Begin a dialogue, with the constraints of an earlier one if `state` is given."""
        return self._converse({"type": "start", "rater": self.rater, "state": list(state)})

    def take_part(self, study: str, participant: str) -> System:
        """Begin a participant's dialogue. Its `task` says what to do."""
        return self._converse({"type": "start", "study": study, "participant": participant})

    def resume(self, token: str) -> System:
        return self._converse({"type": "resume", "token": token})

    def say(self, said: str | Sequence[Hypothesis]) -> System:
        """Take a turn, as text or as scored acts."""
        content = {"text": said} if isinstance(said, str) else {"hypotheses": said}
        turn = self.last.turn + 1 if self.last else 1
        return self._converse({"type": "user", "turn": turn, **content})

    def end(self) -> Ended:
        """End the dialogue, if it has not ended. Next, `rate` it if the result says to `ask`."""
        if self.ended is None:
            self.ended = self._request({"type": "end"}, Ended)
        return self.ended

    def rate(self, success: bool, token: str | None = None) -> Saved:
        return self._request({"type": "feedback", "success": success, "token": token}, Saved)

    def _converse(self, frame: dict[str, object]) -> System:
        reply = self.last = self._request(frame, System)
        self.rater = reply.rater or self.rater
        self.ended = self._request(None, Ended) if reply.final else None
        return reply

    def _request(self, frame: dict[str, object] | None, wanted: type[_Frame]) -> _Frame:
        try:
            if frame is not None:
                self._socket.send(msgspec.json.encode(frame), text=True)
            while not isinstance(got := _DECODER.decode(self._socket.recv(self._timeout)), wanted):
                if isinstance(got, Error):
                    raise ProtocolError(got.code, got.message)
                if isinstance(got, Ended):
                    self.ended = got
        except WebSocketException as error:
            raise ConnectionError(f"The server closed the connection: {error}") from error
        return got
