"""Writes numbers in words as figures: "twenty-five", "two thousand five hundred"."""

import re
from typing import Final

from askless.agent.language.english.knowledge import ENGLISH


def _words(least: int, most: int) -> str:
    words = (word for word, number in ENGLISH.numbers.items() if least <= number <= most)
    return "|".join(sorted(words, key=len, reverse=True))


UP_TO_99: Final = rf"(?:(?:{_words(20, 90)})(?:[ -](?:{_words(1, 9)}))?|{_words(1, 19)})"
_SMALL: Final = rf"{UP_TO_99}\b"
# In "between two hundred and five hundred" the "and" joins two numbers.
_HUNDREDS: Final = rf"(?:(?:a|{_SMALL}) hundred(?: (?:and )?{_SMALL}(?! hundred))?|{_SMALL})"
_NUMBER: Final = re.compile(
    rf"\b(?:(?:a|{_HUNDREDS}) thousand(?: (?:and )?{_HUNDREDS}(?! hundred| thousand))?|{_HUNDREDS})"
    r"(?: and a half)?"
)


def in_figures(text: str) -> str:
    """`text` is in lower case. "One" on its own is left, as it is mostly a pronoun."""
    return _NUMBER.sub(lambda found: _written(found[0]), text)


def _written(phrase: str) -> str:
    if phrase == "one":
        return phrase
    whole = phrase.removesuffix(" and a half")
    *words, last = whole.replace("-", " ").split()
    # A last multiplier may reach further back, as in "two or three hundred".
    if last in ENGLISH.multipliers and ENGLISH.multipliers.keys().isdisjoint(words):
        return f"{value_of(words)} {last}"
    return f"{value_of([*words, last])}{'.5' * (whole != phrase)}"


def value_of(words: list[str]) -> int:
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = 1000 * rest, 0
        elif word == "hundred":
            rest *= 100
        elif word != "and":
            rest += ENGLISH.numbers.get(word, 1)
    return thousands + rest
