"""One turn as it is being read: its marks, its context, and the acts guessed so far."""

from collections.abc import Collection, Iterator
from typing import Final

from askless.agent.dialogue.acts import Act, Op
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.focus import row_in_focus
from askless.agent.language.english.knowledge import AVOIDING
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.marks import Mark, Marked, same_slot
from askless.agent.language.vocabulary.lexicon import Lexicon

_UNDER_NEGATION: Final = ("or", "too", "any", "kind", "noun", "seek", "with", "from", "to", "ok")
_REACH_OF_NOT: Final = 16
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
