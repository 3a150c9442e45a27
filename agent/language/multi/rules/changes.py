"""Reads changes to a booking by so much: "an hour later", "two more people", "an extra night"."""

import re
from collections.abc import Mapping
from typing import Final

from askless.agent.language.multi.rules.details import PEOPLE, STAY, TIME
from askless.agent.language.multi.rules.party import PERSONS
from askless.agent.language.multi.rules.remainder import NUMBER, Remainder, figure
from askless.agent.language.multi.rules.times import written

_LATER: Final = re.compile(
    rf"\b(?P<count>half an|an|{NUMBER}) (?P<unit>hour|min(?:ute)?)s? (?P<way>later|earlier)\b"
)
_MORE: Final = re.compile(
    rf"\b(?:add )?(?:(?P<count>an|{NUMBER}) (?P<way>more|extra|less|fewer)|another) "
    rf"(?:(?P<night>nights?\b)|{PERSONS})"
)
_DAY: Final = 24 * 60


def read_changes(left: Remainder, details: Mapping[str, str]) -> None:
    """`details` are those given so far. Read this before they are read afresh."""
    clock = re.fullmatch(r"(\d\d):(\d\d)", details.get(TIME, ""))
    if clock and (found := _LATER.search(left.text)):
        left.blank(found)
        amount = {"half an": 0.5, "an": 1}.get(found["count"]) or figure(found["count"])
        step = int(amount * (60 if found["unit"] == "hour" else 1))
        minutes = 60 * int(clock[1]) + int(clock[2])
        minutes += step if found["way"] == "later" else -step
        if 0 <= minutes < _DAY:
            left.give(TIME, written(minutes))
    for found in _MORE.finditer(left.text):
        slot = STAY if found["night"] else PEOPLE
        if details.get(slot, "").isdigit():
            left.blank(found)
            step = 1 if found["count"] in (None, "an") else figure(found["count"])
            count = int(details[slot]) + (-step if found["way"] in ("less", "fewer") else step)
            if count > 0:
                left.give(slot, str(count))
