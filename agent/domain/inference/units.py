"""Units of measure and currencies, in cells and in headings."""

import re
from typing import Final

from askless.agent.domain.spelling import words_of

SYMBOLS: Final = "£$€¥₹₩₽₺"
CODES: Final = "GBP|USD|EUR|JPY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|CNY|BRL|MXN|ZAR|kr|zł"

_SPELLINGS: Final = {"gbp": "£", "usd": "$", "eur": "€", "euro": "€", "euros": "€", "jpy": "¥"}
_SPELLINGS.update({"inr": "₹", "pct": "%", "percent": "%", "″": '"', "''": '"', "”": '"'})
_KNOWN: Final = {
    unit.casefold(): unit
    for unit in (
        f"{CODES.replace('|', ' ')} mg g kg lb lbs oz mm cm m km ft inch inches miles ml cl L "
        "litres liters MB GB TB W kW Wh kWh mAh Hz MHz GHz hp mph kph mpg cc kcal sqft sqm m2 m² "
        "min mins minutes h hrs hours days weeks months years"
    ).split()
} | _SPELLINGS
_HEADS: Final = ("people", "person", "persons", "man", "men", "ppl", "pax")
_SCALES: Final = (
    {"mg": 0.001, "g": 1, "kg": 1000, "oz": 28.349523125, "lb": 453.59237},
    {"mm": 1, "cm": 10, "m": 1000, "km": 1e6, '"': 25.4, "in": 25.4, "inch": 25.4, "ft": 304.8},
    {"ml": 1, "cl": 10, "L": 1000, "litre": 1000, "liter": 1000},
    {"MB": 1, "GB": 1000, "TB": 1e6},
    {"W": 1, "kW": 1000},
    {"Wh": 1, "kWh": 1000},
    {"min": 1, "minute": 1, "h": 60, "hr": 60, "hour": 60, "day": 1440, "week": 10080},
    {"month": 1, "year": 12},
    {"p": 1, "£": 100},
    {"c": 1, "¢": 1, "$": 100},
    {"c": 1, "ct": 1, "€": 100},
)
_BRACKETED: Final = re.compile(rf"(.+?) ?(?:[(\[](?:in )?([^()\[\]]{{1,12}})[)\]]|([{SYMBOLS}%]))")


def spell(unit: str) -> str:
    return "people" if unit.casefold() in _HEADS else _KNOWN.get(unit.casefold(), unit)


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(rf"[A-Z]{{0,2}}[{SYMBOLS}]|{CODES}", unit))


def ratio(unit: str, to: str) -> float | None:
    """Return how many of `to` make one `unit`, or None if they measure different things."""
    unit, to = (name.removesuffix("s") or name for name in (unit, to))
    if unit.casefold() == to.casefold():
        return 1.0
    return next((scale[unit] / scale[to] for scale in _SCALES if {unit, to} <= scale.keys()), None)


def split_heading(heading: str) -> tuple[str, str]:
    """Split `Weight (kg)`, `weight_kg` or `Price in £` into the quantity and its unit."""
    if found := _BRACKETED.fullmatch(heading):
        unit = spell(found[2] or found[3])
        symbol = next((symbol for symbol in SYMBOLS if symbol in unit), None)
        if symbol or not re.search(r"^\d|(?<!^sq) ", unit):
            return found[1].removesuffix(" in"), unit if is_currency(unit) else symbol or unit
        return found[1], ""
    *words, last = words_of(heading) or [""]
    if words and last.casefold() in _KNOWN and words[-1].casefold() not in ("of", "per"):
        return " ".join(words).removesuffix(" in"), spell(last)
    return heading, ""


def frame(unit: str) -> tuple[str, str]:
    """Return what is written before and after an amount in this unit."""
    if is_currency(unit):
        return unit + " " * unit.isalpha(), ""
    return "", " " * (unit[:1].isalpha() and unit not in ("p", "x", "K", "k")) + unit
