"""The frames of the websocket protocol. docs/protocol.md describes the exchange."""

from typing import Annotated, Any, Final, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from askless.agent.dialogue.acts import Acts, Op
from askless.agent.dialogue.episode import Ending

MAX_FRAME_BYTES: Final = 65_536
MAX_TEXT: Final = 1000
MAX_HYPOTHESES: Final = 50
MAX_ACTS: Final = 64

_NO_NUL: Final = r"^[^\x00]*$"
Word: TypeAlias = Annotated[str, Meta(max_length=256, pattern=_NO_NUL)]
Name: TypeAlias = Annotated[str, Meta(pattern=r"^\w[\w.@-]{0,99}(?![\s\S])")]

ErrorCode: TypeAlias = Literal[
    "bad_frame",
    "frame_too_large",
    "bad_act",
    "bad_token",
    "bad_turn",
    "turn_conflict",
    "no_dialogue",
    "dialogue_open",
    "dialogue_ended",
    "unknown_study",
    "study_full",
    "study_done",
    "store_failed",
    "internal",
]


class Constraint(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that the user wants. The value "dontcare" means any."""

    slot: Word
    value: Word
    op: Op = "="
    domain: Word | None = None


class UserAct(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An act as a client may write it: in any case, with nulls, and with numbers as values."""

    intent: Word
    slot: Word | None = None
    value: Word | float | None = None
    op: Op | None = None
    domain: Word | None = None


class UserHypothesis(Struct, forbid_unknown_fields=True):
    """One reading of a turn. A turn's confidences sum to at most one, give or take rounding."""

    acts: Annotated[list[UserAct], Meta(max_length=MAX_ACTS)]
    confidence: Annotated[float, Meta(ge=0)]


class _ClientFrame(Struct, tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Start(_ClientFrame):
    """Begin a dialogue. `state` carries constraints over from an earlier one."""

    rater: Word | None = None
    state: Annotated[list[Constraint], Meta(max_length=MAX_ACTS)] = []
    study: Name | None = None
    participant: Name | None = None


class Resume(_ClientFrame):
    """Carry on with a dialogue, on any socket."""

    token: Word


class User(_ClientFrame):
    """The user's turn: either `text` or `hypotheses`."""

    turn: int
    text: Annotated[str, Meta(max_length=MAX_TEXT, pattern=_NO_NUL)] | None = None
    hypotheses: (
        Annotated[list[UserHypothesis], Meta(min_length=1, max_length=MAX_HYPOTHESES)] | None
    ) = None


class End(_ClientFrame):
    """The user has left."""


class Feedback(_ClientFrame):
    """Rate the dialogue of `token`, or else the socket's latest. The latest answer wins."""

    success: bool
    token: Word | None = None


class Card(Struct):
    """The item that a reply is about."""

    title: str
    facts: list[tuple[str, str]]


class Exchange(Struct):
    """An earlier turn. `user` is what was typed, if anything, and `text` the reply."""

    turn: int
    user: str | None
    text: str
    acts: Acts


class _ServerFrame(Struct, tag=str.lower, omit_defaults=True):
    pass


class System(_ServerFrame):
    """The agent's turn. It is sent once the turn is on disk.

    In a study, `task` is the participant's card, and `goal` the same as acts.
    """

    dialogue: str
    token: str
    turn: int
    text: str
    acts: Acts
    state: list[Constraint]
    policy: str
    final: bool
    suggestions: list[str]
    card: Card | None = None
    rater: str | None = None
    history: list[Exchange] | None = None
    task: list[str] | None = None
    goal: Acts | None = None


class Ended(_ServerFrame):
    """The dialogue is over. `ask` says whether to put "did that help?" to the user."""

    dialogue: str
    reason: Ending
    ask: bool


class Saved(_ServerFrame):
    """The label is on disk. `code` is a study participant's completion code."""

    dialogue: str
    code: str | None = None


class Error(_ServerFrame):
    """The last frame was refused and changed nothing, unless the code is `store_failed`."""

    code: ErrorCode
    message: str


ClientFrame: TypeAlias = Start | Resume | User | End | Feedback
ServerFrame: TypeAlias = System | Ended | Saved | Error


class ProtocolError(Exception):
    """An `error` frame as an exception, on either side of the socket."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code


def schema() -> dict[str, Any]:
    """Return the JSON Schema that every frame meets, in either direction."""
    (client, server), parts = msgspec.json.schema_components([ClientFrame, ServerFrame])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Askless protocol",
        "anyOf": [{"$ref": "#/$defs/ClientFrame"}, {"$ref": "#/$defs/ServerFrame"}],
        "$defs": {"ClientFrame": client, "ServerFrame": server, **parts},
    }
