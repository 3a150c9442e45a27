"""A plain reading of the acts of the MultiWOZ task, whose users take the acts and not the words."""

from itertools import groupby

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.domain.multi import COUNT, REFERENCE
from askless.agent.language.english.grammar import joined
from askless.agent.language.multi.booking_replies import QUESTIONS, titled


def say_plainly(acts: Acts) -> str:
    groups = groupby(acts, key=lambda act: (act.intent, act.slot, act.domain))
    return " ".join(_sentence([*group]) for _, group in groups)


def _sentence(acts: list[Act]) -> str:
    act, values = acts[0], joined([each.value or "" for each in acts], "or")
    if act.slot == REFERENCE:
        return f"{'Booked. ' * (act.intent == 'book')}Your reference is {values}."
    if act.slot == COUNT:
        return f"I found {values}."
    return {
        "inform": f"The {act.domain}'s {act.slot} is {values}.",
        "recommend": f"How about {titled(values)}?",
        "select": f"Would you prefer {values}?",
        "request": QUESTIONS.get(act.slot or "", f"Which {act.slot} would you like?"),
        "nooffer": f"Sorry, I have no such {act.domain}.",
        "offerbook": "Shall I book it?",
        "nobook": "Sorry, I can't book that.",
        "bye": "Goodbye!",
    }.get(act.intent, "Is there anything else?")
