"""A policy as a file: what `evaluate` tests and a server runs."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.agent.policy.actor import Actor, Explore, LearnedPolicy
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.recipes import RECIPES
from askless.agent.policy.recipes_multi import recipes_for
from askless.clients.simulated.task import Task
from askless.server.learning.checkpoint import read_checkpoint, write_checkpoint


@dataclass(frozen=True)
class Brain:
    """An actor of the kind that `--policy` names, with the features it reads."""

    kind: str
    domain: Domain
    encoder: Encoder
    actor: Actor

    @classmethod
    def untrained(cls, kind: str, domain: Domain) -> Self:
        if (recipe := recipes_for(domain).get(kind)) is None:
            raise InputError(f"--policy {kind} is for one catalogue, and {domain.name} has several")
        encoder = recipe.encoder(domain)
        actions = len(Task(domain).dialogue().actions.all)
        return cls(kind, domain, encoder, recipe.actor(encoder.size, actions))

    @classmethod
    def load(cls, path: Path, domain: Domain) -> Self:
        tensors, facts = read_checkpoint(path)
        if facts.get("policy") not in RECIPES:
            raise InputError(f"{path} does not hold a policy that this version knows")
        if facts.get("several", False) != isinstance(domain, MultiDomain):
            raise InputError(
                f"{path} holds a policy for {facts['domain']}, which cannot talk about "
                f"{domain.name}: only one of the two has several catalogues."
            )
        brain = cls.untrained(facts["policy"], domain)
        if brain.kind != "shared-dqn" and facts["layout"] != layout(domain):
            raise InputError(
                f"{path} holds a {brain.kind} policy for the columns of {facts['domain']}, "
                f"which differ from those of {domain.name}. Only shared-dqn fits any catalogue."
            )
        try:
            brain.actor.load_state_dict(tensors)
        except RuntimeError as error:
            raise InputError(f"{path} does not fit a {brain.kind} policy: {error}") from error
        return brain

    def save(self, path: Path) -> None:
        facts = {"policy": self.kind, "domain": self.domain.name, "layout": layout(self.domain)}
        several = {"several": isinstance(self.domain, MultiDomain)}
        write_checkpoint(path, self.actor.state_dict(), {**facts, **several})

    def policy(self, explore: Explore = "never") -> LearnedPolicy:
        """The policy shares this actor's weights, so it changes if they are trained further."""
        return LearnedPolicy(self.encoder, self.actor, explore)


def layout(domain: Domain) -> str:
    """Return a digest of the slots and values on which flat feature vectors depend."""
    if isinstance(domain, MultiDomain):
        parts = [(part.name, part.slots, layout(part.domain)) for part in domain.parts.values()]
        return sha256(repr(parts).encode()).hexdigest()
    slots = [(slot.name, slot.values) for slot in domain.slots.values()]
    return sha256(repr((domain.searchable, slots)).encode()).hexdigest()
