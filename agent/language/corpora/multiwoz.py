"""The layout of MultiWOZ's dialogue files."""

from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import decode

_SPLITS: Final = ("train", "val", "test")
_WHOLE: Final = ("data.json",)


class WozGoal(Struct):
    """One domain's share of a goal."""

    info: dict[str, str] = {}
    reqt: list[str] = []
    book: dict[str, str | bool] = {}

    def details(self) -> dict[str, str]:
        return {slot: value for slot, value in self.book.items() if isinstance(value, str)}


class _Bookings(Struct):
    booked: list[dict[str, Any]] = []


class _State(Struct):
    book: _Bookings


class WozTurn(Struct):
    """`dialog_act` maps `Domain-Intent` to slots with values. A wizard's turn has `metadata`."""

    dialog_act: dict[str, list[tuple[str, str]]] = {}
    metadata: dict[str, _State] = {}


class WozDialogue(Struct):
    """The user's turns and the wizard's alternate in `log`."""

    goal: dict[str, Any]
    log: list[WozTurn]

    def goals(self) -> dict[str, WozGoal]:
        """Return the goal's domains in the order in which they came up."""
        spoken = [key.partition("-")[0].lower() for turn in self.log for key in turn.dialog_act]
        names = dict.fromkeys([*spoken, *self.goal])
        try:
            return {
                name: msgspec.convert(self.goal[name], WozGoal)
                for name in names
                if name not in ("message", "topic") and self.goal.get(name)
            }
        except msgspec.ValidationError as error:
            raise InputError(
                f"A goal of the corpus is not in MultiWOZ's layout: {error}"
            ) from error


def multiwoz_files(path: Path) -> list[Path]:
    """Return the files of a MultiWOZ corpus, given one or their folder; none for other corpora."""
    for group in ([f"{split}.json" for split in _SPLITS], _WHOLE):
        found = []
        for name in group:
            forms = (name, f"{name}.zip")
            candidates = [path] if path.name in forms else [path / form for form in forms]
            found += [file for file in candidates if file.is_file()][:1]
        if found:
            return found
    return []


def read_multiwoz_dialogues(path: Path) -> list[WozDialogue]:
    layout = dict[str, WozDialogue]
    dialogues = [
        dialogue
        for file in multiwoz_files(path)
        for dialogue in decode(file, layout, "MultiWOZ file", file.stem).values()
    ]
    if not any(turn.dialog_act for dialogue in dialogues for turn in dialogue.log[::2]):
        raise InputError(f"{path} has no user's dialogue acts. MultiWOZ 2.1 has; 2.0 has not.")
    return dialogues
