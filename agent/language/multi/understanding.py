"""Typed English to scored hypotheses, for several catalogues."""

from typing import Final

from msgspec.structs import replace

from askless.agent.dialogue.acts import Act, Heard
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.domain.slot import NAME
from askless.agent.language.multi.mentions import Mentions, Stretch
from askless.agent.language.multi.part_reader import Known, PartReader
from askless.agent.language.multi.rules.booking_moves import is_about_a_booking
from askless.agent.language.multi.rules.links import END, START
from askless.agent.language.multi.rules.remainder import lowered
from askless.agent.language.multi.rules.rooms import after_a_booking
from askless.agent.language.reading.guesses import SURE, Guess, hypotheses
from askless.agent.language.reading.marks import LONGEST_TEXT
from askless.agent.language.understanding import Understanding

_COURTESIES: Final = frozenset(
    {"null", "ack", "hello", "thankyou", "affirm", "negate", "silence", "bye", "help"}
)
_MOST_CATALOGUES: Final = 3
"""How many one turn can be about."""


class MultiUnderstanding:
    """`readers` understand each catalogue alone, by its name."""

    def __init__(self, domain: MultiDomain, readers: dict[str, Understanding]) -> None:
        self._mentions = Mentions(domain)
        self._readers = {
            name: PartReader(domain, part, readers[name]) for name, part in domain.parts.items()
        }

    def hear(self, text: str, dialogue: Dialogue) -> Heard:
        """Read a turn in the light of the dialogue so far. Next, call `dialogue.hear`."""
        assert isinstance(dialogue, MultiDialogue)
        guesses = self._guesses(lowered(text[:LONGEST_TEXT]), dialogue)
        return tuple(replace(hypothesis, typed=True) for hypothesis in hypotheses(guesses))

    def _guesses(self, text: str, dialogue: MultiDialogue) -> list[Guess]:
        focus = dialogue.topic.part if dialogue.topics else None
        first, *others = self._mentions.stretches(text, focus)
        guesses: list[Guess] = []
        if first.part is None and not others:
            first = Stretch(self._likeliest(first.text, dialogue, focus), first.text)
            if first.part is None:
                return self._undecided(text, dialogue)
        elif first.part is None:
            guesses = self._parting_words(first.text, dialogue, focus, others[0].part)
            lead = "" if guesses else first.text
            first = Stretch(others[0].part, lead + others.pop(0).text)
        texts: dict[Part, str] = {}
        for part, words in (first, *others):
            if part and (part in texts or len(texts) < _MOST_CATALOGUES):
                texts[part] = texts.get(part, "") or _pending(dialogue)
                texts[part] += words
        if len(texts) > 1 and focus not in texts:
            # The talk goes on about the last to be answered, which should be the first named.
            shared = text.partition(" both ")[2]
            texts = {part: f"{words}, {shared}" for part, words in reversed(texts.items())}
        for part, words in texts.items():
            guesses += self._read(words, part, dialogue, arrives=part is not focus)
        return guesses

    def _read(
        self, text: str, part: Part, dialogue: MultiDialogue, *, arrives: bool
    ) -> list[Guess]:
        reader, topic = self._readers[part.name], dialogue.topics.get(part.name)
        if topic and topic.row in topic.booking.made:
            text = after_a_booking(text)
        guesses = reader.read(self._mentions.in_own_words(text, part), dialogue)
        guesses = [guess for guess in guesses if not self._mentions.is_hint(guess.acts[0], part)]
        if arrives:
            guesses = [guess for guess in guesses if guess.acts[0].intent not in _COURTESIES]
            row = 0 if part.domain.size == 1 else topic.row if topic else None
            if row is not None and (not guesses or part.domain.size == 1):
                guesses.append(Guess((Act("inform", NAME, part.domain.cell(row, NAME)),), SURE))
            guesses.insert(0, Guess((Act("inform"),), 1.0))
        return [_about(part, guess) for guess in guesses]

    def _parting_words(
        self, text: str, dialogue: MultiDialogue, focus: Part | None, coming: Part | None
    ) -> list[Guess]:
        """Read "yes, book it" before "and I need a taxi". Wishes there belong to what follows."""
        if focus is None or focus is coming:
            return []
        guesses = self._readers[focus.name].read(text, dialogue)
        firsts = [(guess, guess.acts[0]) for guess in guesses]
        booking = bool(getattr(dialogue.topic, "awaiting", None)) or "book" in text
        return [
            _about(focus, guess)
            for guess, act in firsts
            if act.intent in ("book", "nobook")
            or (act.intent == "request" and act.slot and dialogue.topic.row is not None)
            or (booking and act.slot in focus.details)
        ]

    def _likeliest(self, text: str, dialogue: MultiDialogue, focus: Part | None) -> Part | None:
        """Stay with the catalogue in focus, unless another explains words that it cannot."""
        if is_about_a_booking(text):
            booked = [t.part for t in reversed(dialogue.topics.values()) if t.booking.made]
            if booked and not getattr(dialogue.topic, "awaiting", None):
                return booked[0]
        own, hinted = Known(set(), set()), self._mentions.hinted(text)
        if focus:
            reader = self._readers[focus.name]
            given = {act.slot for act in reader.take_out(text, dialogue).acts}
            if given & {END, START} & {*focus.details} or (given & {*focus.details} and not hinted):
                return focus
            if "about_item" in reader.reading(text, dialogue).cues:
                return focus
            own = reader.known_words(text, dialogue)
        if hinted or len(self._readers) == 1:
            return hinted or next(iter(self._readers.values())).part
        gains = {}
        for name in dict.fromkeys([*reversed(dialogue.topics), *self._readers]):
            known = self._readers[name].known_words(text, dialogue)
            gains[name] = len(known.surely - own.somehow) - len(own.surely - known.somehow)
        best = [name for name, gain in gains.items() if gain == max(1, *gains.values())]
        clear = len(best) == 1 or (best and best[0] in dialogue.topics)
        return self._readers[best[0]].part if clear else focus

    def _undecided(self, text: str, dialogue: MultiDialogue) -> list[Guess]:
        """Read a turn before any catalogue is named. A nod stands for wishes that fit several."""
        readers = list(self._readers.values())
        if is_about_a_booking(text):
            return [Guess((Act("nobook"),), SURE)]
        if any(
            r.known_words(text, dialogue).surely or r.take_out(text, dialogue).acts for r in readers
        ):
            return [Guess((Act("ack"),), SURE)]
        firsts = [guess.acts[0] for guess in readers[0].reading(text, dialogue).guesses]
        plain = [act for act in firsts if act.intent in _COURTESIES and act.intent != "ack"]
        return [Guess((act,), SURE) for act in plain]


def _pending(dialogue: MultiDialogue) -> str:
    """Return wishes from the turn before, if it could not be told which catalogue they were for."""
    last = dialogue.turns[-1] if dialogue.turns and not dialogue.topics else None
    unplaced = last and last.text and last.heard[0].acts == (Act("ack"),)
    return f"{lowered(last.text or '')}, " if last and unplaced else ""


def _about(part: Part, guess: Guess) -> Guess:
    acts = tuple(replace(act, domain=part.name) for act in guess.acts)
    return Guess(acts, guess.chance, guess.rival and _about(part, guess.rival))
