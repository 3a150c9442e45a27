"""What is known of English before any catalogue is seen."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
from spellchecker import SpellChecker

from askless.agent.dialogue.acts import Op


class Scale(msgspec.Struct, frozen=True):
    """A thing that columns measure. `bare` is the bound meant by an amount on its own."""

    low: str
    high: str
    middle: str = ""
    labels: str = ""
    nouns: str = ""
    units: str = ""
    counts: str = ""
    bare: Op = "="


class _English(msgspec.Struct, frozen=True):
    fillers: str
    closing: str
    uncounted: str
    pairs: str
    colours: str
    service: str
    series: list[str]
    spoken: dict[str, str]
    numbers: dict[str, int]
    periods: dict[str, float]
    multipliers: dict[str, int]
    cues: dict[str, str]
    errands: dict[str, str]
    scales: dict[str, Scale]
    abbreviations: dict[str, str]
    initials: dict[str, dict[str, str]]
    irregular: dict[str, str]
    nationalities: dict[str, str]
    units: list[dict[str, float]]


def listed(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


ENGLISH: Final = msgspec.convert(tomllib.loads(_resource("english.toml")), _English)
SYNONYMS: Final = [listed(line) for line in _resource("synonyms.txt").splitlines()]
AVOIDING: Final = ("free", "allergy", "allergies", "intolerance", "intolerant")
"""Words that exclude what stands before them."""
CURRENCIES: Final = tuple(listed(ENGLISH.scales["price"].units))


def nationalities(country: str) -> list[str]:
    """Return the words that can mean "from this country"."""
    if country in ENGLISH.nationalities:
        return [ENGLISH.nationalities[country]]
    endings = ("n", "an", "ian", "ese", "ish", "i", "")
    forms = (base + ending for base in (country, country[:-1]) for ending in endings)
    return [form for form in forms if len(form) > 4 and form in word_counts()]


def initials(label: str) -> dict[str, str]:
    """Return the words that single letters stand for in a column."""
    tables = ENGLISH.initials.items()
    return next((table for labels, table in tables if label.casefold() in listed(labels)), {})


def synonyms_of(phrase: str) -> list[str]:
    """Return the other members of the first group that holds the phrase."""
    group = next(
        (group for group in SYNONYMS if phrase in group or phrase.removesuffix("s") in group), []
    )
    return [other for other in group if other != phrase]


@cache
def word_counts() -> Mapping[str, int]:
    """Return how often each English word occurs in 1.6 billion words of film subtitles."""
    return dict(SpellChecker().word_frequency.dictionary)
