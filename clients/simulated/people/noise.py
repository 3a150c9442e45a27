"""Mishears a simulated person, with confidences that are calibrated by construction."""

from random import Random
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.state import plain
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE

_CLEAR: Final = 0.98
_OPPOSITES: Final = {"affirm": "negate", "negate": "affirm"}
_NOTHING: Final = (Act("null"),)


def mishear(domain: Domain, acts: Acts, unclear: float, rng: Random) -> Heard:
    """Return up to two readings, each of which is the truth as often as its confidence says.

    A share `unclear` of turns has one act in doubt. A goodbye is always heard.
    """
    if acts[-1].intent in ("bye", "null"):
        return (Hypothesis(acts, 1.0),)
    at, truth = rng.randrange(len(acts)), rng.random()
    if rng.random() >= unclear:
        return (Hypothesis(acts if truth < _CLEAR else _garble(domain, acts, at, rng), _CLEAR),)
    first = rng.uniform(0.45, 0.95)
    second = (1 - first) * rng.uniform(0.3, 0.8)
    return (
        Hypothesis(acts if truth < first else _garble(domain, acts, at, rng), first),
        Hypothesis(acts if 0 <= truth - first < second else _garble(domain, acts, at, rng), second),
    )


def _garble(domain: Domain, acts: Acts, at: int, rng: Random) -> Acts:
    """Return the acts with one of them changed or lost."""
    wrong = _mistake(domain, acts[at], rng)
    kept = () if wrong is None or wrong == acts[at] else (wrong,)
    return (*acts[:at], *kept, *acts[at + 1 :]) or _NOTHING


def _mistake(domain: Domain, act: Act, rng: Random) -> Act | None:
    if act.intent in _OPPOSITES:
        return Act(_OPPOSITES[act.intent]) if rng.random() < 0.3 else None
    if act.intent == "request":
        return Act("request", rng.choice(domain.requestable))
    if act.intent != "inform" or act.slot in (None, NAME) or rng.random() < 0.2:
        return None
    slot = domain.slots[act.slot or ""]
    if slot.kind != "number":
        return Act("inform", slot.name, rng.choice(slot.values), act.op)
    if act.value is None or act.value == DONTCARE:
        return None
    return Act("inform", slot.name, plain(float(act.value) * rng.choice((0.1, 10))), act.op)
