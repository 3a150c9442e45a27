"""Shares a user's turn out among the catalogues, in their own spelling."""

import re
from typing import TYPE_CHECKING, Final

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.domain.multi import COUNT, Part, squash
from askless.agent.domain.wish import DONTCARE

if TYPE_CHECKING:
    from askless.agent.dialogue.multi.dialogue import MultiDialogue

_CURRENT: Final = frozenset({"", "general", "booking"})
_NOTHING: Final = frozenset({"", "none", "notmentioned"})
_ANY: Final = frozenset({DONTCARE, "any", "donotcare", "doesntcare", "dontknow"})
_INTENTS: Final = {"thank": "thankyou", "greet": "hello"}
_REFUSALS: Final = frozenset({"notbook", "nobook", "nobooking"})
_SHARED: Final = re.compile(r"\bsame\b|^(near|close to|around)\b", re.IGNORECASE)


def route(dialogue: "MultiDialogue", heard: Heard) -> dict[str, Heard]:
    """Return each catalogue's hypotheses, for those that the likeliest one is about."""
    ranked = heard if len(heard) < 2 else sorted(heard, key=lambda each: -each.confidence)
    routed: dict[str, Heard] = {}
    for hypothesis in ranked:
        for name, acts in _shares(dialogue, hypothesis.acts).items():
            if hypothesis is ranked[0] or name in routed:
                routed[name] = (*routed.get(name, ()), Hypothesis(acts, hypothesis.confidence))
    return routed


def _shares(dialogue: "MultiDialogue", acts: Acts) -> dict[str, Acts]:
    """An act with no domain is about the catalogue named before it, or else the first named."""
    domain, shares = dialogue.domain, dict[str, Acts]()
    part: Part | None = None
    for act in acts:
        if named := domain.part_named(act.domain or ""):
            part = named
        elif squash(act.domain or "") in _CURRENT:
            part = part or _implied(dialogue, acts)
        else:
            continue
        if part is None:
            continue
        shares[part.name] = (*shares.get(part.name, ()), _respelled(dialogue, part, act))
    return shares


def _implied(dialogue: "MultiDialogue", acts: Acts) -> Part | None:
    """Return the first catalogue named, the one in focus, or the first that has a slot named."""
    domain = dialogue.domain
    for act in acts:
        if part := domain.part_named(act.domain or ""):
            return part
    if dialogue.topics:
        return dialogue.topic.part
    slots = [act.slot for act in acts if act.slot]
    return next((p for p in domain.parts.values() if any(map(p.slot_named, slots))), None)


def _respelled(dialogue: "MultiDialogue", part: Part, act: Act) -> Act:
    intent, slot, value = _INTENTS.get(act.intent, act.intent), act.slot, act.value
    if slot is not None and slot not in part.known:
        key, said = squash(slot), squash(value or "")
        if key in _REFUSALS or (key in ("book", "booking", "booked") and said == "no"):
            return Act("nobook")
        if key == COUNT:
            return Act("inform", None, DONTCARE)
        slot = None if key in _NOTHING else part.slot_named(slot) or slot
    if value is not None:
        key = squash(value)
        if key in _ANY:
            value = DONTCARE
        elif key in _NOTHING and not _holds(part, slot, value):
            # MultiWOZ writes a wish for parking as `Parking: none`.
            value = "yes" if intent == "inform" and _holds(part, slot, "yes") else None
        elif slot and _points_back(value) and not _holds(part, slot, value):
            value = _earlier(dialogue, part, slot)
        elif value == "free" and not _holds(part, slot, value) and _holds(part, slot, "yes"):
            value = "yes"
    return Act(intent, slot, value, act.op)


def _points_back(value: str) -> bool:
    return _SHARED.search(value) is not None


def _holds(part: Part, slot: str | None, value: str) -> bool:
    domain = part.domain
    return slot in domain.informable and value.casefold() in domain.columns[slot].levels_by_value


def _earlier(dialogue: "MultiDialogue", part: Part, slot: str) -> str | None:
    """Return the slot's value in the latest other catalogue: as wished for, or else as found."""
    for topic in reversed(dialogue.topics.values()):
        other = topic.part.slot_named(slot) or topic.part.slot_named(slot.removeprefix("book "))
        if topic.part is part or other is None:
            continue
        wish = topic.booking.details.get(other) or topic.accepted.get(other)
        if isinstance(wish, str) and wish != DONTCARE:
            return wish
        if topic.row is not None and other in topic.part.domain.slots:
            return topic.part.domain.cell(topic.row, other) or None
    return None
