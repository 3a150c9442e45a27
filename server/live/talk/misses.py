"""Spots the typed turns that an operator could teach the agent."""

from askless.agent.dialogue.acts import Act, Heard
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.domain.wish import DONTCARE


def was_missed(heard: Heard, domain: Domain) -> bool:
    """Say whether the likeliest reading is empty, or wishes for what the catalogue lacks."""
    acts = heard[0].acts if heard else ()
    return all(act.intent == "null" for act in acts) or any(_is_unlisted(a, domain) for a in acts)


def _is_unlisted(act: Act, domain: Domain) -> bool:
    if act.intent != "inform" or act.value in (None, DONTCARE):
        return False
    if act.slot is None:
        return True
    if isinstance(domain, MultiDomain):
        part = domain.parts.get(act.domain or "")
        return part is not None and _is_unlisted(act, part.domain)
    worded = act.slot in domain.searchable and domain.slots[act.slot].kind == "category"
    return worded and not wish_reader(domain).knows(act.slot, act.value or "")
