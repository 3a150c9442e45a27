"""What is stored of a dialogue, as typed values, and their rows."""

from typing import Any, Final, Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import RowMapping

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.episode import Ending, Episode, Label, Turn

Source: TypeAlias = Literal["user", "outcome", "operator"]
SOURCES: Final[tuple[Source, ...]] = ("user", "outcome", "operator")
"""Who can rate a dialogue, from the least trusted to the most."""

Reason: TypeAlias = Literal["unsure", "audit", "everyone", "unasked", "imported"]

BOOKING_INTENTS: Final = ("book", "nobook")

_TURN: Final = msgspec.json.Decoder(Turn)
_ACTS: Final = msgspec.json.Decoder(Acts)


class Header(Struct, frozen=True, omit_defaults=True):
    """A dialogue without its turns. `ask` is why its user was asked for a rating, if they were.

    In a study, `task` is what the participant was to find out, and `objective` whether they did.
    """

    id: str
    scope: str
    rater: str
    policy: str
    started: float
    updated: float
    turns: int = 0
    carried: Acts = ()
    ending: Ending | None = None
    ask: Reason | None = None
    study: str | None = None
    participant: str | None = None
    task: Acts | None = None
    objective: bool | None = None


class Rating(Struct, frozen=True):
    """A label and its source. A dialogue has at most one from each source."""

    dialogue: str
    source: Source
    success: bool
    rater: str
    reason: Reason
    time: float

    def label(self) -> Label:
        return Label(self.dialogue, self.success, self.rater, self.reason, self.time)


class Record(Struct):
    """All that is stored of one dialogue."""

    header: Header
    turns: list[Turn] = []
    ratings: list[Rating] = []

    def episode(self) -> Episode:
        """Return the dialogue without its words, which learning neither needs nor keeps."""
        turns = tuple(Turn(turn.heard, turn.picks, turn.acts) for turn in self.turns)
        return Episode(
            self.header.id, turns, self.header.ending or "abandoned", self.header.carried
        )

    def verdict(self) -> Rating | None:
        """Return the rating from the most trusted source."""
        return max(self.ratings, key=lambda rating: SOURCES.index(rating.source), default=None)


def header_row(header: Header) -> dict[str, Any]:
    task = None if header.task is None else _json(header.task)
    return asdict(header) | {"carried": _json(header.carried), "task": task}


def header_from(row: RowMapping) -> Header:
    fields = {name: row[name] for name in Header.__struct_fields__}
    task = row["task"] and _ACTS.decode(row["task"])
    fields.update(carried=_ACTS.decode(row["carried"]), task=task)
    return Header(**fields)


def turn_row(
    dialogue: str, number: int, time: float, turn: Turn, missed: bool = False
) -> dict[str, Any]:
    return {
        "dialogue": dialogue,
        "number": number,
        "time": time,
        "text": turn.text,
        "reply": turn.reply,
        "missed": missed,
        "meaning": _json(Turn(turn.heard, turn.picks, turn.acts)),
        "booking": any(act.intent in BOOKING_INTENTS for act in turn.acts) or None,
    }


def turn_from(row: RowMapping) -> Turn:
    return replace(_TURN.decode(row["meaning"]), text=row["text"], reply=row["reply"])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
