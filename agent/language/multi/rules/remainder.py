"""A stretch of a turn, from which rules take the words that they explain."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from askless.agent.dialogue.acts import Act, Op
from askless.agent.language.english.numbers import UP_TO_99, value_of

NUMBER: Final = rf"(?:\d{{1,2}}|{UP_TO_99})"
_APOSTROPHES: Final = re.compile("['’‘`´]")
_WE_WOULD: Final = re.compile(r"\bwe['’‘`´]d\b|\bwed(?= (?:like|love|prefer|rather|need|want)\b)")


def lowered(text: str) -> str:
    """Return text as the patterns expect it: lower case, single spaces and no apostrophes."""
    spaced = " ".join(text.casefold().replace("\n", ". ").split())
    return _APOSTROPHES.sub("", _WE_WOULD.sub("we would", spaced))


def figure(word: str) -> int:
    return int(word) if word.isdigit() else value_of(word.replace("-", " ").split())


class Remainder:
    """`text` is what is left of `whole`, and `acts` what the rest was taken to mean."""

    def __init__(self, text: str) -> None:
        self.whole = self.text = text
        self.acts: list[Act] = []

    def take(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Yield each match, and blank it out. Places stay those of `whole`."""
        for found in pattern.finditer(self.text):
            self.blank(found)
            yield found

    def blank(self, found: re.Match[str]) -> None:
        start, end = found.span()
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    @contextmanager
    def ignoring(self, pattern: re.Pattern[str]) -> Iterator[None]:
        """Hide the matches from the rules that are applied meanwhile."""
        hidden = list(self.take(pattern))
        yield
        for found in hidden:
            self.text = self.text[: found.start()] + found[0] + self.text[found.end() :]

    def give(self, slot: str, value: str, op: Op = "=") -> None:
        """Note a value in place of an earlier one, since people correct themselves."""
        self.acts = [act for act in self.acts if (act.slot, act.op) != (slot, op)]
        self.acts.append(Act("inform", slot, value, op))

    def gives(self, slot: str) -> bool:
        return any(act.slot == slot for act in self.acts)

    def clause_before(self, found: re.Match[str]) -> str:
        return re.split(r"[.!?;,] ", self.whole[: found.start()])[-1]
