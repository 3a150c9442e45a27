"""What is kept track of about booking an item of one catalogue."""

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.domain.multi import REFERENCE, Part
from askless.agent.domain.wish import DONTCARE


class Booking:
    """`made` holds each booked row's reference and the details that it was booked with."""

    __slots__ = ("declined", "details", "made", "offered", "part", "wanted")

    def __init__(self, part: Part) -> None:
        self.part = part
        self.details: dict[str, str] = {}
        self.made: dict[int, tuple[str, dict[str, str]]] = {}
        self.wanted = self.declined = self.offered = False

    def give(self, slot: str, value: str) -> None:
        if not self.part.bookable:
            self.details[slot] = value
        elif value != DONTCARE:
            self.details[slot] = value
            self.wanted, self.declined = True, False

    def decline(self) -> None:
        self.wanted, self.declined = False, True

    def missing(self) -> list[str]:
        """Return the details still to be given. One time of day is enough."""
        details, times = self.details, self.part.times
        timed = not details.keys().isdisjoint(times)
        return [s for s in self.part.details if s not in details and not (timed and s in times)]

    def ready(self, row: int | None) -> bool:
        """Say whether the row can be booked, and has not been with just these details."""
        part = self.part
        if row is None or not part.bookable or len(self.details) < len(part.details):
            return False
        return not self.declined and (row not in self.made or self.made[row][1] != self.details)

    def reference(self, row: int | None) -> str | None:
        return self.made[row][0] if row is not None and row in self.made else None

    def record(self, act: Act, row: int | None) -> None:
        """Note one of the agent's acts about the row."""
        if act.intent == "offerbook":
            self.offered = True
        elif act.slot == REFERENCE and row is not None:
            if act.intent == "book":
                self.made[row] = act.value or "", self.details.copy()
            elif act.intent == "nobook":
                self.made.pop(row, None)

    def acts(self, intent: str) -> Acts:
        """Return the details given so far."""
        part, details = self.part, self.details
        return tuple(
            Act(intent, s, details[s], "=", part.name) for s in part.details if s in details
        )
