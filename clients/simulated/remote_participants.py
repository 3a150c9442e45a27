"""Simulated people who take part in a study: they want what their task card says, and type."""

from random import Random

from askless.agent.dialogue.acts import Acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.clients.errands import errands_of
from askless.clients.simulated.multi.typing import TypingVisitor
from askless.clients.simulated.people import Person
from askless.clients.simulated.people.goal import Goal
from askless.clients.simulated.people.typist import Typist
from askless.clients.simulated.user import SimulatedUser


class Participants:
    def __init__(self, study: str, domain: Domain) -> None:
        self.study, self._domain = study, domain
        parts = domain.parts.values() if isinstance(domain, MultiDomain) else ()
        catalogues = [part.domain for part in parts] or [domain]
        self._typists = {each.name: Typist(each) for each in catalogues if each.searchable}

    def given(self, task: Acts, rng: Random) -> SimulatedUser:
        errands = [
            (each.domain.name, Goal(dict(each.wishes), each.questions), each.booking)
            for each in errands_of(task, self._domain)
        ]
        if isinstance(self._domain, MultiDomain):
            return TypingVisitor(self._domain, self._typists, rng, errands)
        ((name, goal, _),) = errands
        return Person(self._domain, self._typists[name], rng, goal)
