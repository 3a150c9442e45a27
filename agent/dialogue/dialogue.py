"""One dialogue's state, and what a rule set has to supply."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.actions import Action, action_set
from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard
from askless.agent.dialogue.belief import Belief, Evidence
from askless.agent.dialogue.episode import Ending, Episode, Pick, Turn
from askless.agent.domain.domain import Domain
from askless.agent.domain.matches import Matches
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Wish


class Dialogue(ABC):
    """A state machine that alternates `hear` and `record`, starting with `hear`.

    The state depends only on what those two were given, so stored turns rebuild it. `mask` and
    `realise` are valid between them and must change nothing.
    """

    turn_limit: ClassVar[int]

    def __init__(self, domain: Domain, carried: Acts = ()) -> None:
        self.domain = domain
        self.carried = carried
        self.actions = action_set(domain.name, domain.searchable)
        self.belief = Belief()
        self.turns: list[Turn] = []
        self.heard: Heard = ()
        self.evidence = Evidence()
        self.accepted: dict[str, Wish] = {}
        """The searchable slots whose likeliest wish is taken as a constraint, in slot order."""
        self.last_acts: Acts = (Act("hello", domain=domain.name),)
        self.last_offer: str | None = None
        self.offers_since_no_match: list[str] = []
        self.just_offered = False
        self.just_found_nothing = False
        self.observations: list[tuple[NDArray[np.float32], list[bool]]] = []
        """The features and mask of each turn, if a learner saw them; it saves deriving them."""

    def hear(self, heard: Heard) -> None:
        """Track the user's turn. Next, pick an action, `realise` it and `record` the turn."""
        self.heard = heard
        self.evidence = self._weigh(heard)
        self.belief.update(self.evidence)
        self._settle()

    def extend(self, pick: Pick, acts: Acts) -> bool:
        """Add a pick and its acts to the turn. If that ends the turn, record it and say so."""
        self.record(Turn(self.heard, (pick,), acts))
        return True

    def note(self, action: Action) -> bool:
        """Move on to the turn's next pick, or say that this action was its last."""
        return True

    def place(self, action: Action) -> int | None:
        """Return a stored action's place in the mask, or None if the catalogue has lost it."""
        return self.actions.place(action)

    def held(self) -> Iterator[tuple[str, str, Wish]]:
        """Yield the domain, slot and wish of all that the user is taken to want."""
        return ((self.domain.name, slot, wish) for slot, wish in self.accepted.items())

    def record(self, turn: Turn) -> None:
        """Note the agent's answer to what was last heard."""
        self.turns.append(turn)
        self.last_acts = turn.acts
        opening = turn.acts[0]
        name = opening.value if opening.slot == NAME and opening.intent == "inform" else None
        self.just_found_nothing = name == NO_NAME
        self.just_offered = name is not None and name != NO_NAME
        if self.just_found_nothing:
            self.offers_since_no_match = []
        elif name is not None:
            self.last_offer = name
            self.offers_since_no_match.append(name)

    def last_kind(self) -> str:
        """Return the kind of the action that ended the agent's last turn, if there has been one."""
        picks = self.turns[-1].picks if self.turns else ()
        return picks[-1].action.kind if picks else ""

    def matches(self) -> Matches:
        """Return the rows that meet the accepted wishes."""
        return self.domain.search(
            tuple([entry for entry in self.accepted.items() if entry[1] != DONTCARE])
        )

    def ending(self) -> Ending | None:
        """Say why the agent's last turn closed the dialogue, or None if it is still open."""
        if len(self.turns) >= self.turn_limit:
            return "turn_limit"
        return "goodbye" if self.last_acts[0].intent == "bye" else None

    def episode(self, identifier: str, otherwise: Ending = "abandoned") -> Episode:
        """Return the record, ended as `otherwise` unless the agent closed the dialogue."""
        return Episode(identifier, tuple(self.turns), self.ending() or otherwise, self.carried)

    @abstractmethod
    def mask(self) -> list[bool]:
        """Say which of `actions.all` may be picked now. At least one may."""

    @abstractmethod
    def realise(self, action: Action, rng: Random) -> Acts:
        """Fill an action with values. An offer or answer opens with `inform` of the name."""

    def _weigh(self, heard: Heard) -> Evidence:
        """Turn hypotheses into evidence. A rule set that keeps `hear` supplies this."""
        raise NotImplementedError

    def _settle(self) -> None:
        """Bring `belief.method` and `accepted` up to date with `evidence`. Likewise."""
        raise NotImplementedError
