"""Turns what was heard into evidence, reading "yes", "no" and "any" by what was last asked."""

from typing import TYPE_CHECKING, Final

from askless.agent.dialogue.acts import Act, Acts, Heard
from askless.agent.dialogue.belief import DISCOURSE_ACTS, Evidence
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Filter, Wish

if TYPE_CHECKING:
    from askless.agent.dialogue.people.dialogue import PeopleDialogue

LIKELY: Final = 0.5
_STATING: Final = frozenset({"inform", "hello", "affirm", "negate", "reqalts", "request", "deny"})
_METHODS: Final = {"bye": "finished", "restart": "restart", "reqalts": "byalternatives"}


def weigh(dialogue: "PeopleDialogue", heard: Heard) -> tuple[Evidence, list[Act]]:
    """Return the turn's evidence, and the plain acts that are more likely said than not."""
    evidence = Evidence()
    chances: dict[Act, float] = {}
    for hypothesis in heard:
        weight = hypothesis.confidence
        if weight > 0:
            acts = _plain(dialogue, hypothesis.acts)
            _add(dialogue, evidence, acts, weight)
            for act in acts:
                chances[act] = chances.get(act, 0.0) + weight
    likely = [act for act, chance in chances.items() if chance >= LIKELY]
    if Act("restart") in likely:
        evidence.reset = 1.0
    evidence.discourse["none"] = max(0.0, 1 - sum(evidence.discourse.values()))
    return evidence, likely


def _plain(dialogue: "PeopleDialogue", acts: Acts) -> list[Act]:
    """Spell a hypothesis out, so that each act can be read without the others or the context."""
    bare: list[Act] = []
    items: list[Act] = []
    has_item = dialogue.row is not None or any(act.slot == NAME for act in acts)
    for act in acts:
        intent, slot, value = act.intent, act.slot, act.value
        if act.domain not in (None, dialogue.domain.name):
            continue
        if value is None or intent == "prefer":
            bare.append(Act(intent, slot, value))
        elif intent == "deny" and not any(other.slot == slot for other in items):
            items.append(Act("deny", slot, value))
        elif intent == "confirm" and slot != NAME and has_item:
            items.append(Act("confirm", slot, value, act.op))
        elif intent in _STATING or intent == "confirm":
            items.append(Act("inform", slot, value, act.op))
            if intent in ("affirm", "negate", "reqalts", "hello"):
                bare.append(Act(intent))
        else:
            items.append(Act(intent, slot, value, act.op))
    stated = {item.slot for item in items}
    # Going on to other things after a check settles it whichever way was likelier.
    checked = dialogue.last_acts[0].intent == "confirm"
    goes_on = any(act.slot for act in bare + items) and None not in stated
    if (
        checked
        and goes_on
        and not any(act.intent in ("affirm", "negate", "restart") for act in bare)
    ):
        bare.append(Act("affirm" if dialogue.asked_slot in dialogue.accepted else "negate"))
    spelled: list[Act] = []
    for act in dict.fromkeys(bare + items):
        if act.intent in ("affirm", "negate") or (act.slot is None and act.value == DONTCARE):
            spelled += _answer(dialogue, act, stated, alone=len(items) == 0)
        else:
            spelled.append(act)
    return spelled


def _answer(dialogue: "PeopleDialogue", act: Act, stated: set[str | None], alone: bool) -> Acts:
    """Say what "yes", "no" or "any" means after the agent's last turn."""
    yes, no = act.intent == "affirm", act.intent == "negate"
    if dialogue.asked_slot is not None:
        return () if dialogue.asked_slot in stated else _answer_about_slot(dialogue, yes, no, alone)
    if dialogue.advice is not None and not no and (alone or not yes):
        return _relax(dialogue, dialogue.advice.slots)
    if not (yes or no):
        return (act,)
    if not alone:
        return ()
    if no and dialogue.last_acts[0].intent == "reqmore":
        return (Act("bye"),)
    if yes and len(dialogue.listed) == 1:
        return (Act("inform", NAME, dialogue.domain.cell(dialogue.listed[0], NAME)),)
    if dialogue.just_offered:
        return (Act("reqalts" if no and dialogue.just_proposed else "ack"),)
    return (act,)


def _relax(dialogue: "PeopleDialogue", slots: tuple[str, ...]) -> Acts:
    """Give up wishes. A bound that is given up becomes a wish for whatever comes nearest to it."""
    acts = [Act("inform", slot, DONTCARE) for slot in slots]
    wish = dialogue.accepted.get(slots[0])
    if isinstance(wish, Filter) and (wish.at_least is None) != (wish.at_most is None):
        acts.append(Act("prefer", slots[0], "lowest" if wish.at_least is None else "highest"))
    return tuple(acts)


def _answer_about_slot(dialogue: "PeopleDialogue", yes: bool, no: bool, alone: bool) -> Acts:
    asked, slot = dialogue.last_acts, dialogue.asked_slot or ""
    if asked[0].intent == "confirm" and yes:
        return tuple(Act("inform", item.slot, item.value, item.op) for item in asked)
    if asked[0].intent != "request" and no:
        return (Act("deny", slot),)
    if dialogue.domain.slots[slot].kind == "flag" and (yes or no):
        return (Act("inform", slot, "yes" if yes else "no"),)
    if yes:
        return (Act("options", slot),) if alone else ()
    # "No" to an open question means no preference, but does not undo one given earlier.
    if no and slot in dialogue.accepted:
        return (Act("negate"),) if alone else ()
    return (Act("inform", slot, DONTCARE),)


def _add(dialogue: "PeopleDialogue", evidence: Evidence, acts: list[Act], weight: float) -> None:
    items: dict[str, list[Act]] = {}
    method = None
    for act in acts:
        intent, slot = act.intent, act.slot
        if slot is None:
            method = _METHODS.get(intent, method)
            if intent in DISCOURSE_ACTS:
                _count(evidence.discourse, intent, weight)
        elif slot not in dialogue.domain.slots:
            continue
        elif intent == "inform" and dialogue.wishes.searchable(slot):
            items.setdefault(slot, []).append(act)
        elif intent == "deny" and dialogue.wishes.searchable(slot):
            shares = evidence.against.setdefault(slot, {})
            for wish in _denied(dialogue, slot, act):
                shares[wish] = min(1.0, shares.get(wish, 0.0) + weight)
        elif intent in ("request", "confirm", "inform"):
            method = method or "byname"
            if slot != NAME or intent == "request":
                _count(evidence.requested, slot, weight)
    for slot, given in items.items():
        # A wish that found nothing, or that is in question, is replaced and not narrowed.
        afresh = method == "restart" or dialogue.just_found_nothing or slot == dialogue.asked_slot
        before = None if afresh else dialogue.accepted.get(slot)
        wanted = dialogue.wishes.read(slot, given, before)
        if wanted is not None:
            support = evidence.support.setdefault(slot, {})
            support[wanted] = support.get(wanted, 0.0) + weight
            method = "byconstraints" if method in (None, "byname") else method
    if method is not None:
        _count(evidence.method, method, weight)


def _denied(dialogue: "PeopleDialogue", slot: str, act: Act) -> list[Wish]:
    """Return the wish that an act denies; with no value, those that were put to the user."""
    if act.value is None:
        put = 2 if dialogue.last_acts[0].intent == "select" else 1
        return [wish for wish, _ in dialogue.belief.wishes.get(slot, ())[:put]]
    wish = dialogue.wishes.read(slot, (act,))
    return [] if wish is None else [wish]


def _count(totals: dict[str, float], key: str, weight: float) -> None:
    totals[key] = totals.get(key, 0.0) + weight
