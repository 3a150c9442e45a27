"""Counts who is coming: "the four of us", "me, my wife and our 3 kids", "a table for 2"."""

import re
from typing import Final, NamedTuple

from askless.agent.language.multi.rules.remainder import NUMBER, Remainder, figure

PERSONS: Final = (
    r"(?:people|peple|ppl|pax|persons?|adults?|guests?|of us|tickets?|seats?|passengers?"
    r"|child(?:ren)?|kids?|diners?|friends|others|colleagues|individuals|sons|daughters)\b"
)
_COUNTED: Final = re.compile(rf"\b(?:for )?(?:the )?({NUMBER})[ -]?({PERSONS})")
_AGES: Final = {"adult": "adults", "child": "children", "kid": "children"}
_COMPANION: Final = (
    r"(?:my|our|an?) (?:wife|husband|partner|friend|son|daughter|girlfriend|boyfriend|mum|dad"
    r"|mother|father|brother|sister|child|kid|baby|infant)\b"
)
# In "3 people and I need a taxi" the "I" is no further member.
_MEMBER: Final = re.compile(
    rf"\b(?:(?:my |our )?({NUMBER})[ -]?{PERSONS}|me\b|myself\b|{_COMPANION}"
    r"|(?<=and )i\b(?! (?!for|on|at|are|from)[a-z]))"
)
_LIST: Final = re.compile(
    # In "4 people, 2 adults and 2 children" the first is the total.
    rf"(?:\bfor )?(?!{NUMBER} (?:people|of us|guests),){_MEMBER.pattern}(?:, {_MEMBER.pattern})*"
    rf"(?:,? (?:and|plus|with(?= an? | my | our )) {_MEMBER.pattern})+"
)
_GROUP: Final = re.compile(
    rf"\b(?:(?:party|group|family) of|(?:we are|we will be|well be|there are|there will be|theres)"
    rf"|for) ({NUMBER})\b(?! ?(?:[:.]\d|[-/]|[ap]\.?m\b|o ?clock|ish|star|pound|quid|euro|dollar"
    r"|hour|min|room|hotel|a night|per\b|or |with |that |which |in the (?!even|after)|of the))"
)
_TWO: Final = re.compile(
    rf"\b(?:for )?(?:{_COMPANION} and i|both of us|(?<=for )a couple(?! of))\b"
)
_ALONE: Final = re.compile(
    r"\b(?:(?:just|only) (?:for )?(?:me|myself)|for myself|by myself|on my own|alone)\b"
)
_LARGEST_BARE_PARTY: Final = 20


class Count(NamedTuple):
    """`bare` is whether it was only "for 3", which might count something else."""

    people: int
    bare: bool = False


def read_party(left: Remainder) -> list[Count]:
    """Return each size of party given, in order. A total that is stated outranks a list."""
    lists = [found[0] for found in left.take(_LIST)]
    counts = [
        Count(sum(figure(member[1] or "1") for member in _MEMBER.finditer(text))) for text in lists
    ]
    counted = _totals(list(left.take(_COUNTED)))
    for found in () if counted else _GROUP.finditer(left.text):
        bare = found[0].startswith("for")
        if figure(found[1]) <= _LARGEST_BARE_PARTY or not bare:
            left.blank(found)
            counted.append(Count(figure(found[1]), bare))
    for pattern, people in ((_TWO, 2), (_ALONE, 1)):
        if not (counts or counted) and list(left.take(pattern)):
            counts.append(Count(people))
    return counts + counted


def _totals(counted: list[re.Match[str]]) -> list[Count]:
    """Add up "2 adults, 2 children", unless they are among a total such as "6 people"."""
    totals, members = [], {}
    for found in counted:
        if age := _AGES.get(re.sub("(s|ren)$", "", found[2])):
            members[age] = figure(found[1])
        else:
            totals.append(Count(figure(found[1])))
    return totals or [Count(sum(members.values()))] * bool(members)
