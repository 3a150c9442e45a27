"""What a dialogue keeps about one of its catalogues, and what a rule set has to supply."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.acts import Act, Acts, Heard
from askless.agent.dialogue.belief import Belief
from askless.agent.dialogue.episode import Pick
from askless.agent.dialogue.multi.actions import topic_actions
from askless.agent.dialogue.multi.booking import Booking
from askless.agent.domain.matches import Matches
from askless.agent.domain.multi import Part
from askless.agent.domain.wish import Wish


class Topic(ABC):
    """It hears only the acts about its catalogue, in the catalogue's own spelling."""

    belief: Belief
    accepted: dict[str, Wish]
    matches: Matches
    row: int | None
    """The item being talked about."""
    questions: Collection[str]
    """The slots that the user has asked about and not been told."""

    def __init__(self, part: Part, width: int) -> None:
        self.part = part
        self.actions = topic_actions(part.name, part.slots, width)
        self.booking = Booking(part)
        self.stated: list[str] = []
        """The slots and details that the user's last turn gave a value for."""
        self.leaving = False
        self.told: set[str | None] = set()
        """The slots that the agent has given for the row."""
        self.draft: list[Candidate] = []
        """What has been picked so far this turn."""
        self.past: list[list[Candidate]] = []
        """What was picked in each earlier turn."""
        self.features: NDArray[np.float32] | None = None
        """How things stood as this turn began, if a learner has looked; it saves deriving them."""

    def record(self, picks: Sequence[Pick], acts: Sequence[Act]) -> None:
        """Note this catalogue's share of the agent's turn."""
        self.past.append([(pick.action.kind, pick.action.slot) for pick in picks])
        self.draft, self.features = [], None
        self._note(picks, acts)

    @abstractmethod
    def hear(self, heard: Heard) -> None: ...

    @abstractmethod
    def allowed(self) -> list[Candidate]:
        """Return what may be picked next, given the draft. A turn never repeats a pick."""

    @abstractmethod
    def realise(self, kind: str, slot: str | None, rng: Random) -> Acts: ...

    @abstractmethod
    def _note(self, picks: Sequence[Pick], acts: Sequence[Act]) -> None: ...
