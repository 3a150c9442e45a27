"""Articles, lists and the kinds of word that a column's label can be."""

import re
from collections.abc import Sequence
from typing import Final

from askless.agent.domain.slot import Slot
from askless.agent.language.english.knowledge import ENGLISH, listed, word_counts

_VOWEL_SOUND: Final = re.compile(
    r"(?i:(?!eu|uni|us[eu]|uk|ut[ie]|one\b)[aeiouáéíóú]|hour|honest|heir)"
    r"|8|1[18]\b|[FHLMNRSX][A-Z\d]{0,2}\b"
)
_ADJECTIVE: Final = re.compile(
    r".*(ed|able|ible|[^s]ic|proof|free|friendly|less|ive|ous|ant|ian|ready|made|safe|hardy)"
    r"|(in|on|for|good for|suitable for|open) .*|new|vegan|halal|kosher|digital|indoor|outdoor"
    r"|smart|remote|online|quiet|open|evergreen|native"
)
_COMMON: Final = {2: 5_000_000, 3: 100_000}
"""How often a short word must be used to count as part of a longer one."""
UNCOUNTED: Final = frozenset(listed(ENGLISH.uncounted))


def label_of(slot: Slot) -> str:
    """Return a slot's label in whole words."""
    return " ".join(ENGLISH.abbreviations.get(word, word) for word in spaced(slot.label).split())


def spaced(label: str) -> str:
    """Put spaces into words that are run together, as "pricerange" is."""
    counts = word_counts()
    if not (label.isalpha() and label.islower()) or label in counts or len(label) < 9:
        return label
    splits: dict[int, list[str]] = {0: []}
    for end in range(2, len(label) + 1):
        ways = [
            [*words, label[start:end]]
            for start, words in splits.items()
            if counts.get(label[start:end], 0) > _COMMON.get(end - start, 300) and end - start > 1
        ]
        if ways:
            splits[end] = min(ways, key=len)
    return " ".join(splits.get(len(label), [label]))


def with_article(phrase: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(phrase) else 'a'} {phrase}"


def one(phrase: str, head: str) -> str:
    """Give a phrase the article that its head noun needs: "a garden", but "parking"."""
    word = head.casefold().rpartition(" ")[2]
    mass = word in UNCOUNTED or (
        word.endswith(("ing", "sion")) and word not in ("rating", "setting")
    )
    return phrase if mass or is_plural(word) or word not in word_counts() else with_article(phrase)


def is_plural(label: str) -> bool:
    return label.endswith("s") and not label.endswith(("ss", "us", "is", "os"))


def is_adjective(label: str) -> bool:
    return _ADJECTIVE.fullmatch(label.casefold()) is not None and not label.endswith(" bed")


def is_code(value: str) -> bool:
    """Say whether a value is a grade or a number, which follows its label: "studio B"."""
    return len(value) < 3 or (value[0].isdigit() and len(value) < 5)


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else text + "."
