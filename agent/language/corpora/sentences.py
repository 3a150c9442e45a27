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
    domain: str | None = None


class UnifiedTurn(Struct):
    speaker: str
    utterance: str
    dialogue_acts: dict[str, list[_UnifiedAct]]
    state: dict[str, dict[str, str]] = {}

    def acts(self, domains: bool = False) -> Acts:
        return tuple(
            Act(
                act.intent,
                act.slot or None,
                act.value or None,
                "=",
                act.domain if domains else None,
            )
            for group in self.dialogue_acts.values()
            for act in group
        )


class UnifiedDialogue(Struct):
    data_split: str
    turns: list[UnifiedTurn]


def read_sentences(path: Path) -> list[Sentence]:
    """Read the training split of a corpus in WOZ 2.0's layout or ConvLab's unified format."""
    file = corpus_file(path)
    if not is_unified(file):
        return read_woz(file)
    return [sentence for dialogue in read_unified(file) for sentence in _sentences(dialogue)]


def corpus_file(path: Path) -> Path:
    """Return the file to read, given it or the corpus's folder."""
    names = (WOZ_FILE.format("train"), _UNIFIED, "dialogues.json", "data.zip")
    file = next((path / name for name in names if (path / name).is_file()), path)
    if not file.is_file():
        raise InputError(f"{path} is not a corpus, nor a folder with one of {', '.join(names)}")
    return file


def is_unified(file: Path) -> bool:
    return file.suffix == ".zip" or file.name == "dialogues.json"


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


def read_unified(file: Path) -> list[UnifiedDialogue]:
    """Return the dialogues of the training split."""
    dialogues = decode(file, list[UnifiedDialogue], "corpus in ConvLab's unified format")
    return [dialogue for dialogue in dialogues if dialogue.data_split == "train"]


def _sentences(dialogue: UnifiedDialogue) -> list[Sentence]:
    sentences: list[Sentence] = []
    asked: Acts = ()
    for turn in dialogue.turns:
        acts = turn.acts()
        if turn.speaker == "user":
            state = {s: v for slots in turn.state.values() for s, v in slots.items() if v}
            sentences.append(Sentence(turn.utterance, acts, asked, state, opens=not sentences))
        asked = tuple(act for act in acts if act.intent in ("request", "confirm"))
    return sentences


def decode(file: Path, layout: type[_T], what: str, member: str = _UNIFIED) -> _T:
    """Read a JSON file, or the `member` of a zip archive."""
    source = zipfile.Path(file, member) if zipfile.is_zipfile(file) else file
    try:
        return msgspec.json.decode(source.read_text(encoding="utf-8-sig"), type=layout)
    except (OSError, ValueError) as error:
        raise InputError(f"{file} is not a {what}: {error}") from error
