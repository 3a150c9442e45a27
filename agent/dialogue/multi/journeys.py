"""What people expect of a timetable: the train nearest to their time, and to be told its times."""

from typing import Final

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.acts import NO_NAME, Act, Acts
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.multi import Part
from askless.agent.domain.wish import Filter

_ESSENTIAL: Final = ("destination", "departure", "day")
_OFFER: Final = ("inform", None)
_MOST_ASKED: Final = 2


def order_by_time(talk: PeopleDialogue, part: Part) -> None:
    """Offer the first after a time, or the last before one, unless another order was asked for."""
    if talk.order is not None and talk.order.slot not in part.times:
        return
    for slot in part.times:
        if isinstance(wish := talk.accepted.get(slot), Filter) and "prefer" not in talk.said:
            before = talk.order
            talk.order = Act("prefer", slot, "lowest" if wish.at_least else "highest")
            if before != talk.order and not talk.just_named:
                talk.row = None
            return


def for_journey(replies: list[Candidate], talk: PeopleDialogue, part: Part) -> list[Candidate]:
    """Ask first for what no offer from a timetable is of use without, and for only one time."""
    if not part.times or _OFFER not in replies or talk.hurried or talk.matches().count < 2:
        return replies
    timed = talk.order is not None or not talk.accepted.keys().isdisjoint(part.times)
    for slot in (*_ESSENTIAL, *([] if timed else list(part.times)[:1])):
        asked = talk.times_asked.get(("request", slot), 0)
        if slot in talk.domain.searchable and slot not in talk.accepted and asked < _MOST_ASKED:
            return [("request", slot)]
    return [(kind, slot) for kind, slot in replies if kind != "request" or slot not in part.times]


def with_times(acts: Acts, kind: str, talk: PeopleDialogue, part: Part) -> Acts:
    """Add to an offer the times that it leaves out."""
    if not part.times or kind not in ("inform", "inform_alternatives") or acts[0].value == NO_NAME:
        return acts
    row, stated = talk.proposal(another=kind != "inform"), {act.slot for act in acts}
    untold = [slot for slot in part.times if slot in talk.domain.slots and slot not in stated]
    cells = {} if row is None else {slot: talk.domain.cell(row, slot) for slot in untold}
    return (*acts, *(Act("inform", slot, c, domain=part.name) for slot, c in cells.items() if c))
