"""Keeps talk of other things out of the belief."""

import re
from itertools import pairwise
from typing import Final

from askless.agent.domain.wish import DONTCARE
from askless.agent.language.reading.reading import Reading

_DOUBTED: Final = 0.65
_ADVICE: Final = re.compile(r"(is|are|would|will) (?!there|any)")
"""How "is 8 GB enough?" opens, which makes no wish, unlike "is there one big enough for 6?"."""
_ASKS_ELSE: Final = ("who", "why", "when", "how")
_CHATTY: Final = ("what", "my", "did", "is", "will", "he", "she")
_ON_TOPIC: Final = frozenset(
    {"noun", "any", "want", "seek", "options", "correction", "about_item", "not"}
)


def doubt_if_off_topic(reading: Reading) -> None:
    """Drop or doubt a value that turns up amid talk of other things: "who won at West Ham?"."""
    if "enough" in reading.words and _ADVICE.match(" ".join(reading.words[:2])):
        reading.guesses = [guess for guess in reading.guesses if guess.acts[0].intent != "inform"]
    sentences = {mark.sentence for mark in reading.marks if mark.used}
    marks = [mark for mark in reading.marks if mark.sentence in sentences]
    labelled = any(mark.used and mark.entry.slots for mark in marks) and any(
        mark.used and mark.entry.senses for mark in marks
    )
    strange = sum(mark.unknown() and not mark.used for mark in marks)
    if (
        not strange
        or labelled
        or any(mark.used and mark.entry.units for mark in marks)
        or "please" in reading.words
        or reading.named
        or reading.cues & _ON_TOPIC
    ):
        return
    surplus = strange - sum(mark.used for mark in marks)
    compound = any(
        mark.used
        and mark.entry.senses
        and after.unknown()
        and not after.used
        and mark.end == after.start
        and mark.clause == after.clause
        for mark, after in pairwise(marks)
    )
    opening = reading.words[0]
    chatty = opening in _ASKS_ELSE or (opening in _CHATTY and surplus >= 0)
    if chatty or surplus > 1 - compound:
        answers = any(guess.acts[0].slot in reading.asked for guess in reading.guesses)
        chance = _DOUBTED if answers and not compound and not chatty else 0.0
    else:
        chance = _DOUBTED if compound or surplus > 0 else 1.0
    for guess in reading.guesses:
        about_item = guess.acts[0].intent in ("request", "confirm") and reading.has_item
        harmless = guess.acts[0].value == DONTCARE or guess.acts[0].intent == "options"
        if chance < guess.chance and not about_item and not harmless:
            guess.chance, guess.rival = chance, None
    reading.guesses = [guess for guess in reading.guesses if guess.chance]
