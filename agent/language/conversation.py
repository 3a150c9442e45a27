"""A typed conversation with the handcrafted policy, in process."""

from random import Random

from askless.agent.dialogue.core import respond
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.language.for_domain import AnySpeech, AnyUnderstanding
from askless.agent.policy.handcrafted import Handcrafted


class Conversation:
    def __init__(self, domain: Domain, understanding: AnyUnderstanding, speech: AnySpeech) -> None:
        several = isinstance(domain, MultiDomain) and MultiDialogue(domain)
        self.dialogue = several or PeopleDialogue(domain)
        self.opening = speech.say(self.dialogue.last_acts, self.dialogue)
        self._understanding = understanding
        self._speech = speech
        self._rng = Random(0)

    def reply(self, text: str) -> str:
        dialogue = self.dialogue
        heard = self._understanding.hear(text, dialogue)
        [turn] = respond([dialogue], [heard], Handcrafted(), "handcrafted", self._rng)
        turn.text, turn.reply = text, self._speech.say(turn.acts, dialogue)
        return turn.reply
