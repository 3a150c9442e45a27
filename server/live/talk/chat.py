"""One dialogue in a server's memory."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from askless.agent.dialogue.actions import SLOT_KINDS
from askless.agent.dialogue.core import retrace
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Turn
from askless.agent.domain.multi import MultiDomain
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.store.facts import Header


@dataclass(slots=True)
class Chat:
    """A copy of what is stored, owned by one socket. After a failed write it must be dropped.

    With no `brain` the handcrafted policy answers. `rated` is whether its user has rated it.
    """

    header: Header
    dialogue: Dialogue
    brain: Brain | None
    rated: bool = False
    token: str | None = None

    def is_outdated(self) -> bool:
        """Say whether it stopped at a question about a column that the catalogue has lost."""
        domain = self.dialogue.domain
        known: Mapping[str, Container[str]] = {domain.name: domain.slots}
        if isinstance(domain, MultiDomain):
            known = {name: part.known for name, part in domain.parts.items()}
        asked = (act for act in self.dialogue.last_acts if act.intent in SLOT_KINDS)
        return any(act.slot and act.slot not in known.get(act.domain or "", ()) for act in asked)


def rebuilt(task: Task, header: Header, turns: Sequence[Turn]) -> Dialogue:
    dialogue = task.dialogue(header.carried)
    for _ in retrace(dialogue, turns):
        pass
    return dialogue
