"""Reads times of day: "after 9:15", "to arrive by noon", "a table at half past seven"."""

import re
from collections.abc import Collection
from typing import Final

from askless.agent.dialogue.acts import Act, Op
from askless.agent.domain.clock import time_amount
from askless.agent.domain.multi import Part
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.multi.rules.details import TIME
from askless.agent.language.multi.rules.remainder import NUMBER, Remainder, figure

_CLOCK: Final = re.compile(
    r"(?:\b(?P<lead>no later than|no earlier than|not before|not after|later than|earlier than"
    r"|after|from|before|by|until|at|around|about|for|between|and|to)"
    r" (?:(?:about|around|least|just) )?)?(?<![\d£$€:./-])\b"
    r"(?:(?P<share>half past|half|(?:a )?quarter past|(?:a )?quarter to) )?"
    rf"(?:(?P<word>noon|midday|midnight)|(?P<four>[012]\d[0-5]\d)|(?P<hour>{NUMBER})"
    r"(?:(?: ?: ?|\.)(?P<minute>[0-5]\d)| (?P<said>thirty|fifteen|forty[ -]five))?)"
    r"(?P<tail> ?(?P<half>[ap])\.? ?m\b\.?| ?o ?clock|[ -]?ish|(?<=\d{4}) ?hrs)?"
    r"(?![\d/]|(?<!:\d\d)[a-z])"
    r"(?P<bound> (?:or|and) (?:later|after|earlier|before)| at the (?:latest|earliest))?"
)
_COUNTED: Final = re.compile(
    r" ?-? ?(people|ppl|person|adult|guest|of |ticket|seat|night|day|week|star|pound|hour|min|kid"
    r"|child|passenger|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|that|which|with)"
)
_LATE: Final = re.compile(r"\b(evening|afternoon|tonight|night|dinner|supper|pm)\b")
_EARLY: Final = re.compile(r"\b(morning|breakfast|brunch)\b")
_STRETCH: Final = re.compile(r"\b(?:in the |early |this )?(morning|afternoon|evening)\b")
_STRETCHES: Final[dict[str, tuple[Op, str]]] = {
    "morning": ("<=", "12:00"),
    "afternoon": (">=", "12:00"),
    "evening": (">=", "17:00"),
}
_ARRIVING: Final = r"arriv\w*|get(?:s|ting)? (?:me |us )?(?:there|in|to|into)|be (?:there|in|at)"
_LEAVING: Final = r"leav\w*|depart\w*|pick\w* (?:\w+ )?up|set(?:ting)? off|get out"
_VERBS: Final = re.compile(rf"\b(?:({_ARRIVING}|reach\w*)|{_LEAVING})\b")
_ASKED: Final = re.compile(
    r"\b(?:(?:when|what time) (?:does|will|would|is|do|it)\b[\w ]*?|(?:time of )(?=\w+(?:al|ure)))"
    rf"(?:({_ARRIVING})|{_LEAVING})\b|\b(?:(arriv\w+)|depart\w*|leav\w+)(?= and \w+ times?| times?)"
    r"(?: times?)?"
)
_SHIFT: Final = re.compile(
    r"(?:\b(?:anything|something|an?|any|one|bit|little) |^)(later|earlier|sooner)\b(?: one)?"
)
_BOUNDS: Final[dict[str, Op]] = {
    **dict.fromkeys(("after", "from", "no earlier than", "not before", "later than"), ">="),
    **dict.fromkeys(("before", "by", "until", "no later than", "not after", "earlier than"), "<="),
    **dict.fromkeys(("later", "earliest", "between"), ">="),
    **dict.fromkeys(("earlier", "latest"), "<="),
}
_MINUTES: Final = {"thirty": 30, "fifteen": 15, "half": 30, "past": 15, "to": -15}
_LAST_EVENING_MEAL: Final = 10
_LAST_AFTERNOON_RIDE: Final = 4


def read_times(left: Remainder, part: Part, asked: Collection[str | None]) -> None:
    """`asked` are the slots that the agent has just asked for."""
    if TIME not in part.details and not part.times:
        return
    awaited = TIME in asked or any(slot in asked for slot in part.times)
    ranged = False
    for found in _CLOCK.finditer(left.text):
        clock = _clock(left, found, awaited or ranged, meal=not part.times)
        if clock is None:
            continue
        left.blank(found)
        op = _BOUNDS.get((found["bound"] or found["lead"] or "").split(" ")[-1])
        op = _BOUNDS.get(found["lead"] or "", op) if not found["bound"] else op
        if ranged and found["lead"] in ("and", "to"):
            op = "<="
        ranged = found["lead"] == "between"
        if part.times:
            slot = _slot(left, found, part, "=" if op is None else op, asked)
            left.give(slot, clock, "=" if op is None or slot in part.details else op)
        elif op != "<=" or not left.gives(TIME):
            left.give(TIME, clock)
    if part.times:
        _read_timetable(left, part)


def read_sooner_or_later(left: Remainder, part: Part, row: int) -> None:
    """Read "anything later?" as a bound just past the time of the item."""
    slot = next((slot for slot in part.times if slot in part.domain.searchable), None)
    amount = slot and time_amount(part.domain.cell(row, slot))
    if slot and amount and not left.acts and (found := _SHIFT.search(left.text)):
        left.blank(found)
        step = 1 if found[1] == "later" else -1
        hour, minute = divmod(round(100 * amount), 100)
        left.give(slot, "00:00", ">=")
        left.give(slot, written(60 * hour + minute + step), ">=" if step > 0 else "<=")
        left.acts += [Act("inform", other, DONTCARE) for other in part.times if other != slot]


def written(minutes: int) -> str:
    return "{:02d}:{:02d}".format(*divmod(max(minutes, 0), 60))


def _clock(left: Remainder, found: re.Match[str], awaited: bool, *, meal: bool) -> str | None:
    """Return the time as `19:30`, or None if the number is something else."""
    if found["word"]:
        return "00:00" if found["word"] == "midnight" else "12:00"
    said = found["hour"] or found["four"][:2]
    clear = found["minute"] or found["said"] or found["tail"] or found["share"]
    led = found["lead"] not in (None, "for", "and", "to", "about") and said != "one"
    answers = awaited and (found["lead"] != "for" or not left.text[: found.start()].strip())
    answers &= len(left.text.split()) < (3 if said == "one" else 5)
    if not clear and (_COUNTED.match(left.text, found.end()) or not (led or answers)):
        return None
    hour = figure(said)
    minute = int(found["minute"] or (found["four"] or "00")[-2:])
    if found["said"] or found["share"]:
        words = (found["said"] or found["share"]).split()
        minute = 30 if words[0] == "half" else _MINUTES.get(words[-1], 45)
    if hour > (12 if found["half"] else 23 if meal else 24):
        return None
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    elif 0 < hour < 12 and said[0] != "0" and not _EARLY.search(left.whole):
        usual = _LAST_EVENING_MEAL - bool(found["minute"]) if meal else _LAST_AFTERNOON_RIDE
        # Who writes minutes for a timetable writes them as the timetable does.
        late = hour <= usual and (meal or not found["minute"])
        hour += 12 * bool(late or _LATE.search(left.whole))
    return written(60 * hour + minute)


def _slot(
    left: Remainder, found: re.Match[str], part: Part, op: Op, asked: Collection[str | None]
) -> str:
    """Go by the nearest verb, then by what was asked, then by the bound."""
    verbs = list(_VERBS.finditer(left.clause_before(found) + found[0]))
    arrives = bool(verbs[-1][1]) if verbs else None
    # In "leaving from Ely to Cambridge by ten" the verb belongs to the place.
    far = verbs and " to " in verbs[-1].string[verbs[-1].end() :]
    if arrives is None or (far and not arrives and found["lead"] == "by"):
        if answered := [slot for slot in part.times if slot in asked and found["lead"] != "by"]:
            return answered[0]
        arrives = op == "<=" and found["lead"] not in ("and", "to")
    return _timed(part, arrives)


def _timed(part: Part, arrives: bool) -> str:
    wanted = "<=" if arrives else ">="
    return max(part.times, key=lambda slot: part.times[slot] == wanted)


def _read_timetable(left: Remainder, part: Part) -> None:
    """Read "in the morning" and "when does it arrive?"."""
    searched = part.times.keys() <= set(part.domain.searchable)
    for found in _STRETCH.finditer(left.text) if searched else ():
        if not left.clause_before(found).endswith("good "):
            left.blank(found)
            if not any(map(left.gives, part.times)):
                op, clock = _STRETCHES[found[1]]
                left.give(_timed(part, "arriv" in left.clause_before(found)), clock, op)
    if searched and not re.search(r"matter|care|mind|prefer|\bany\b|flexible", left.whole):
        for found in left.take(_ASKED):
            slot = _timed(part, bool(found[1] or found[2]))
            if not left.gives(slot):
                left.acts.append(Act("request", slot))
