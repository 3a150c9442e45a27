"""Reads asking for a booking, turning one down, cancelling it and asking for its reference."""

import re
from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.multi import REFERENCE
from askless.agent.language.multi.rules.remainder import Remainder

_BOOK: Final = r"(?:book(?:ed|ings?)?|bok|reserv(?:e|ed|ing|ations?))"
_OBJECT: Final = r"(?: (?:it|that one|that|this one|this|me|us|them|in|there)\b){0,2}"
_REFERENCE: Final = re.compile(
    r"\b(?:(?:booking |reservation )?(?:reference|ref|confirmation)(?: (?:number|code|no))?"
    r"|(?:booking|reservation) (?:number|code))\b"
)
_CANCEL: Final = re.compile(rf"\b(?:cancel|unbook|scrap)\b(?: (?:the|my|our|that))?(?: {_BOOK})?")
_IN_THEORY: Final = re.compile(r"\b(?:not|dont|never|if|later|free|policy|fee|charge|how)\b")
_REFUSAL: Final = re.compile(
    rf"\b(?:(?:no|not|dont|wont|without|rather not)\b(?: (?!i\b|please\b|just\b|but\b)\w+){{0,4}} "
    rf"{_BOOK}(?:{_OBJECT}| \w+)(?: (?:yet|now))?|{_BOOK}(?: is| isnt| wont be)? (?:not )"
    rf"(?:needed|necessary)|(?:ill|i will|i can) {_BOOK}{_OBJECT} (?:myself|later))\b"
)
_PUT_OFF: Final = re.compile(
    r"\b(?:not (?:just |quite |right )?(?:yet|now|today|at (?:the moment|this time))"
    r"|(?:maybe |perhaps )later|no need|(?:wont be|not|isnt) necessary|just (?:looking|browsing)"
    r"|think about it|hold off|never ?mind|forget it|changed my mind)\b"
)
_BOOKS: Final = re.compile(
    rf"\b(?:{_BOOK}{_OBJECT}|(?:ill|i will|well|we will) take (?:it|that))\b"
)
_GO_AHEAD: Final = re.compile(
    r"(?<!not )(?<!dont )\b(?:lets do (?:it|that)|go ahead|go on then|go for it)\W*$"
)


def read_go_ahead(left: Remainder) -> None:
    """For when an item has just been spoken of, and so is what there is to go ahead with."""
    if not left.acts and list(left.take(_GO_AHEAD)):
        left.acts.append(Act("book"))


def is_about_a_booking(text: str) -> bool:
    """Say whether a text speaks of a booking as one that has been made."""
    return bool(_CANCEL.search(text) or (_REFERENCE.search(text) and not _BOOKS.search(text)))


def read_booking_moves(left: Remainder, *, booked: bool, awaiting: bool) -> None:
    """A booking that has been made is undone only by a plain "cancel"."""
    if list(left.take(_REFERENCE)):
        left.acts.append(Act("request", REFERENCE))
    cancel = _CANCEL.search(left.text)
    if cancel and not _IN_THEORY.search(left.whole):
        left.blank(cancel)
        left.acts = [Act("nobook")]
    elif list(left.take(_REFUSAL)) or (awaiting and list(left.take(_PUT_OFF))):
        if not booked:
            left.acts.append(Act("nobook"))
    elif cancel:
        left.text = ""
        left.acts = [Act("request", REFERENCE) if booked else Act("help")]
    else:
        for found in left.take(_BOOKS):
            before = left.clause_before(found)
            wonders = re.match(r"(?:do|would|will) (?:i|we|you) (?:need|have) to $", before)
            if not wonders and not (booked and "thank" in before) and Act("book") not in left.acts:
                left.acts.append(Act("book"))
