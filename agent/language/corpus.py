"""Reads what people said, and what it meant, from public dialogue corpora."""

import zipfile
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from msgspec import Struct

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.errors import InputError

_T = TypeVar("_T")
WOZ_FILE: Final = "woz_{}_en.json"
_UNIFIED: Final = "data/dialogues.json"


class Sentence(Struct, frozen=True):
    """A user's turn and its meaning. `asked` are the agent's requests and confirmations before it.

    `state` holds the constraints after the turn, and `opens` marks the first turn of a dialogue.
    """

    text: str
    acts: Acts
    asked: Acts = ()
    state: dict[str, str] = {}
    opens: bool = True


class _WozBelief(Struct):
    act: str
    slots: list[tuple[str, str]]


class _WozTurn(Struct):
    transcript: str
    turn_label: list[tuple[str, str]]
    system_acts: list[str | tuple[str, str]]
    belief_state: list[_WozBelief]


class _WozDialogue(Struct):
    dialogue: list[_WozTurn]


class _UnifiedAct(Struct):
    intent: str
    slot: str
    value: str | None = None


class _UnifiedTurn(Struct):
    speaker: str
    utterance: str
    dialogue_acts: dict[str, list[_UnifiedAct]]
    state: dict[str, dict[str, str]] = {}


class _UnifiedDialogue(Struct):
    data_split: str
    turns: list[_UnifiedTurn]


def read_sentences(path: Path) -> list[Sentence]:
    """Read the training split of a corpus in WOZ 2.0's layout or ConvLab's unified format.

    `path` is the corpus's folder, one WOZ file, or the unified `data.zip` or `dialogues.json`.
    """
    names = (WOZ_FILE.format("train"), _UNIFIED, "dialogues.json", "data.zip")
    file = next((path / name for name in names if (path / name).is_file()), path)
    if not file.is_file():
        raise InputError(f"{path} is not a corpus, nor a folder with one of {', '.join(names)}")
    unified = file.suffix == ".zip" or file.name == "dialogues.json"
    return _read_unified(file) if unified else read_woz(file)


def read_woz(file: Path) -> list[Sentence]:
    return [
        Sentence(
            turn.transcript,
            tuple(
                Act("request", value.strip())
                if slot.strip() == "request"
                else Act("inform", slot.strip(), value.strip())
                for slot, value in turn.turn_label
            ),
            tuple(
                Act("request", act.strip())
                if isinstance(act, str)
                else Act("confirm", act[0].strip(), act[1].strip())
                for act in turn.system_acts
            ),
            {
                slot.strip(): value.strip()
                for belief in turn.belief_state
                if belief.act == "inform"
                for slot, value in belief.slots
            },
            opens=at == 0,
        )
        for dialogue in decode(file, list[_WozDialogue], "WOZ 2.0 file")
        for at, turn in enumerate(dialogue.dialogue)
    ]


def _read_unified(file: Path) -> list[Sentence]:
    sentences = []
    for dialogue in decode(file, list[_UnifiedDialogue], "corpus in ConvLab's unified format"):
        asked: Acts = ()
        opens = True
        for turn in dialogue.turns if dialogue.data_split == "train" else ():
            acts = tuple(
                Act(act.intent, act.slot or None, act.value or None)
                for group in turn.dialogue_acts.values()
                for act in group
            )
            if turn.speaker == "user":
                state = {s: v for slots in turn.state.values() for s, v in slots.items() if v}
                sentences.append(Sentence(turn.utterance, acts, asked, state, opens))
                opens = False
            asked = tuple(act for act in acts if act.intent in ("request", "confirm"))
    return sentences


def decode(file: Path, layout: type[_T], what: str) -> _T:
    source = zipfile.Path(file, _UNIFIED) if zipfile.is_zipfile(file) else file
    try:
        return msgspec.json.decode(source.read_text(encoding="utf-8-sig"), type=layout)
    except (OSError, ValueError) as error:
        raise InputError(f"{file} is not a {what}: {error}") from error
