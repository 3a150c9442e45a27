"""Retells a dialogue about several catalogues as turns of dialogues about one."""

from collections.abc import Iterator
from typing import Final

from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.clock import time_amount
from askless.agent.domain.multi import COUNT, REFERENCE, squash
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE

_NO_DOMAIN: Final = (None, "general")
_GIVING: Final = frozenset({"inform", "recommend", "book"})
_DETAILS: Final = frozenset({"bookday", "booktime", "bookstay", "bookpeople"})
_WANTS_BOOKING: Final = Act("request", REFERENCE)
_TOO_LATE: Final = Act("request", "another booking")


def has_errands(episode: Episode) -> bool:
    """Only such a dialogue has turns of several picks, or acts that are about no catalogue."""
    return any(
        len(turn.picks) > 1 or any(act.domain == "general" for act in turn.acts)
        for turn in episode.turns
    )


def errand_turns(episode: Episode) -> Iterator[tuple[str | None, Heard, Acts]]:
    """Yield each turn's last domain, and what was heard and answered about it."""
    domain: str | None = None
    errands: dict[str | None, _Errand] = {}
    for turn in episode.turns:
        spoken = (*(act for each in turn.heard[:1] for act in each.acts), *turn.acts)
        domain = next((a.domain for a in reversed(spoken) if a.domain not in _NO_DOMAIN), domain)
        errand = errands.setdefault(domain, _Errand(domain))
        yield domain, errand.heard(turn.heard), errand.answered(turn.acts)


class _Errand:
    """Wanting a booking is asking for its reference, and an answer opens with the item's name."""

    def __init__(self, domain: str | None) -> None:
        self._domain = domain
        self._item = domain
        self._wishes: dict[str | None, Act] = {}
        self._booked_unnamed = False

    def heard(self, heard: Heard) -> Heard:
        plain = [Hypothesis(_heard(each.acts, self._domain), each.confidence) for each in heard]
        stated = {a.slot: a for h in plain[:1] for a in h.acts if a.intent == "inform" and a.slot}
        news = any(a != self._wishes.get(s) and a.value != DONTCARE for s, a in stated.items())
        self._wishes.update(stated.items())
        if news and self._booked_unnamed:
            # The booking was made before this wish was known, and nothing can put that right.
            plain[0] = Hypothesis((*plain[0].acts, _TOO_LATE), plain[0].confidence)
        return tuple(plain)

    def answered(self, said: Acts) -> Acts:
        acts = [
            Act(act.intent, act.slot and squash(act.slot), act.value, act.op)
            for act in said
            if act.domain in (self._domain, *_NO_DOMAIN) and act.slot != COUNT
        ]
        if any(act.intent == "nooffer" for act in acts):
            return (Act("inform", NAME, NO_NAME),)
        self._booked_unnamed |= [a.slot for a in acts if a.intent == "book"] == [REFERENCE]
        given = {a.slot: Act("inform", a.slot, a.value) for a in acts if a.intent in _GIVING}
        if not given:
            return tuple(acts)
        if (acts[0].intent, acts[0].slot) == ("inform", NAME):
            self._item = acts[0].value
            return tuple(given[REFERENCE] if act.slot == REFERENCE else act for act in acts)
        self._item = given.pop(NAME).value if NAME in given else self._item
        # Such an answer does not repeat the wishes, but is only ever of an item that meets them.
        echoed = (act for slot, act in self._wishes.items() if slot not in (NAME, *given))
        rest = (act for act in acts if act.intent not in _GIVING and act.slot not in _DETAILS)
        return (Act("inform", NAME, self._item), *echoed, *given.values(), *rest)


def _heard(acts: Acts, domain: str | None) -> Acts:
    kept = []
    for act in acts:
        slot = act.slot and squash(act.slot)
        if act.intent == "book" or slot in _DETAILS:
            kept.append(_WANTS_BOOKING)
        elif act.domain in (domain, *_NO_DOMAIN) and slot not in (COUNT, "notbook"):
            bound = ":" in (act.value or "") and time_amount(act.value or "") is not None
            value = None if act.intent == "request" else act.value
            kept.append(Act(act.intent, slot, value, ">=" if bound else act.op))
    return tuple(dict.fromkeys(kept)) or (Act("inform"),)
