"""A study's task, read from its acts: for the server that sets it and for whoever follows it."""

from typing import NamedTuple

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.domain.wish import Constraints


class Errand(NamedTuple):
    """Find an item of `domain`, ask the `questions` about it, and book it if there are details."""

    domain: Domain
    wishes: Constraints
    questions: list[str]
    booking: dict[str, str] | None


def errands_of(task: Acts, domain: Domain) -> list[Errand]:
    """Return one for each catalogue. What an edited catalogue has lost is left out."""
    if not isinstance(domain, MultiDomain):
        return [_errand(task, domain)]
    return [
        _errand(tuple(act for act in task if act.domain == name), domain.parts[name].domain)
        for name in dict.fromkeys(act.domain or "" for act in task)
        if name in domain.parts
    ]


def _errand(acts: Acts, domain: Domain) -> Errand:
    reader, wishes = wish_reader(domain), []
    for slot in domain.searchable:
        items = [act for act in acts if act.intent == "inform" and act.slot == slot]
        if items and (wish := reader.read(slot, items)) is not None:
            wishes.append((slot, wish))
    asked = [act.slot or "" for act in acts if act.intent == "request"]
    booked = [act for act in acts if act.intent == "book"]
    details = {act.slot: act.value or "" for act in booked if act.slot} if booked else None
    return Errand(domain, tuple(wishes), [slot for slot in asked if slot in domain.slots], details)
