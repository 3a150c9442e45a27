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
        if asks and reading.word_before(mark) != "in" and not reading.about_item(at):
            for each in reading.marks:
                each.used = True
            reading.guess("help", None, STAFF)
            return
