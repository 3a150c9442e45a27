"""A dialogue in the unified format of ConvLab-3's `dialogues.json`."""

from typing import Any

from askless.agent.dialogue.acts import Act, Acts
from askless.server.store.facts import Record


def unified(record: Record, number: int) -> dict[str, Any]:
    """A user's acts are the likeliest reading, and `state` is what they have stated so far."""
    header, verdict = record.header, record.verdict()
    domain = (record.turns[0].picks[0].action.domain if record.turns else None) or header.scope
    state = _stated(header.carried)
    turns: list[dict[str, Any]] = []
    for turn in record.turns:
        said = max(turn.heard, key=lambda each: each.confidence).acts if turn.heard else ()
        state = state | _stated(said)
        turns.append(
            _turn("user", turn.text, len(turns), said, domain) | {"state": {domain: state}}
        )
        turns.append(_turn("system", turn.reply, len(turns), turn.acts, domain))
    task = header.task or ()
    return {
        "dataset": "askless",
        "data_split": "train",
        "dialogue_id": f"askless-train-{number}",
        "original_id": header.id,
        "domains": [domain],
        "goal": {
            "description": "",
            "inform": {domain: _stated(task)},
            "request": {domain: {act.slot: "" for act in task if act.intent == "request"}},
        },
        "finished": header.ending == "goodbye",
        "success": verdict and verdict.success,
        "objective_success": header.objective,
        "policy": header.policy,
        "study": header.study,
        "participant": header.participant,
        "turns": turns,
    }


def _turn(speaker: str, text: str | None, index: int, acts: Acts, domain: str) -> dict[str, Any]:
    groups: dict[str, list[dict[str, str]]] = {
        "categorical": [],
        "non-categorical": [],
        "binary": [],
    }
    for act in acts:
        entry = {"intent": act.intent, "domain": act.domain or domain, "slot": act.slot or ""}
        if act.value is None:
            groups["binary"].append(entry)
        else:
            groups["non-categorical"].append(entry | {"value": _value(act)})
    return {"speaker": speaker, "utterance": text or "", "utt_idx": index, "dialogue_acts": groups}


def _stated(acts: Acts) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for act in acts:
        if act.intent == "inform" and act.slot and act.value:
            values.setdefault(act.slot, []).append(_value(act))
    return {slot: "|".join(each) for slot, each in values.items()}


def _value(act: Act) -> str:
    return f"{'' if act.op == '=' else act.op}{act.value}"
