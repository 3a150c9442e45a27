"""Reads what points to another catalogue: "in the same area", "from the hotel to the museum"."""

import re
from collections.abc import Collection
from typing import Final

from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.multi.topic import Topic
from askless.agent.domain.multi import Part
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.multi.rules.details import DAY, PEOPLE, TIME
from askless.agent.language.multi.rules.remainder import Remainder
from askless.agent.language.vocabulary.lexicon import Lexicon

START: Final = "departure"
END: Final = "destination"

_OTHER: Final = r"(?:the|my|our|that) (?P<other>\w+)(?: (?:booking|reservation))?"
_WHAT: Final = (
    r"part of (?:the )?(?:town|city)|side of town|(?:number|group|amount) of \w+|price ?range"
    r"|party size|\w+"
)
_SAME: Final = re.compile(
    r"\b(?:(?:(?:in|on|for|at|with) )?(?:the |that )?same|(?:in|on|for) that) "
    rf"(?P<what>{_WHAT})(?: (?:and|&) (?:the )?(?:same )?(?P<too>price ?range|area|price|day))?"
    rf"(?: as (?:{_OTHER}|before|that))?\b"
)
_NEAR: Final = re.compile(
    r"\b(?:(?:near|near to|close to|close by to|close by|next to|around|not far from"
    rf"|(?:within )?walking distance (?:of|from|to)) "
    rf"(?:{_OTHER}|it|there|that|where \w+ \w+(?: staying)?)"
    r"|nearby|near by|close by|(?:within |in )?walking distance)\b"
)
_DETAILS: Final = {
    **dict.fromkeys(("day", "date", "night", "evening"), (DAY, "day")),
    **dict.fromkeys(("people", "group", "party", "number", "size", "guests", "amount"), (PEOPLE,)),
    "time": (TIME,),
}
_PLACE: Final = (
    r"(?!(?:to|be|get|go|book|arrive|leave|take|pick|make|know|have|travel|commute|me|us)\b)"
    r"([a-z][\w&' -]*?)(?= {2,}| ?[.,!?]| *$| (?:to|from|by|at|after|before|on|for|please|so"
    r"|and (?:i|go\w*|arriv\w+|get|take|head\w*|the \w+ is|my|drop)|in time|going|leaving|arriving"
    r"|that|which|when|no later|sometime|some time)\b)"
)
_FROM: Final = re.compile(
    rf"\b(?:from|(?:leav|depart)\w*(?: from)?|pick\w* (?:\w+ )?up at) {_PLACE}"
)
_TO: Final = re.compile(rf"\b(?:to|arriv\w+ at|destination is|off at|reach) {_PLACE}")
_BETWEEN: Final = re.compile(
    r"\bbetween (?:the (\w+) and (?:the )?(\w+)|the (?:two|2)|them|those|these|both)(?: \w+)?"
)
_LONGEST_PLACE: Final = 60


class Links:
    """What a catalogue can take from the others that the dialogue has been about."""

    def __init__(self, dialogue: MultiDialogue, part: Part) -> None:
        self._dialogue, self._part = dialogue, part
        self._others = [t for t in reversed(dialogue.topics.values()) if t.part is not part]

    def read_same(self, left: Remainder, lexicon: Lexicon) -> None:
        """With an item of its own under discussion, "the same area" is left to mean that one's."""
        own = self._dialogue.topics.get(self._part.name)
        settled = own is self._dialogue.topic and own.row is not None
        for found in _SAME.finditer(left.text):
            for what in filter(None, found.group("what", "too")):
                details = _DETAILS.get(what.split()[0], ())
                slots = [*details, lexicon.slot_called(what) or ""]
                slot = next((slot for slot in slots if slot in self._part.slots), None)
                if slot and (details or found["other"] or not settled):
                    self._copy(left, found, slot, details)
        for found in _NEAR.finditer(left.text) if lexicon.place else ():
            if not found["other"] or self._called(found["other"]):
                self._copy(left, found, lexicon.place or "", ())

    def read_ride(self, left: Remainder, awaited: str | None) -> None:
        """Read the two ends of a ride, which can be any places."""
        visited = [name for topic in reversed(self._others) if (name := _item_of(topic))]
        for found in left.take(_BETWEEN):
            ends = [self._place(word) for word in found.groups() if word] or visited[-2:]
            for slot, place in zip((START, END), ends, strict=False):
                left.give(slot, place)
        for slot, pattern in ((START, _FROM), (END, _TO)):
            for found in left.take(pattern):
                left.give(slot, self._place(found[1]))
        answer = re.sub(r"^(its|it is|at) | please$", "", left.text.strip(" .!"))
        if awaited in (START, END) and awaited and not left.acts and 0 < len(answer.split()) < 7:
            left.give(awaited, self._place(answer))

    def _place(self, words: str) -> str:
        """Return the item that "the hotel" or "there" stands for, or else the words themselves."""
        anywhere = words in ("there", "it", "here")
        meant = self._others if anywhere else self._called(re.sub("^(the|my|our) ", "", words))
        return next(filter(None, map(_item_of, meant)), words[:_LONGEST_PLACE])

    def _called(self, word: str | None) -> list[Topic]:
        """Return the topics that a word names, as their noun or as the kind of their item."""
        part = self._dialogue.domain.part_named(word or "")
        return [
            t for t in self._others if t.part is part or (word and _value_in(t, "type") == word)
        ]

    def _copy(
        self, left: Remainder, found: re.Match[str], slot: str, alike: Collection[str]
    ) -> None:
        for topic in (*self._called(found["other"]), *self._others):
            if value := next(filter(None, (_value_in(topic, s) for s in (slot, *alike))), None):
                left.blank(found)
                left.give(slot, value)
                return


def _item_of(topic: Topic) -> str | None:
    if topic.row is None or topic.part.anonymous:
        return None
    return topic.part.domain.cell(topic.row, NAME)


def _value_in(topic: Topic, name: str) -> str | None:
    """Return a slot's value in a topic: a detail given, the item's own, or else the one wished."""
    slot, domain = topic.part.slot_named(name) or "", topic.part.domain
    if slot in topic.booking.details:
        return topic.booking.details[slot]
    if topic.row is not None and slot in domain.slots:
        return domain.cell(topic.row, slot)
    wish = topic.accepted.get(slot)
    return wish if isinstance(wish, str) and wish != DONTCARE else None
