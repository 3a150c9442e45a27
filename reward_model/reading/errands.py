"""Retells a dialogue about several catalogues as turns of dialogues about one."""

from collections.abc import Iterator
from typing import Final

from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.clock import time_amount
from askless.agent.domain.multi import COUNT, REFERENCE, squash
from askless.agent.domain.slot import NAME

_NO_DOMAIN: Final = (None, "general")
_GIVING: Final = frozenset({"inform", "recommend", "book"})
_DETAILS: Final = frozenset({"bookday", "booktime", "bookstay", "bookpeople"})
_WANTS_BOOKING: Final = Act("request", REFERENCE)


def has_errands(episode: Episode) -> bool:
    """Only such a dialogue has turns of several picks, or acts that are about no catalogue."""
    return any(
        len(turn.picks) > 1 or any(act.domain == "general" for act in turn.acts)
        for turn in episode.turns
    )


def errand_turns(episode: Episode) -> Iterator[tuple[str | None, Heard, Acts]]:
    """Yield each turn's last domain, and what was heard and answered about it.

    Wanting a booking is asking for its reference, and an answer opens with the item's name.
    """
    domain: str | None = None
    names: dict[str | None, str] = {}
    wishes: dict[str | None, dict[str | None, Act]] = {}
    for turn in episode.turns:
        spoken = (*(act for each in turn.heard[:1] for act in each.acts), *turn.acts)
        domain = next((a.domain for a in reversed(spoken) if a.domain not in _NO_DOMAIN), domain)
        heard = tuple(Hypothesis(_heard(h.acts, domain), h.confidence) for h in turn.heard)
        stated = wishes.setdefault(domain, {})
        stated.update((a.slot, a) for h in heard[:1] for a in h.acts if a.intent == "inform")
        acts = [
            Act(act.intent, act.slot and squash(act.slot), act.value, act.op)
            for act in turn.acts
            if act.domain in (domain, *_NO_DOMAIN) and act.slot != COUNT
        ]
        given = {a.slot: Act("inform", a.slot, a.value) for a in acts if a.intent in _GIVING}
        rest = tuple(a for a in acts if a.intent not in _GIVING and a.slot not in _DETAILS)
        if any(act.intent == "nooffer" for act in acts):
            yield domain, heard, (Act("inform", NAME, NO_NAME),)
        elif given and (acts[0].intent, acts[0].slot) != ("inform", NAME):
            # These rules do not repeat the wishes, but speak only of an item that meets them.
            if NAME in given:
                names[domain] = given.pop(NAME).value or ""
            item = Act("inform", NAME, names.get(domain, domain))
            echoed = (act for slot, act in stated.items() if slot not in (NAME, None, *given))
            yield domain, heard, (item, *echoed, *given.values(), *rest)
        else:
            names[domain] = acts[0].value or "" if given else names.get(domain, domain or "")
            yield (
                domain,
                heard,
                tuple(given.get(a.slot, a) if a.slot == REFERENCE else a for a in acts),
            )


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
