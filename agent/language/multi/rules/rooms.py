"""Reads asking for several rooms or tables, which a booking does not count."""

import re
from typing import Final

from askless.agent.domain.multi import UNITS, Part
from askless.agent.language.multi.rules.details import STAY, TIME
from askless.agent.language.multi.rules.remainder import NUMBER, Remainder

_SEVERAL: Final = (
    rf"\b(?:for )?(?:(?!1 |one ){NUMBER}|a couple of|several|a second|an extra|(?:1|one) more)"
    r"(?: (?:double|single|twin|family|separate|adjoining|more|extra))? "
)
_LONGEST_COUNT: Final = 30


def is_one_of_several(noun: re.Match[str]) -> bool:
    """Say whether a noun is counted, as in "2 rooms"."""
    before = noun.string[max(0, noun.start() - _LONGEST_COUNT) : noun.start()]
    return noun[0].endswith(("s", "room", "table")) and bool(re.search(f"{_SEVERAL}$", before))


def after_a_booking(text: str) -> str:
    """Once there is a booking, "another room" is one more there, and not another hotel."""
    return re.sub(r"\banother (?=(?:room|table)\b(?! somewhere| elsewhere))", "an extra ", text)


def read_rooms(left: Remainder, part: Part, *, ordering: bool) -> None:
    """The catalogue's own items count too, as in "2 canoes", if the user is `ordering`."""
    labels = {slot.label.casefold() for slot in part.domain.slots.values()}
    things = {"rooms?": "rooms"} if STAY in part.details else {}
    things |= {"tables?": "tables"} if TIME in part.details else {}
    things |= {re.escape(part.domain.plural.casefold()): part.domain.plural} if ordering else {}
    for pattern, name in things.items():
        # Where rooms are a column, "3 rooms" is a wish.
        searched = not labels.isdisjoint((name, f"bed{name}"))
        if not searched and list(left.take(re.compile(rf"{_SEVERAL}{pattern}\b"))):
            left.give(UNITS, name)
