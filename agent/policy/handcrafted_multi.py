"""The handcrafted policy for several catalogues."""

from typing import Final

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.multi.people_topic import PeopleTopic
from askless.agent.dialogue.multi.woz_topic import WozTopic
from askless.agent.domain.multi import REFERENCE
from askless.agent.domain.slot import NAME
from askless.agent.policy.handcrafted_people import best_for_people

_DONE: Final = ("done", None)
_OFFER_TO_BOOK: Final = ("offerbook", None)


def choose_in_several(dialogue: MultiDialogue) -> Choice:
    topic = dialogue.topic
    if isinstance(topic, PeopleTopic):
        steps = topic.allowed()
        if len(steps) == 1 or _OFFER_TO_BOOK in steps:
            step = steps[-1]
        else:
            step = best_for_people(topic.talk, steps)
    elif not (dialogue.topics and isinstance(topic, WozTopic)) or topic.unclear:
        [step] = dialogue.allowed()
    else:
        step = _for_multiwoz(topic)
    return Choice(topic.actions.get(*step))


def _for_multiwoz(topic: WozTopic) -> Candidate:
    """Answer what is asked, book when all is known, and otherwise move the search on."""
    draft, row, booking = topic.draft, topic.row, topic.booking
    if topic.leaving:
        return "bye", None
    if row is None:
        return _DONE if draft else ("nooffer" if topic.may_refuse() else "reqmore", None)
    for slot in topic.questions:
        step = ("tell", slot) if slot != REFERENCE else ("inform_byname", None)
        if step not in draft and (slot != REFERENCE or row in booking.made):
            return step
    if booking.wanted:
        if booking.ready(row) and ("book", None) not in draft:
            return "book", None
        wanting = booking.missing()
    elif topic.questions:
        return _DONE if draft else ("reqmore", None)
    else:
        wanting = _needed(topic)
    for slot in wanting:
        if ("request", slot) not in draft:
            return "request", slot
    if draft:
        return _DONE
    return ("reqmore", None) if topic.part.anonymous or NAME in topic.told else ("inform", None)


def _needed(topic: WozTopic) -> list[str]:
    """Return what has to be known before anything is offered: for a journey, all but one time."""
    part, accepted = topic.part, topic.accepted
    if not part.times:
        return [] if accepted else list(part.domain.searchable[:1])
    if not part.bookable:
        return topic.booking.missing()
    timed = not accepted.keys().isdisjoint(part.times)
    return [s for s in part.domain.searchable if not (s in accepted or (timed and s in part.times))]
