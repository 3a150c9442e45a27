"""Splits text into words, blind to case, accents, apostrophes and plurals."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from askless.agent.language.english.knowledge import ENGLISH
from askless.agent.language.english.numbers import in_figures

_TOKEN: Final = re.compile(
    r"\d+(?:[.,]\d+)*(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+|[<>]=?|[£$€¥₹%&/+~≤≥👍👎]"
    r"|(?<=\d)[\"”]|(?<=\d)\s?[-–]\s?(?=[£$€]?\d)|[.,;:!?\n(]|\s[-–—]\s"
)
_APOSTROPHES: Final = str.maketrans("", "", "'’‘`´")
_MARKS: Final = re.compile("[\u0300-\u036f]")
_SCORE: Final = re.compile(r"(?<=\d\.\d)/(?=(?:5|10)\b)")
_GROUPED: Final = re.compile(
    r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|[1-9]\d{0,2}(\.\d{3})+,\d+|\d+(\.\d{3}){2,}"
)
_SPOKEN: Final = {word: meant.split() for word, meant in ENGLISH.spoken.items()}
_ABBREVIATIONS: Final = ("st", "dr", "mr", "mrs", "ms", "approx", "sq")
STOPS: Final = frozenset(".!?;\n")
PAUSES: Final = frozenset(",:(")


def tokenise(text: str) -> list[str]:
    """Return words, numbers, symbols and the punctuation that ends a clause."""
    text = text.casefold().translate(_APOSTROPHES)
    if "/" in text:
        text = _SCORE.sub(" out of ", text)
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text))
    found = _TOKEN.findall(text)
    if not ENGLISH.numbers.keys().isdisjoint(found):
        found = _TOKEN.findall(in_figures(text))
    tokens: list[str] = []
    for token in found:
        if token in _SPOKEN:
            tokens += _SPOKEN[token]
        elif (
            token == "."
            and tokens
            and (tokens[-1] in _ABBREVIATIONS or (len(tokens[-1]) == 1 and tokens[-1].isalpha()))
        ):
            continue
        elif token.strip() in ("-", "–", "—"):
            tokens.append("to" if tokens and tokens[-1][0].isdigit() else ",")
        else:
            tokens.append(token)
    return tokens


def stems(text: str) -> list[str]:
    """Return the form in which a phrase is looked up."""
    return [stem(token) for token in tokenise(text) if token not in STOPS and token not in PAUSES]


@lru_cache(maxsize=2**14)
def stem(word: str) -> str:
    if len(word) > 4 and word.endswith(("ies", "ie")):
        return word.removesuffix("s")[:-2] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    if len(word) > 3 and word[-1] == "s" and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return word


def amount_in(token: str) -> float | None:
    """Read "1,299.50", "1.299,50", "1299" or "12,5"."""
    if not token[0].isdigit():
        return None
    if _GROUPED.fullmatch(token):
        token = token.replace("," if token.lstrip("0123456789")[0] == "," else ".", "")
    try:
        return float(token.replace(",", "."))
    except ValueError:
        return None
