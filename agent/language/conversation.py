"""A typed conversation with the handcrafted policy, in process."""

from random import Random

from askless.agent.dialogue.episode import Pick, Turn
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.domain import Domain
from askless.agent.language.speech import Speech
from askless.agent.language.understanding import Understanding
from askless.agent.policy.handcrafted_people import choose_for_people


class Conversation:
    def __init__(self, domain: Domain, understanding: Understanding, speech: Speech) -> None:
        self.dialogue = PeopleDialogue(domain)
        self.opening = speech.say(self.dialogue.last_acts, self.dialogue)
        self._understanding = understanding
        self._speech = speech
        self._rng = Random(0)

    def reply(self, text: str) -> str:
        dialogue = self.dialogue
        dialogue.hear(self._understanding.hear(text, dialogue))
        action = choose_for_people(dialogue, self._rng).action
        acts = dialogue.realise(action, self._rng)
        turn = Turn(dialogue.heard, (Pick(action, 1.0, "handcrafted"),), acts, text)
        dialogue.record(turn)
        turn.reply = self._speech.say(acts, dialogue)
        return turn.reply
