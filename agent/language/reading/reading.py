"""One turn as it is being read: its marks, its context, and the acts guessed so far."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Final

from askless.agent.dialogue.acts import Act, Op
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.focus import row_in_focus
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.marks import Mark, Marked
from askless.agent.language.vocabulary.lexicon import Lexicon

UNMET: Final = 0.8
"""The chance that words which name nothing in the catalogue were meant as a wish."""
_SEEKING: Final = frozenset({"noun", "seek", "another"})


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
        return re.sub(r"(?<=[£$€¥₹]) |(?<=\d) (?=k\b|%)", "", " ".join(self._tokens[start:end]))

    def leave_out(self, marks: Sequence[Mark], slot: str | None = None) -> None:
        """Report words as a wish that cannot be met, so that no offer is taken to meet it."""
        for mark in marks:
            mark.used = True
        start, end = min(mark.start for mark in marks), max(mark.end for mark in marks)
        self.guess("inform", slot, self.quoted(start, end), UNMET)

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
            # "Does it need" and "does that go with" still ask about the item.
            verb = before.cue == "want" and self.word_before(before) in ("it", "that", "this")
            if before.cue in ("want", "seek") and not verb:
                return False
        return False
