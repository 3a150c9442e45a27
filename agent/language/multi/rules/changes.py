"""Reads changes to a booking: "an hour later", "two more people", "make it 4"."""

import re
from collections.abc import Collection, Mapping
from typing import Final

from askless.agent.language.multi.rules.details import PEOPLE, STAY, TIME
from askless.agent.language.multi.rules.party import PERSONS
from askless.agent.language.multi.rules.remainder import NUMBER, Remainder, figure
from askless.agent.language.multi.rules.times import written

_SHARES: Final = {"half": 30, "quarter of": 15}
_LATER: Final = re.compile(
    rf"\b(?=\w)(?:(?:a )?(?P<share>half|quarter of) an hour "
    rf"|(?P<hours>an|{NUMBER})(?P<half> and a half)? hours? (?P<and_half>and a half )?)?"
    rf"(?:(?:and )?(?P<minutes>{NUMBER}) min(?:ute)?s? )?(?P<way>later|earlier)\b"
)
_MORE: Final = re.compile(
    rf"\b(?:add )?(?:(?P<count>an|{NUMBER}) (?P<way>more|extra|less|fewer)|another) "
    rf"(?:(?P<night>nights?\b(?! instead))|{PERSONS})"
)
_MAKE_IT: Final = re.compile(
    r"(?:\b(?:make (?:it|that)|change (?:it |that )?to|actually,?|i meant)"
    rf"|^(?={NUMBER} instead)) ?\b(?P<new>{NUMBER})"
    rf"(?:,? (?:not|instead of|rather than) (?P<old>{NUMBER}))?"
    r"(?: instead)?(?= ?(?:$|[,!?]|\.(?!\d)|please|thanks|then\b))"
)
_DAY: Final = 24 * 60


def read_changes(left: Remainder, details: Mapping[str, str]) -> None:
    """`details` are those given so far. Read this before they are read afresh."""
    before = _minutes(details)
    for found in _LATER.finditer(left.text):
        if before is not None and (step := _duration(found)):
            left.blank(found)
            minutes = before + (step if found["way"] == "later" else -step)
            if 0 <= minutes < _DAY:
                left.give(TIME, written(minutes))
    for found in _MORE.finditer(left.text):
        slot = STAY if found["night"] else PEOPLE
        if details.get(slot, "").isdecimal():
            left.blank(found)
            step = _count(found["count"] or "an")
            count = int(details[slot]) + (-step if found["way"] in ("less", "fewer") else step)
            if count > 0:
                left.give(slot, str(count))


def read_bare_change(left: Remainder, details: Mapping[str, str], latest: Collection[str]) -> None:
    """Read a number that does not say what it counts. The turn before gave the `latest` details."""
    found = _MAKE_IT.search(left.text)
    if found is None or not (new := figure(found["new"])):
        return
    held = {
        slot: int(details[slot]) for slot in (PEOPLE, STAY) if details.get(slot, "").isdecimal()
    }
    if (minutes := _minutes(details)) is not None:
        hour = minutes // 60
        held[TIME] = min((hour, (hour - 1) % 12 + 1), key=lambda said: abs(said - new))
    if found["old"]:
        slots = [slot for slot in held if held[slot] == figure(found["old"])]
    else:
        slots = _likeliest(new, held, latest, (minutes or 0) % 60)
    if slots == [TIME] and minutes is not None:
        if 0 <= (hour := minutes // 60 + new - held[TIME]) < 24:
            left.blank(found)
            left.give(TIME, written(60 * hour))
    elif slots:
        left.blank(found)
        left.give(slots[0], str(new))


def _likeliest(new: int, held: Mapping[str, int], latest: Collection[str], past: int) -> list[str]:
    """Choose an hour close by, or else the count just given on its own, or else the party.

    The time that is held is so many minutes `past` its hour.
    """
    nearest = min(held, key=lambda slot: abs(held[slot] - new), default=None)
    if nearest == TIME and 0 < abs(60 * (held[TIME] - new) + past) <= 60:
        return [TIME]
    counts = [slot for slot in held if slot != TIME]
    return sorted(counts, key=lambda slot: (held[slot] == new, set(latest) != {slot}))


def _minutes(details: Mapping[str, str]) -> int | None:
    clock = re.fullmatch(r"(\d\d):(\d\d)", details.get(TIME, ""))
    return 60 * int(clock[1]) + int(clock[2]) if clock else None


def _duration(found: re.Match[str]) -> int:
    whole = 60 * _count(found["hours"] or "0") + figure(found["minutes"] or "0")
    return whole + _SHARES.get(found["share"], 30 * bool(found["half"] or found["and_half"]))


def _count(word: str) -> int:
    return 1 if word == "an" else figure(word)
