"""Reads asking for what only a shop's staff can do: "where is my order?", "I want a refund"."""

from typing import Final

from askless.agent.dialogue.acts import STAFF
from askless.agent.language.english.knowledge import ENGLISH, listed
from askless.agent.language.reading.reading import Reading

_SERVICE: Final = frozenset(listed(ENGLISH.service))


def read_service(reading: Reading) -> None:
    if reading.guesses or not reading.cues.isdisjoint(("book", "take", "help")):
        return
    for at, mark in enumerate(reading.marks):
        asks = mark.unknown() and reading.words[mark.start] in _SERVICE
        if asks and not _is_in_passing(reading, at):
            for each in reading.marks:
                each.used = True
            reading.guess("help", None, STAFF)
            return


def _is_in_passing(reading: Reading, at: int) -> bool:
    """Say whether the turn is about something else: "in order to", "order by", or the item."""
    mark = reading.marks[at]
    if reading.word_before(mark) == "in" or reading.words[mark.start :][:2] == ["order", "by"]:
        return True
    # "The cost of delivery" and "my order number" name no column of the item's.
    columns = (
        slot
        for other in reading.marks
        if other.start != mark.end and other.end != mark.start
        for slot in other.entry.slots
    )
    return (
        reading.about_item(at)
        or any(other.cue == "about_item" for other in reading.along(at, 1))
        or any(slot != reading.lexicon.price for slot in columns)
    )
