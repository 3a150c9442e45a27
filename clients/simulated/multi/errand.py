"""What a user wants of one catalogue."""

from msgspec import Struct

from askless.agent.dialogue.multi.woz_topic import wish_for
from askless.agent.domain.matches import Matches
from askless.agent.domain.multi import Part
from askless.agent.domain.wish import Constraints


class Errand(Struct):
    """`first_choice`, if any, is asked for in place of `constraints` until it is refused."""

    part: Part
    constraints: dict[str, str]
    requests: list[str] = []
    booking: dict[str, str] = {}
    first_choice: dict[str, str] | None = None

    def wishes(self) -> Constraints:
        """Return the constraints that narrow a search: a taxi's do not."""
        part, informable = self.part, self.part.domain.informable
        given = sorted(self.constraints.items())
        return tuple([(s, wish_for(part, s, value)) for s, value in given if s in informable])

    def matches(self) -> Matches:
        return self.part.domain.search(self.wishes())
