"""How the benchmark fills its three kinds of inform."""

from collections.abc import Collection
from random import Random
from typing import Final

from askless.agent.dialogue.acts import NO_NAME, Act, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE

_MOST_ITEMS: Final = 5
_UNKNOWN: Final = ("not available", "")


def offer_first(dialogue: Dialogue, rng: Random) -> Acts:
    """Offer the first match, or a random row when nothing constrains the search."""
    matches = dialogue.matches()
    if not matches.count:
        return no_match(dialogue)
    row = matches.first if _constrained(dialogue) else rng.randrange(matches.count)
    return _offer(dialogue, row, rng)


def offer_again_or_first(dialogue: Dialogue, rng: Random) -> Acts:
    """Stay with the last offer for as long as it matches."""
    if dialogue.last_offer is not None:
        matches = dialogue.matches()
        for row in dialogue.domain.named(dialogue.last_offer):
            if row in matches:
                return _offer(dialogue, row, rng)
    return offer_first(dialogue, rng)


def offer_another(dialogue: Dialogue, rng: Random) -> Acts:
    """Offer a match that is new since the last no-match, or say that all have been offered."""
    domain, matches = dialogue.domain, dialogue.matches()
    if not matches.count:
        return no_match(dialogue)
    rows = matches if _constrained(dialogue) else rng.sample(range(domain.size), domain.size)
    for row in rows:
        if domain.cell(row, NAME) not in dialogue.offers_since_no_match:
            return _offer(dialogue, row, rng)
    slots = _at_most_five(dialogue.accepted, rng)
    return (
        Act("inform", NAME, NO_NAME, "=", domain.name),
        *[Act("inform", NAME, domain.cell(row, NAME), "!=", domain.name) for row in matches],
        *[Act("inform", slot, str(dialogue.accepted[slot]), "=", domain.name) for slot in slots],
    )


def no_match(dialogue: Dialogue) -> Acts:
    name = dialogue.domain.name
    wanted = [entry for entry in dialogue.accepted.items() if entry[1] != DONTCARE]
    return (
        Act("inform", NAME, NO_NAME, "=", name),
        *[Act("inform", slot, str(wish), "=", name) for slot, wish in wanted],
    )


def answer(dialogue: Dialogue, row: int, rng: Random) -> Acts:
    """Give the row's requested slots, or a random one if none is requested."""
    domain = dialogue.domain
    asked = [slot for slot, chance in dialogue.belief.requested.items() if chance > 0.5]
    if not asked:
        asked = [rng.choice([slot for slot in domain.requestable if slot != NAME])]
    slots = [NAME, *[slot for slot in _at_most_five(asked, rng) if slot != NAME]]
    return tuple([Act("inform", slot, domain.cell(row, slot), "=", domain.name) for slot in slots])


def _offer(dialogue: Dialogue, row: int, rng: Random) -> Acts:
    domain = dialogue.domain
    acts = []
    for slot in (NAME, *_at_most_five(dialogue.accepted, rng)):
        if (cell := domain.cell(row, slot)) not in _UNKNOWN:
            acts.append(Act("inform", slot, cell, "=", domain.name))
    return tuple(acts)


def _at_most_five(slots: Collection[str], rng: Random) -> Collection[str]:
    return slots if len(slots) <= _MOST_ITEMS else rng.sample(list(slots), _MOST_ITEMS)


def _constrained(dialogue: Dialogue) -> bool:
    return any(wish != DONTCARE for wish in dialogue.accepted.values())
