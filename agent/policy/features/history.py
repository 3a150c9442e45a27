"""What the belief forgets: how often things were asked, heard and shown."""

from itertools import pairwise

from askless.agent.dialogue.acts import NO_NAME, Act, Heard
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Turn
from askless.agent.domain.slot import NAME

_OPENING = Act("hello")


class History:
    """Tallies over the turns so far, counting only each turn's first hypothesis."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.asked: dict[tuple[str, str | None], int] = {}
        """Times each (kind, slot) was picked."""
        self.heard: dict[tuple[str | None, str | None], int] = {}
        """Times the user gave or affirmed each (slot, value)."""
        self.checked: dict[str | None, str] = {}
        """Values that the user asked about and has not stated since. They hint at a wish."""
        self.told: set[str | None] = set()
        """Slots that the user brought up without being asked."""
        self.shown: set[str | None] = set()
        """Slots that the agent has given for the latest offer."""
        self.intents: set[str] = set()
        """The user's intents since the latest offer was first made."""
        self.offers = self.offer_age = 0
        self._offer: str | None = None
        turns = dialogue.turns
        self.repeats = sum([first.acts == second.acts for first, second in pairwise(turns)])

        prompt = _OPENING
        for turn in turns:
            self._hear(turn.heard, prompt)
            self._say(turn)
            prompt = turn.acts[0]
        self._hear(dialogue.heard, prompt)

    def _say(self, turn: Turn) -> None:
        action, opening = turn.picks[0].action, turn.acts[0]
        key = action.kind, action.slot
        self.asked[key] = self.asked.get(key, 0) + 1
        self.offer_age += 1
        if opening.slot == NAME and opening.value != NO_NAME:
            if opening.value != self._offer:
                self._offer, self.offer_age = opening.value, 0
                self.offers += 1
                self.shown.clear()
                self.intents.clear()
            self.shown.update([act.slot for act in turn.acts])

    def _hear(self, heard: Heard, prompt: Act) -> None:
        if not heard or not (acts := heard[0].acts):
            return
        intent, counts = acts[0].intent, self.heard
        self.intents.add(intent)
        if intent == "affirm" and prompt.intent == "confirm":
            key = prompt.slot, prompt.value
            counts[key] = counts.get(key, 0) + 1
        for act in acts[1:] if intent == "deny" else acts:
            if act.value is None:
                continue
            key = act.slot or prompt.slot, act.value
            counts[key] = counts.get(key, 0) + 1
            if key[0] != prompt.slot:
                self.told.add(act.slot)
            if intent == "confirm":
                self.checked[act.slot] = act.value
            else:
                self.checked.pop(key[0], None)
