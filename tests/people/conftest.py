from random import Random

import pytest

from askless.agent.dialogue.core import Choice, respond
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.policy.handcrafted_people import choose_for_people


class Handcrafted:
    def choose(self, dialogues, rng):
        return [choose_for_people(dialogue, rng) for dialogue in dialogues]


class Careless:
    """Picks any action that the mask allows."""

    def choose(self, dialogues, rng):
        return [Choice(rng.choices(one.actions.all, one.mask())[0]) for one in dialogues]


@pytest.fixture(scope="session")
def handcrafted():
    return Handcrafted()


@pytest.fixture(scope="session")
def careless():
    return Careless()


@pytest.fixture(scope="session")
def meet():
    """Run one dialogue between a simulated user and a policy."""

    def run(domain, user, policy):
        dialogue, rng = PeopleDialogue(domain), Random(0)
        while not user.done and dialogue.ending() is None:
            if (heard := user.reply(dialogue.last_acts)) is not None:
                respond([dialogue], [heard], policy, "test", rng)
        return dialogue

    return run
