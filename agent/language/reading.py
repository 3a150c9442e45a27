"""One turn as it is being read: its marks, its context, and the acts guessed so far."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis, Op
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME
from askless.agent.language.english import AVOIDING
from askless.agent.language.lexicon import Lexicon
from askless.agent.language.marks import Mark, Marked, same_slot

SURE: Final = 0.98
_UNDER_NEGATION: Final = ("or", "too", "any", "kind", "noun", "seek", "with", "from", "to", "ok")
_REACH_OF_NOT: Final = 16
_SEEKING: Final = frozenset({"noun", "seek", "another"})


@dataclass(slots=True)
class Guess:
    """Acts and their chance. A `rival` is what was meant instead, with a chance of its own."""

    acts: Acts
    chance: float
    rival: "Guess | None" = None


class Reading:
    def __init__(self, marked: Marked, lexicon: Lexicon, dialogue: Dialogue) -> None:
        self.marks = marked.marks
        self.words = marked.words
        self._tokens = marked.tokens
        self.questions = marked.questions
        self.lexicon = lexicon
        self.dialogue = dialogue
        self.domain = dialogue.domain
        self.guesses: list[Guess] = []
        self.cues = {mark.cue for mark in self.marks}
        self.asked = [act.slot for act in dialogue.last_acts if act.intent != "inform" and act.slot]
        """The slots that the agent has just asked about."""
        self.row = row_in_focus(dialogue)
        self.named = any(mark.names for mark in self.marks)
        self.has_item = self.row is not None or self.named
        self.answer: str | None = None
        """The intent of a "yes", "no" or "OK" that opens the turn, whether or not it is guessed."""
        self.by_heart = False

    def guess(
        self,
        intent: str,
        slot: str | None = None,
        value: str | None = None,
        chance: float = SURE,
        op: Op = "=",
    ) -> None:
        act = Act(intent, slot, value, op)
        if all(act not in guess.acts for guess in self.guesses):
            self.guesses.append(Guess((act,), chance))

    def quoted(self, start: int, end: int) -> str:
        """Return words as they were typed, not as they are looked up."""
        return " ".join(self._tokens[start:end])

    def gives(self, slot: str) -> bool:
        """Say whether anything has been guessed about a slot."""
        return any(guess.acts[0].slot == slot for guess in self.guesses)

    def beside(self, at: int, step: int, skipping: Collection[str] = ()) -> Mark | None:
        """Return the next mark of the same clause in one direction, passing over some cues."""
        for mark in self.along(at, step):
            if mark.cue not in skipping:
                return mark
        return None

    def word_before(self, mark: Mark, distance: int = 1) -> str:
        return self.words[mark.start - distance] if mark.start >= distance else ""

    def along(self, at: int, step: int) -> Iterator[Mark]:
        """Yield the other marks of a clause, going outwards from one."""
        marks, clause = self.marks, self.marks[at].clause
        at += step
        while 0 <= at < len(marks) and marks[at].clause == clause:
            yield marks[at]
            at += step

    def seeks(self, mark: Mark) -> bool:
        """Say whether a mark's sentence speaks of items in general, as "somewhere with" does."""
        return any(
            other.cue in _SEEKING
            and other.sentence == mark.sentence
            and self.word_before(other) not in ("this", "that")
            for other in self.marks
        )

    def about_item(self, at: int) -> bool:
        """Say whether a mark stands in a question about the item, such as "is it cheap?"."""
        for before in self.along(at, -1):
            if before.cue == "about_item":
                return self.has_item or not before.text.endswith(" the")
            if before.names and "another" not in self.cues:
                return True
            if before.cue in ("want", "seek"):
                return False
        return False

    def negated(self, at: int) -> bool:
        """Say whether "not" reaches a mark, over a list such as "not Thai, Greek or Indian"."""
        if self._avoided(at):
            return True
        marks = self.marks
        nearby = range(at - 1, max(-1, at - 1 - _REACH_OF_NOT), -1)
        if not any(marks[place].cue in ("not", "no", "dismiss") for place in nearby):
            return False
        for place in nearby:
            before, after = marks[place], marks[place + 1]
            if before.clause != after.clause and not self._in_list(place, at):
                return False
            if before.cue == "not" or (before.cue == "dismiss" and before.text == "nothing"):
                before.used = True
                return True
            if before.cue == "no" and before.end == after.start and self._no_excludes(place):
                before.used = True
                return True
            if before.cue == "and" or before.entry.senses or before.entry.slots:
                if not self._in_list(place, at):
                    return False
            elif before.cue not in _UNDER_NEGATION:
                return False
        return False

    def _avoided(self, at: int) -> bool:
        """Read "nut free" and "a nut or milk allergy" as exclusions."""
        mark = self.marks[at]
        listed = ("or", "and")
        beyond = (m for m in self.along(at, 1) if m.cue not in listed and not same_slot(m, mark))
        after = next(beyond, None)
        if after is None or after.text not in AVOIDING:
            return False
        # In "wifi and free parking" and "is the wifi free?" it means something else.
        following = self.beside(self.marks.index(after), 1)
        gratis = self.word_before(mark) == "the" or (following and same_slot(following, mark))
        if after.text == "free" and (after.used or after.start != mark.end or gratis):
            return False
        after.used = True
        return True

    def _in_list(self, first: int, last: int) -> bool:
        """Say whether the marks between two places only list things like the last one."""
        wanted = self.marks[last].entry
        slots = {sense.slot for sense in wanted.senses}
        between = self.marks[first:last]
        joined = any(mark.cue == "or" for mark in self.marks[first : last + 2])
        same_clause = self.marks[first].clause == self.marks[last].clause
        return (joined or same_clause) and all(
            mark.cue in ("or", "and")
            or slots.intersection(mark.entry.slots)
            or any(sense.slot in slots for sense in mark.entry.senses)
            or (joined and mark.entry.slots and wanted.slots)
            for mark in between
        )

    def _no_excludes(self, at: int) -> bool:
        """Tell "no Thai" from a "no, Thai" that lacks its comma, by what was put to the user."""
        last = self.dialogue.last_acts
        senses = self.marks[at + 1].entry.senses
        if at or last[0].intent != "confirm" or not senses:
            return self.marks[at].text == "no"
        return any(act.value in sense.values for act in last for sense in senses)


def row_in_focus(dialogue: Dialogue) -> int | None:
    if isinstance(dialogue, PeopleDialogue):
        return dialogue.row
    named = dialogue.domain.named(dialogue.last_offer) if dialogue.last_offer else None
    return named.first if named and named.count else None


def names_shown(dialogue: Dialogue) -> list[str]:
    """Return the names that "the first one" counts through: those just listed, or all offered."""
    if isinstance(dialogue, PeopleDialogue):
        return [dialogue.domain.cell(row, NAME) for row in dialogue.listed or dialogue.shown]
    return list(dict.fromkeys(dialogue.offers_since_no_match))


def hypotheses(guesses: list[Guess]) -> Heard:
    """Arrange guesses as readings in which each guess's confidences add up to its chance.

    A guess covers the stretch from 0 to its chance, and its rival the stretch after that. Each
    piece between two ends is one reading.
    """
    chances = {guess.chance if guess.rival is None else None for guess in guesses}
    if len(chances) == 1 and (chance := chances.pop()):
        acts = tuple([act for guess in guesses for act in guess.acts])
        return (Hypothesis(acts, min(1.0, round(chance, 3))),)
    stretches = []
    for guess in guesses:
        stretches.append((0.0, guess.chance, guess.acts))
        if guess.rival is not None:
            stretches.append((guess.chance, guess.chance + guess.rival.chance, guess.rival.acts))
    cuts = sorted({0.0, *(min(1.0, round(high, 3)) for _, high, _ in stretches)})
    readings = [
        Hypothesis(
            tuple(
                act for low, high, acts in stretches if low <= (a + b) / 2 < high for act in acts
            ),
            round(b - a, 3),
        )
        for a, b in pairwise(cuts)
    ]
    return tuple(sorted((one for one in readings if one.acts), key=lambda one: -one.confidence))
