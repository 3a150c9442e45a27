"""Puts a client's acts into the catalogue's own spelling."""

from collections.abc import Sequence
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.state import plain
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.domain.wish import DONTCARE
from askless.clients.protocol import Constraint, ProtocolError, UserAct, UserHypothesis

INTENTS: Final = frozenset(
    {
        *("hello", "inform", "request", "confirm", "affirm", "negate", "deny", "reqalts"),
        *("thankyou", "ack", "bye", "reqmore", "repeat", "null", "silence", "select"),
        *("options", "prefer", "help", "restart", "compare", "book", "nobook"),
    }
)
_ALIASES: Final = {"thank": "thankyou", "greet": "hello"}
_ROUNDING: Final = 0.05
_FLOAT_ERROR: Final = 1e-9


class Hearing:
    """Slots and values that the catalogue lacks pass through, as users do ask for such things."""

    def __init__(self, domain: Domain) -> None:
        self._several = isinstance(domain, MultiDomain)
        self._own_names = {name.casefold() for name in (domain.name, domain.noun, "general", "")}
        self._slots = {
            name.casefold(): slot.name
            for slot in domain.slots.values()
            for name in (slot.label, slot.name)
        }
        self._values = {
            slot.name: {value.casefold(): value for value in (*slot.values, DONTCARE)}
            for slot in domain.slots.values()
        }

    def heard(self, hypotheses: Sequence[UserHypothesis]) -> Heard:
        total = sum(hypothesis.confidence for hypothesis in hypotheses)
        if total > 1 + _ROUNDING:
            raise ProtocolError("bad_act", f"The confidences sum to {total:g}, which is over 1.")
        scale = total if total > 1 + _FLOAT_ERROR else 1.0
        return tuple(
            Hypothesis(tuple(map(self._act, each.acts)) or (Act("null"),), each.confidence / scale)
            for each in hypotheses
        )

    def carried(self, state: Sequence[Constraint]) -> Acts:
        acts = (UserAct("inform", each.slot, each.value, each.op, each.domain) for each in state)
        return tuple(map(self._act, acts))

    def _act(self, act: UserAct) -> Act:
        intent = _ALIASES.get(act.intent.lower(), act.intent.lower())
        if intent not in INTENTS:
            known = ", ".join(sorted(INTENTS))
            raise ProtocolError("bad_act", f"Unknown intent {act.intent!r}. Use one of {known}.")
        value = plain(act.value) if isinstance(act.value, float) else act.value or None
        if self._several:
            # The dialogue respells these, once it knows which catalogue they are about.
            return Act(intent, act.slot or None, value, act.op or "=", act.domain or None)
        slot = self._slots.get(act.slot.casefold(), act.slot) if act.slot else None
        if value is not None:
            known_values = self._values.get(slot or "", {DONTCARE: DONTCARE})
            value = known_values.get(value.strip().casefold(), value)
        own = (act.domain or "").casefold() in self._own_names
        return Act(intent, slot, value, act.op or "=", None if own else act.domain)
