"""Reads recorded human dialogues as episodes. Their turns have acts but no picks."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Final

from msgspec import Struct

from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard, Hypothesis, Op
from askless.agent.dialogue.episode import Episode, Turn
from askless.agent.domain.slot import NAME
from askless.agent.errors import InputError
from askless.agent.language.corpora.multiwoz import multiwoz_files
from askless.agent.language.corpora.sentences import (
    UnifiedDialogue,
    corpus_file,
    decode,
    is_unified,
    read_unified,
)
from askless.reward_model.reading.recordings import read_recordings

_CALL_LIST: Final = "scripts/config/dstc2_{}.flist"
_DSTC_INTENTS: Final = {
    "offer": "inform",
    "expl-conf": "confirm",
    "confirm-domain": "hello",
    "welcomemsg": "hello",
    "impl-conf": "ack",
}


class _DstcAct(Struct):
    act: str
    slots: list[tuple[str, str | int]]


class _DstcHypothesis(Struct, rename="kebab"):
    slu_hyp: list[_DstcAct]
    score: float


class _DstcLive(Struct, rename="kebab"):
    slu_hyps: list[_DstcHypothesis]


class _DstcInput(Struct):
    live: _DstcLive


class _DstcOutput(Struct, rename="kebab"):
    dialog_acts: list[_DstcAct]


class _DstcTurn(Struct):
    output: _DstcOutput
    input: _DstcInput


class _DstcLog(Struct):
    turns: list[_DstcTurn]


class _DstcFeedback(Struct):
    success: bool | None = None


class _DstcTask(Struct):
    feedback: _DstcFeedback


class _DstcLabel(Struct, rename="kebab"):
    caller_id: str
    task_information: _DstcTask


class Call(Struct, frozen=True):
    """What the live system saw of a DSTC2 call, and the caller's verdict, if any."""

    episode: Episode
    caller: str
    success: bool | None


def has_calls(folder: Path, split: str) -> bool:
    return (folder / _CALL_LIST.format(split)).is_file()


def read_calls(folder: Path, split: str) -> list[Call]:
    """Read a split of DSTC2 in its original layout."""
    listing = folder / _CALL_LIST.format(split)
    if not listing.is_file():
        raise InputError(f"There is no {listing}. Give the folder that DSTC2 was unpacked into.")
    calls = []
    for name in listing.read_text(encoding="utf-8-sig").split():
        turns = decode(folder / "data" / name / "log.json", _DstcLog, "DSTC2 log").turns
        label = decode(folder / "data" / name / "label.json", _DstcLabel, "DSTC2 label file")
        heard = [_dstc_heard(turn.input.live.slu_hyps) for turn in turns]
        replies = [_dstc_reply(turn.output.dialog_acts) for turn in turns[1:]]
        verdict = label.task_information.feedback.success
        calls.append(Call(_episode(name, heard, replies), label.caller_id, verdict))
    return calls


def _dstc_heard(hypotheses: list[_DstcHypothesis]) -> Heard:
    return tuple(Hypothesis(tuple(_dstc_acts(each.slu_hyp)), each.score) for each in hypotheses)


def _dstc_reply(said: list[_DstcAct]) -> Acts:
    acts = [act for act in _dstc_acts(said) if act.intent != "ack"]
    if any(act.intent.startswith("canthelp") for act in acts):
        listed = (Act("inform", NAME, act.value, "!=") for act in acts if act.slot == NAME)
        wanted = (Act("inform", act.slot, act.value) for act in acts if act.slot != NAME)
        return (Act("inform", NAME, NO_NAME), *listed, *wanted)
    return _name_first(acts)


def _dstc_acts(said: list[_DstcAct]) -> Iterator[Act]:
    for each in said:
        intent = _DSTC_INTENTS.get(each.act, each.act)
        if not each.slots:
            yield Act(intent)
        for slot, value in each.slots:
            if slot == "slot":
                yield Act(intent, str(value))
            elif slot != "count":
                op: Op = "!=" if intent == "deny" else "="
                yield Act(intent, None if slot == "this" else slot, str(value), op)


def read_episodes(path: Path) -> list[Episode]:
    """Read MultiWOZ, or the training split of DSTC2 or of a corpus in ConvLab's unified format.

    WOZ 2.0 records none of the wizard's offers, so it gives no episodes.
    """
    if has_calls(path, "train"):
        return [call.episode for call in read_calls(path, "train")]
    if multiwoz_files(path):
        return read_recordings(path)
    file = corpus_file(path)
    return list(map(_unified_episode, read_unified(file))) if is_unified(file) else []


def _unified_episode(dialogue: UnifiedDialogue) -> Episode:
    heard: list[Heard] = []
    replies: list[Acts] = []
    item: list[Act] = []
    for turn in dialogue.turns:
        acts = turn.acts()
        if turn.speaker == "user":
            heard.append((Hypothesis(tuple(acts), 1.0),))
        elif any(act.intent == "nooffer" for act in acts):
            replies.append((Act("inform", NAME, NO_NAME),))
        elif heard:
            # People do not repeat the name of what they are talking about.
            item = [Act("inform", NAME, act.value) for act in acts if act.slot == NAME] or item
            informs = any(act.intent == "inform" for act in acts)
            replies.append((*item[:informs], *(act for act in acts if act.slot != NAME)))
    return _episode("", heard, replies)


def _name_first(acts: Sequence[Act]) -> Acts:
    return tuple(sorted(acts, key=lambda act: act.slot != NAME))


def _episode(name: str, heard: Sequence[Heard], replies: Sequence[Acts]) -> Episode:
    """A recording ends on the user's turn; if that was a goodbye, it is taken as returned."""
    turns = [Turn(said, (), acts) for said, acts in zip_longest(heard, replies, fillvalue=())]
    last = turns[-1].heard if turns else ()
    goodbye = sum(h.confidence for h in last if any(act.intent == "bye" for act in h.acts)) > 0.5
    if goodbye and not turns[-1].acts:
        turns[-1].acts = (Act("bye"),)
    return Episode(name, tuple(turns), "goodbye" if goodbye else "abandoned")
