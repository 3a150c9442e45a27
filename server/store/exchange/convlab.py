"""A dialogue in the unified format of ConvLab-3's `dialogues.json`."""

from typing import Any

from askless.agent.dialogue.acts import Act, Acts
from askless.server.store.facts import Record


def unified(record: Record, number: int) -> dict[str, Any]:
    """A user's acts are the likeliest reading, and `state` is what they have stated so far."""
    header, verdict = record.header, record.verdict()
    domain = (record.turns[0].picks[0].action.domain if record.turns else None) or header.scope
    state = _stated(header.carried, domain)
    turns: list[dict[str, Any]] = []
    for turn in record.turns:
        said = max(turn.heard, key=lambda each: each.confidence).acts if turn.heard else ()
        domain = turn.picks[0].action.domain if turn.picks else domain
        stated = _stated(said, domain)
        state = {name: state.get(name, {}) | stated.get(name, {}) for name in {**state, **stated}}
        turns.append(_turn("user", turn.text, len(turns), said, domain) | {"state": state})
        turns.append(_turn("system", turn.reply, len(turns), turn.acts, domain))
    task = header.task or ()
    wanted = _stated(task, domain)
    return {
        "dataset": "askless",
        "data_split": "train",
        "dialogue_id": f"askless-train-{number}",
        "original_id": header.id,
        "domains": list(state),
        "goal": {
            "description": "",
            "inform": wanted,
            "request": {
                name: {
                    act.slot: ""
                    for act in task
                    if act.intent == "request" and (act.domain or domain) == name
                }
                for name in wanted
            },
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


def _stated(acts: Acts, domain: str) -> dict[str, dict[str, str]]:
    """Return the values by domain and slot. `domain` is that of acts which name none."""
    values: dict[str, dict[str, list[str]]] = {}
    for act in acts:
        slots = values.setdefault(act.domain or domain, {})
        if act.intent in ("inform", "book") and act.slot and act.value:
            slots.setdefault(act.slot, []).append(_value(act))
    return {
        name: {slot: "|".join(each) for slot, each in slots.items()}
        for name, slots in values.items()
        if name != "general"
    }


def _value(act: Act) -> str:
    return f"{'' if act.op == '=' else act.op}{act.value}"
