"""What the belief forgets: how often things were asked, heard and shown."""

from collections import Counter
from itertools import pairwise

from askless.agent.dialogue.acts import Heard
from askless.agent.dialogue.dialogue import Dialogue


class History:
    """Tallies over the turns so far, counting only each turn's first hypothesis."""

    __slots__ = ("asked", "heard", "intents", "offer_age", "offers", "repeats", "shown", "told")

    def __init__(self, dialogue: Dialogue) -> None:
        self.asked: dict[tuple[str, str | None], int] = {}
        """Times each (kind, slot) was picked."""
        self.heard: dict[tuple[str | None, str | None], int] = {}
        """Times the user gave or affirmed each (slot, value)."""
        self.told: set[str | None] = set()
        """Slots that the user brought up without being asked."""
        self.shown: set[str | None] = set()
        """Slots that the agent has given for the latest offer."""
        self.intents: Counter[str] = Counter()
        """The user's intents since the latest offer was first made."""
        self.offers = self.offer_age = 0
        turns = dialogue.turns
        self.repeats = sum(first.acts == second.acts for first, second in pairwise(turns))

        offer = None
        if turns:
            self._hear(turns[0].heard, "hello", None, None)
        answers = [*[turn.heard for turn in turns[1:]], dialogue.heard]
        for turn, answer in zip(turns, answers, strict=False):
            action, opening = turn.picks[0].action, turn.acts[0]
            key = action.kind, action.slot
            self.asked[key] = self.asked.get(key, 0) + 1
            self.offer_age += 1
            if opening.intent == "inform" and opening.value != "none":
                if opening.value != offer:
                    offer, self.offer_age = opening.value, 0
                    self.offers += 1
                    self.shown.clear()
                    self.intents.clear()
                self.shown.update([act.slot for act in turn.acts])
            self._hear(answer, opening.intent, opening.slot, opening.value)
        if not turns:
            self._hear(dialogue.heard, "hello", None, None)

    def _hear(self, heard: Heard, prompt: str, slot: str | None, value: str | None) -> None:
        if not heard or not (acts := heard[0].acts):
            return
        intent, counts = acts[0].intent, self.heard
        self.intents[intent] += 1
        if intent == "affirm" and prompt == "confirm":
            counts[slot, value] = counts.get((slot, value), 0) + 1
        for act in acts[1:] if intent == "deny" else acts:
            if act.value is not None:
                key = act.slot or slot, act.value
                counts[key] = counts.get(key, 0) + 1
                if key[0] != slot:
                    self.told.add(act.slot)
