"""A domain, a rule set, and the simulated users that go with them."""

from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Final, NamedTuple

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.benchmark import BenchmarkDialogue, UnmaskedDialogue
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.clients.simulated.agenda.goal import Goals
from askless.clients.simulated.agenda.habits import STANDARD, UNFRIENDLY, Ranges, draw_habits
from askless.clients.simulated.agenda.noise import MODERATE, SEVERE, Noise, NoiseSet, hear_truly
from askless.clients.simulated.agenda.user import AgendaUser
from askless.clients.simulated.multi.agenda_user import WozUser
from askless.clients.simulated.multi.frequencies import frequencies_for
from askless.clients.simulated.multi.goals import WozGoals
from askless.clients.simulated.multi.visitor import Visitor
from askless.clients.simulated.people import people
from askless.clients.simulated.user import Population


class Environment(NamedTuple):
    rules: type[BenchmarkDialogue]
    habits: Ranges = STANDARD
    error_rate: float = 0.0
    noise: NoiseSet | None = None


ENVIRONMENTS: Final = {
    1: Environment(BenchmarkDialogue),
    2: Environment(UnmaskedDialogue),
    3: Environment(BenchmarkDialogue, STANDARD, 0.15, MODERATE),
    4: Environment(UnmaskedDialogue, STANDARD, 0.15, MODERATE),
    5: Environment(BenchmarkDialogue, UNFRIENDLY, 0.15, MODERATE),
    6: Environment(BenchmarkDialogue, STANDARD, 0.30, SEVERE),
}


class Task:
    """One of the benchmark's environments, or with `env` None the rules and users for people.

    Several catalogues have their own. MultiWOZ's goals are as frequent as those of the `corpus`.
    """

    def __init__(
        self, domain: Domain, env: int | None = None, seed: int = 0, corpus: Path | None = None
    ) -> None:
        if env is not None and isinstance(domain, MultiDomain):
            raise InputError(f"--env is for one catalogue, and {domain.name} has several")
        self.domain, self.env, self.seed, self._corpus = domain, env, seed, corpus
        self._rules = PeopleDialogue if env is None else ENVIRONMENTS[env].rules

    def dialogue(self, carried: Acts = ()) -> Dialogue:
        if isinstance(self.domain, MultiDomain):
            return MultiDialogue(self.domain, carried)
        return self._rules(self.domain, carried)

    @cached_property
    def users(self) -> Population:
        if isinstance(self.domain, MultiDomain):
            return _of_several(self.domain, self._corpus)
        if self.env is None:
            return people(self.domain)
        _, habits, error_rate, table = ENVIRONMENTS[self.env]
        goals = Goals(self.domain)
        channel = Noise(self.domain, error_rate, table, self.seed).hear if table else hear_truly

        def user(rng: Random) -> AgendaUser:
            return AgendaUser(self.domain, goals.draw(rng), draw_habits(habits, rng), channel, rng)

        return user


def _of_several(domain: MultiDomain, corpus: Path | None) -> Population:
    if not domain.multiwoz:
        return partial(Visitor, domain)
    goals = WozGoals(domain, frequencies_for(domain, corpus))
    return lambda rng: WozUser(goals.draw(rng), rng)
