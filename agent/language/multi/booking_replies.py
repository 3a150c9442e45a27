"""Words for offering, asking about, making and cancelling a booking."""

from collections.abc import Mapping, Sequence
from string import capwords
from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.multi.topic import Topic
from askless.agent.domain.multi import REFERENCE
from askless.agent.domain.slot import NAME
from askless.agent.language.multi.rules.details import DAY, PEOPLE, STAY, TIME
from askless.agent.language.multi.rules.links import END, START
from askless.agent.language.speech import ANYTHING_ELSE

QUESTIONS: Final = {
    DAY: "Which day is it for?",
    TIME: "At what time?",
    STAY: "For how many nights?",
    PEOPLE: "For how many people?",
    START: "Where from?",
    END: "Where to?",
    "leave at": "When would you like to leave, or to arrive?",
    "arrive by": "When do you need to arrive?",
}
ANSWERS: Final = {
    DAY: ["Today", "Tomorrow", "Friday", "Saturday"],
    TIME: ["12:30", "18:00", "19:00", "20:00"],
    STAY: ["1 night", "2 nights", "3 nights", "A week"],
    PEOPLE: ["Just me", "2 people", "3 people", "4 people"],
}


def titled(name: str) -> str:
    """Give capitals to a name that a database holds in lower case."""
    return capwords(name) if name.islower() and not name.startswith("the ") else name


def terms(details: Mapping[str, str]) -> str:
    """Return " for 2 people, for 3 nights from Friday", or whichever parts of it are known."""
    stay, day = details.get(STAY), details.get(DAY, "")
    day = " ".join(w if w in _LOWER_CASE else w.capitalize() for w in day.split())
    people = details.get(PEOPLE)
    if day and (stay or not people):
        day = f"{'from' if stay else 'for'} {day}"
    elif day and not day.endswith(("today", "tomorrow")) and not day.startswith("next"):
        day = f"on {day}"
    parts = (
        people and f"for {people} {'person' if people == '1' else 'people'}{',' * bool(stay)}",
        stay and f"{'' if people else 'for '}{stay} night{'s' * (stay != '1')}",
        day,
        *(f"{word} {titled(details[slot])}" for slot, word in _LINKS.items() if slot in details),
    )
    return "".join(f" {part}" for part in parts if part)


_LOWER_CASE: Final = frozenset({"today", "tomorrow", "the", "day", "after", "next"})
_LINKS: Final = {
    TIME: "at",
    START: "from",
    END: "to",
    "leave at": "leaving at",
    "arrive by": "arriving by",
}


def say_booking(acts: Sequence[Act], topic: Topic, *, named: bool, changed: bool) -> list[str]:
    """`named` is whether the item has just been spoken of, and `changed` whether it was booked."""
    part, details, made = topic.part, topic.booking.details, topic.booking.made
    item = "it" if topic.row is None else titled(part.domain.cell(topic.row, NAME))
    sentences = []
    for act in acts:
        if act.intent == "offerbook":
            sentences.append(f"Shall I book {'it' if named else item}{terms(details)}?")
        elif act.intent == "request":
            if part.bookable and not named and _opens(topic):
                sentences.append(f"Let's book {item}{terms(details)}.")
            sentences.append(QUESTIONS.get(act.slot or "", f"What is the {act.slot}?"))
        elif act.intent == "reqmore":
            sentences.append(ANYTHING_ELSE)
        elif act.slot != REFERENCE:
            continue
        elif act.intent == "book" and changed:
            sentences.append(f"I've changed it: {item} is now booked{terms(details)}.")
            sentences.append(f"Your reference is still {act.value}.")
        elif act.intent == "book":
            sentences.append(f"I've booked {item}{terms(details)}. Your reference is {act.value}.")
            for row in [row for row in made if row != topic.row][-1:]:
                other = titled(part.domain.cell(row, NAME))
                sentences.append(f"{other} is still booked too; to drop it, say “cancel {other}”.")
        elif act.intent == "nobook":
            sentences.append(f"I've cancelled booking {act.value} for {item}.")
        else:
            details = next((given for ref, given in made.values() if ref == act.value), details)
            sentences.append(f"{item} is booked{terms(details)}. Your reference is {act.value}.")
            sentences.append("You can change or cancel it in this chat.")
    return sentences


def _opens(topic: Topic) -> bool:
    """Say whether this is the first of a run of questions about the booking."""
    before = topic.past[-2] if len(topic.past) > 1 else []
    return not any(slot in topic.part.details for _, slot in before)
