"""Reads a stretch of a turn as being about one catalogue."""

import re
from typing import Final, NamedTuple

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.multi.people_topic import OFFER, PeopleTopic
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.multi.rules.booking_moves import (
    is_about_a_booking,
    read_booking_moves,
    read_go_ahead,
)
from askless.agent.language.multi.rules.changes import read_bare_change, read_changes
from askless.agent.language.multi.rules.details import DAY, read_details
from askless.agent.language.multi.rules.links import END, START, Links
from askless.agent.language.multi.rules.remainder import Remainder
from askless.agent.language.multi.rules.rooms import read_rooms
from askless.agent.language.multi.rules.times import read_sooner_or_later, read_times
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.reading import Reading
from askless.agent.language.understanding import Understanding

_ABOUT_THE_ITEM: Final = re.compile(
    r"\b(?:(?:is|are|does|do|will) (?:it|they)(?! (?:be )?(?:possible|available|free|have (?:a )?"
    r"(?:room|table|space|avail)))|(?<!table )(?<!tables )open|closed?(?! to| by))\b[^.!?,]*"
)
_NO_CHANGE: Final = re.compile(
    r"\b(?:how much|what (?:would|does|is the (?:price|cost))|no need|(?:dont|not) (?:need|want))"
    r"\b(?:(?! but | just | only )[^.!?,])*"
)
_NOTHING: Final = re.compile("(?!)")
_GLANCE: Final = 160
"""How much of a turn every catalogue looks at, to see whether it is meant."""
_SURELY_SPELT: Final = 0.97
_IDLE: Final = frozenset({"null", "ack", "silence", "hello", "book", "thankyou", "help", "repeat"})


class Known(NamedTuple):
    """The words of a text that mean something to a catalogue, and those that are plainly its."""

    somehow: set[str]
    surely: set[str]


class PartReader:
    def __init__(self, domain: MultiDomain, part: Part, understanding: Understanding) -> None:
        self.part, self._understanding = part, understanding
        self._blank = PeopleDialogue(part.domain)
        # "In Cambridge" narrows nothing when that is where everything is.
        towns = re.findall(r"\bin ([A-Z]\w+)", domain.description)
        town = f"(?:{'|'.join(towns).casefold() or '(?!)'})\\b"
        self._in_town = re.compile(rf"\bin {town}")
        self._town = re.compile(rf"\b(?:in|to|of|around|visit\w*) {town}")
        if any(_is_value(understanding, town) for town in towns):
            self._town = _NOTHING

    def read(self, text: str, dialogue: MultiDialogue) -> list[Guess]:
        """Return guesses with no domain. Bookings, times and links are taken out first."""
        topic = self._topic(dialogue)
        awaited = topic.awaiting if topic is not None and topic is dialogue.topic else None
        left = self.take_out(text, dialogue)
        reading = self.reading(left.text, dialogue)
        guesses = [guess for guess in reading.guesses if not self._is_stray_time(guess.acts[0])]
        ride = [act for act in left.acts if act.slot in (START, END) and act.slot == awaited]
        if ride and left.text.strip() and len(left.acts) == 1:
            # Any words can name a place, so they do unless they mean something else.
            means = [g for g in guesses if g.acts[0].intent not in ("null", "ack", "inform")]
            left.acts, guesses = ([], means) if means else (left.acts, [])
        acts = list(left.acts)
        if awaited == OFFER and Act("nobook") not in acts:
            acts = [*_answer_to_offer(reading, bool(acts)), *acts]
        named = any(guess.acts[0].slot == NAME for guess in guesses)
        if topic and not (awaited or named) and is_about_a_booking(text) and left.acts:
            # "My booking" is the latest one, though the talk may have moved on to another item.
            for row in list(topic.booking.made)[-1:] if topic.row not in topic.booking.made else ():
                acts.insert(0, Act("inform", NAME, self.part.domain.cell(row, NAME)))
        if acts or awaited not in (None, OFFER):
            kept = ("help", "repeat", "negate") if not acts else ()
            guesses = [g for g in guesses if g.acts[0].intent in kept or not _is_idle(g.acts[0])]
        return [Guess((act,), SURE) for act in acts] + guesses

    def take_out(self, text: str, dialogue: MultiDialogue) -> Remainder:
        part, topic, left = self.part, self._topic(dialogue), Remainder(text)
        focused = topic is not None and topic is dialogue.topic
        awaited = topic.awaiting if topic and focused else None
        booked = topic is not None and topic.row in topic.booking.made
        links = Links(dialogue, part)
        links.read_same(left, self._understanding.lexicon)
        if part.bookable:
            read_booking_moves(left, booked=booked, awaiting=awaited is not None)
            if topic and focused and topic.talk.just_offered and not booked:
                read_go_ahead(left)
        # "Is it open on Sunday?" gives no day, and "how much is an extra night?" orders none.
        with (
            left.ignoring(_NOTHING if part.times else _ABOUT_THE_ITEM),
            left.ignoring(_NO_CHANGE if booked or awaited == OFFER else _NOTHING),
        ):
            if part.bookable:
                read_rooms(left, part, ordering=bool(booked or awaited) or Act("book") in left.acts)
            if topic is not None:
                read_changes(left, topic.booking.details)
            if topic is not None and (awaited in (OFFER, DAY) if awaited else booked):
                read_bare_change(left, topic.booking.details, topic.stated)
            asked = [awaited or (topic.talk.asked_slot if topic and focused else None)]
            read_times(left, part, asked)
            read_details(left, part, awaited)
        if topic is not None and topic.row is not None:
            read_sooner_or_later(left, part, topic.row)
        if END in part.details:
            links.read_ride(left, awaited)
        return left

    def reading(self, text: str, dialogue: MultiDialogue) -> Reading:
        topic = self._topic(dialogue)
        talk = topic.talk if topic else self._blank
        return self._understanding.read(self._town.sub("", text), talk)

    def known_words(self, text: str, dialogue: MultiDialogue) -> Known:
        reading, known = (
            self.reading(self._in_town.sub("", text[:_GLANCE]), dialogue),
            Known(set(), set()),
        )
        if reading.by_heart:
            return Known(set(text.split()), set(text.split()))
        searchable = {*reading.domain.searchable} - {"day"}
        for mark in reading.marks:
            entry, words = mark.entry, mark.text.split()
            if mark.names or entry.names_something():
                known.somehow.update(words)
            if mark.chance >= _SURELY_SPELT and (
                any(not sense.weak and sense.slot in searchable for sense in entry.senses)
                or (mark.names and not mark.cue and _is_whole(mark.text, mark.names[0]))
                or (entry.slots and not (entry.filler or mark.cue) and NAME not in entry.slots)
                or entry.taught
            ):
                known.surely.update(words)
        return known

    def _topic(self, dialogue: MultiDialogue) -> PeopleTopic | None:
        topic = dialogue.topics.get(self.part.name)
        return topic if isinstance(topic, PeopleTopic) else None

    def _is_stray_time(self, act: Act) -> bool:
        """Say whether a number that `read_times` passed over was taken for a time after all."""
        return act.slot in self.part.times and act.intent == "inform" and act.value != DONTCARE


def _is_value(understanding: Understanding, word: str) -> bool:
    entry = understanding.lexicon.find(word)
    return entry is not None and any(
        not sense.weak and sense.chance > 0.9 for sense in entry.senses
    )


def _is_whole(said: str, name: str) -> bool:
    return " " in said or len(name.casefold().removeprefix("the ").split()) == 1


def _is_idle(act: Act) -> bool:
    """Say whether an act is only what is left over once the details are gone."""
    bare = act.slot is None and act.intent in ("inform", "request", "affirm", "negate")
    return bare or act.intent in _IDLE


def _answer_to_offer(reading: Reading, has_details: bool) -> list[Act]:
    """Read yes or no to "shall I book it?". A no that goes on to search is about the item."""
    firsts = [guess.acts[0] for guess in reading.guesses if not _is_idle(guess.acts[0])]
    searches = any(act.intent not in ("request", "confirm", "bye") for act in firsts)
    if reading.answer == "negate" and not (searches or has_details):
        return [Act("nobook")]
    # "OK, what is the address?" and "great, thanks" are not orders.
    firm = reading.answer == "affirm" or not (firsts or "thanks" in reading.cues)
    named = all(act.slot == NAME and act.op == "=" for act in firsts)
    if reading.answer in ("affirm", "ack") and firm and (named or not searches):
        return [Act("book")]
    return []
