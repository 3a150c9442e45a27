"""Reads the calls of DSTC2 as the live system saw them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec import Struct

from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard, Hypothesis, Op
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.slot import NAME
from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import (
    decode,
)
from askless.reward_model.corpora.pairing import paired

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
        calls.append(Call(paired(name, heard, replies), label.caller_id, verdict))
    return calls


def _dstc_heard(hypotheses: list[_DstcHypothesis]) -> Heard:
    return tuple(Hypothesis(tuple(_dstc_acts(each.slu_hyp)), each.score) for each in hypotheses)


def _dstc_reply(said: list[_DstcAct]) -> Acts:
    acts = [act for act in _dstc_acts(said) if act.intent != "ack"]
    if any(act.intent.startswith("canthelp") for act in acts):
        listed = (Act("inform", NAME, act.value, "!=") for act in acts if act.slot == NAME)
        wanted = (Act("inform", act.slot, act.value) for act in acts if act.slot != NAME)
        return (Act("inform", NAME, NO_NAME), *listed, *wanted)
    return tuple(sorted(acts, key=lambda act: act.slot != NAME))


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
