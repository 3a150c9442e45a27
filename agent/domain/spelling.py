"""How cells are tidied, and when two spellings are the same word."""

import re
from collections.abc import Iterable
from typing import Final
from unicodedata import normalize

_INVISIBLE: Final = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_DASHES: Final = str.maketrans("–—‐", "---")
_UNTYPED: Final = re.compile("[‘’“”！-～]")
_TYPED: Final = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_TYPED.update(str.maketrans("‘’“”", "''\"\""))
_WORD: Final = re.compile(r"[^\s!-/:-@\[-`{-~£€¥₹°]+")
_HYPHEN: Final = re.compile("(?<=[a-z]{2})-(?=[a-z]{2})")
_HUMP: Final = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z]|[A-Z]{2})|(?<=^i[ns])(?=[A-Z])")


def tidy(text: str) -> str:
    """Return the text on one line, with composed accents, plain quotes and nothing invisible."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    if text.isascii():
        return text
    return normalize("NFC", text.translate(_TYPED) if _UNTYPED.search(text) else text)


def fold(text: str) -> str:
    """Return a key that ignores case, a closing full stop and the kind of dash."""
    if not text.isascii():
        text = normalize("NFKC", text).translate(_DASHES)
    return text.casefold().removesuffix(".")


def value_key(value: str) -> str:
    """The same, but `Cairn & Co` is also `Cairn and Co`, and `off-road` is `off road`."""
    return _HYPHEN.sub(" ", fold(value).replace(" & ", " and "))


def words_of(heading: str) -> list[str]:
    """Split `Frame size`, `frame_size` or `frameSize` into words, keeping their case."""
    return _WORD.findall(_HUMP.sub(" ", heading))


def phrase_of(heading: str) -> str:
    return " ".join(words_of(heading)).lower()


def listed(things: Iterable[object], most: int = 8) -> str:
    """Join the first few things for a message."""
    texts = [str(thing) for thing in things]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
