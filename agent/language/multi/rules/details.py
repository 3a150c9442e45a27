"""Reads a booking's party, nights and day: "for the two of us, three nights from Friday"."""

import re
from calendar import monthrange
from datetime import date, timedelta
from typing import Final

from askless.agent.domain.multi import Part
from askless.agent.language.english.knowledge import ENGLISH, listed
from askless.agent.language.multi.rules.party import read_party
from askless.agent.language.multi.rules.remainder import NUMBER, Remainder, figure

PEOPLE: Final = "book people"
STAY: Final = "book stay"
DAY: Final = "book day"
TIME: Final = "book time"

_WEEK: Final = listed(ENGLISH.series[0])
_WEEKDAY: Final = (
    r"(?:mon|tues?|wed(?:nes|ens|s)?|thu(?:rs?)?|fri|sat(?:ur|er)?|sun(?!\b ?[a-z]*(?:ace|ny)))"
    r"(?:days?)?"
)
_MONTHS: Final = listed(ENGLISH.series[1])
_MONTH: Final = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + "|sept)"
_ORDINAL: Final = r"(?:[12]\d|3[01]|0?[1-9])"
_LEAD: Final = r"(?:(?:starting|beginning|arriving|checking in|check in) )?(?:(?:on|from|for) )?"
_DATE: Final = re.compile(
    rf"\b{_LEAD}(?:{_WEEKDAY},? )?(?:the )?(?:(?P<day>{_ORDINAL})(?:st|nd|rd|th)? (?:of )?"
    rf"(?P<month>{_MONTH})|(?P<first>{_MONTH}) (?:the )?(?P<then>{_ORDINAL})(?:st|nd|rd|th)?"
    rf"|(?<=the )(?P<bare>{_ORDINAL}(?:st|nd|rd|th))(?! (?:one|option))(?=$| ?[.,!?]| (?:for|at|p))"
    r"|(?P<figures>\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{2,4})?))\b"
)
_DATES: Final = re.compile(
    rf"\b{_LEAD}(?:the |(?P<first>{_MONTH}) )?(?P<day>{_ORDINAL})(?:st|nd|rd|th)? ?"
    rf"(?:to|until|till|-) ?(?:the )?(?P<last>{_ORDINAL})(?:st|nd|rd|th)?\b"
    rf"(?(first)|(?: of)? (?P<month>{_MONTH})\b)"
)
_DAYS: Final = re.compile(
    rf"\b{_LEAD}(?P<which>this |next |this coming )?(?P<day>{_WEEKDAY})\b(?P<week> next week)?"
    r"(?: night\b)?"
    rf"(?: ?(?P<link>to|until|till|through|thru|and|-) ?(?P<last>{_WEEKDAY})\b)?"
)
_SOON: Final = re.compile(
    rf"\b{_LEAD}(?:(?P<later>(?:the )?day after )?(?P<next>tomm?orr?ow|tmrw)(?: night)?"
    r"|tonight|this evening|(?P<today>today))\b"
)
_NIGHTS: Final = re.compile(
    rf"\b(?:for )?(?:(?P<count>{NUMBER}|a couple of)[ -]?"
    r"|(?<=for )(?:a|the|a single) |a (?=week|fort))"
    r"(?P<unit>nights?|nites?|days?|weeks?|fortnight)\b(?: stay)?"
)
_BARE: Final = re.compile(rf"(?<![\d:.£$€])\b({NUMBER})\b(?![:.]\d| ?-? ?star)")
_LEAP_YEAR: Final = 2000
_SHORT_ANSWER: Final = 6


def read_details(left: Remainder, part: Part, awaited: str | None) -> None:
    """Take the details that the catalogue has a use for. Read times of day first."""
    if STAY in part.details:
        _read_nights(left)
    if DAY in part.details:
        _read_day(left, part)
    elif "day" in part.domain.searchable:
        # A timetable goes by weekdays.
        for found in left.take(_SOON):
            ahead = bool(found["next"]) + bool(found["later"])
            left.give("day", _WEEK[(date.today() + timedelta(ahead)).weekday()])
    if PEOPLE in part.details:
        # "For 3" answers "how many nights?" as well as "how many people?".
        for count, unnamed in read_party(left):
            nights = unnamed and awaited == STAY and not left.gives(STAY)
            _count(left, STAY if nights else PEOPLE, count)
    if awaited in (PEOPLE, STAY) and awaited and not left.gives(awaited):
        bare = _BARE.search(left.text)
        short = len(left.text.split()) <= _SHORT_ANSWER
        if (
            bare
            and short
            and not re.search(r"\b(that|this|the|other|another|\w+er) one", left.text)
        ):
            left.blank(bare)
            _count(left, awaited, figure(bare[1]))


def _count(left: Remainder, slot: str, count: int) -> None:
    if count:
        left.give(slot, str(count))


def _read_nights(left: Remainder) -> None:
    for found in left.take(_NIGHTS):
        said = found["count"] or "1"
        length = {"w": 7, "f": 14}.get(found["unit"][0], 1)
        _count(left, STAY, length * (2 if "couple" in said else figure(said)))


def _read_day(left: Remainder, part: Part) -> None:
    """A day is kept as it was said, since only the user knows their date and time zone."""
    for found in left.take(_DATES):
        _give_date(left, found)
        if STAY in part.details:
            _count(left, STAY, max(0, int(found["last"]) - int(found["day"])))
    for found in left.take(_DATE):
        if left.gives(DAY) and re.search(r"\b(to|until|till) (the )?$", left.clause_before(found)):
            continue
        if found["month"] or found["first"]:
            _give_date(left, found)
        else:
            left.give(DAY, found["figures"] or f"the {found['bare']}")
    for found in left.take(_DAYS):
        if re.search(r"\b(not|instead of|rather than) $", left.clause_before(found)):
            continue
        first = _weekday(found["day"])
        leaving = re.search(r"\b(leaving|check(ing)? ?out|until|till) $", left.clause_before(found))
        earlier = next((act.value or "" for act in left.acts if act.slot == DAY), "")
        if leaving and STAY in part.details:
            if earlier in _WEEK:
                _count(left, STAY, (first - _WEEK.index(earlier) - 1) % 7 + 1)
            continue
        later = found["which"] == "next " or found["week"]
        left.give(DAY, f"{'next ' if later else ''}{_WEEK[first]}")
        if found["last"] and STAY in part.details:
            nights = (_weekday(found["last"]) - first - 1) % 7 + 1
            _count(left, STAY, nights + (found["link"] == "and"))
    for found in () if left.gives(DAY) else _SOON.finditer(left.text):
        # "That is all for today" books nothing.
        parting = re.search(r"\b(all|it|need|help|done|everything) $", left.clause_before(found))
        if not (found["today"] and parting and "book" not in left.whole):
            left.blank(found)
            later = "the day after " if found["later"] else ""
            left.give(DAY, f"{later}tomorrow" if found["next"] else "today")


def _give_date(left: Remainder, found: re.Match[str]) -> None:
    day, said = int(found["day"] or found["then"]), found["month"] or found["first"]
    number, month = next(each for each in enumerate(_MONTHS, 1) if each[1].startswith(said))
    if day <= monthrange(_LEAP_YEAR, number)[1]:
        left.give(DAY, f"{day} {month}")


def _weekday(word: str) -> int:
    return next(at for at, name in enumerate(_WEEK) if name.startswith(word[:3]))
