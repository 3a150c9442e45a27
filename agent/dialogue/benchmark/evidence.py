"""What the benchmark's tracker makes of a user's acts."""

from collections.abc import Container
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Heard
from askless.agent.dialogue.belief import Evidence
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE

_INFORMING: Final = frozenset({"inform", "hello", "affirm", "negate", "reqalts", "request"})
_DISCOURSE: Final = frozenset({"repeat", "thankyou", "ack", "hello", "bye"})
_METHOD_OF: Final = {"reqalts": "byalternatives", "bye": "finished"}


def weigh(
    heard: Heard, question: Act, informable: Container[str], requestable: Container[str]
) -> Evidence:
    """Sum the hypotheses' evidence. `question` is the first act of the agent's last turn."""
    evidence = Evidence()
    support, requested = evidence.support, evidence.requested
    methods, discourse = evidence.method, evidence.discourse
    for hypothesis in heard:
        acts, confidence = hypothesis.acts, hypothesis.confidence
        if not acts or not confidence:
            continue
        values: dict[str, str] = {}
        method = None
        for act in acts:
            slot, value = act.slot, act.value
            if value is None:
                if slot is not None and act.intent == "request" and slot in requestable:
                    requested[slot] = requested.get(slot, 0.0) + confidence
                    method = "byname"
            elif slot is None:
                # Quirk: only a request gives a slotless "dontcare" its slot; a select does not.
                if value == DONTCARE and act.intent in _INFORMING:
                    method = "byconstraints"
                    if question.intent == "request" and question.slot:
                        values[question.slot] = value
            elif slot in informable and act.op == "=":
                if act.intent in _INFORMING:
                    values[slot] = value
                elif act.intent == "confirm":
                    requested[slot] = requested.get(slot, 0.0) + confidence
                    method = "byname"

        intent = acts[0].intent
        if intent == "deny":
            values.update(_correction(acts, informable))
        if values:
            method = "byname" if NAME in values else "byconstraints"
        if intent == "affirm" and question.intent == "confirm" and question.slot and question.value:
            values.setdefault(question.slot, question.value)
            if len(acts) == 1 and acts[0].slot is None:
                method = "byconstraints"

        for slot, value in values.items():
            weights = support.setdefault(slot, {})
            weights[value] = weights.get(value, 0.0) + confidence
        if method := _METHOD_OF.get(intent, method):
            methods[method] = methods.get(method, 0.0) + confidence
        spoken = intent if intent in _DISCOURSE else "none"
        discourse[spoken] = discourse.get(spoken, 0.0) + confidence
    return evidence


def _correction(denials: Acts, informable: Container[str]) -> dict[str, str]:
    """Read `deny(slot=wrong, slot=right)`. Quirk: a denial never lowers a belief by itself."""
    if len(denials) != 2:
        return {}
    wrong, right = denials
    if right.slot is None or right.slot != wrong.slot or right.slot not in informable:
        return {}
    if right.value is None or right.value == DONTCARE:
        return {}
    return {} if wrong.value in (None, DONTCARE, right.value) else {right.slot: right.value}
