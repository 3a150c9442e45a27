"""A simulated person's typed conversation with the handcrafted policy, for reading."""

from random import Random

from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.language.conversation import Conversation
from askless.agent.language.for_domain import speech_for, understanding_for
from askless.clients.simulated.multi.typing import typing_visitors
from askless.clients.simulated.people import Person
from askless.clients.simulated.people.typist import Typist
from askless.clients.simulated.user import SimulatedUser


def sample_conversation(domain: Domain, seed: int) -> list[tuple[str, str]]:
    """Return (speaker, text) pairs, the speakers being "agent" and "user"."""
    conversation = Conversation(domain, understanding_for(domain), speech_for(domain))
    if isinstance(domain, MultiDomain):
        searched = any(part.domain.searchable for part in domain.parts.values())
        if not searched:
            return [("agent", conversation.opening)]
        return converse(conversation, typing_visitors(domain, typos=0)(Random(seed)))
    return converse(conversation, Person(domain, Typist(domain, typos=0), Random(seed)))


def converse(conversation: Conversation, user: SimulatedUser) -> list[tuple[str, str]]:
    """Let a user who types talk until either side ends the dialogue."""
    lines = [("agent", conversation.opening)]
    while not user.done and conversation.dialogue.ending() is None:
        text = user.reply(conversation.dialogue.last_acts)
        if isinstance(text, str):
            lines += [("user", text), ("agent", conversation.reply(text))]
    return lines
