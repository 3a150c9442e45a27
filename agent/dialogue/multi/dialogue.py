"""A dialogue that moves between catalogues."""

from collections.abc import Iterator
from random import Random

from askless.agent.dialogue.actions import Action, Candidate
from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Ending, Pick, Turn
from askless.agent.dialogue.multi.actions import CLOSING, topic_actions
from askless.agent.dialogue.multi.people_topic import PeopleTopic
from askless.agent.dialogue.multi.routing import route
from askless.agent.dialogue.multi.topic import Topic
from askless.agent.dialogue.multi.woz_topic import WozTopic
from askless.agent.domain.multi import REFERENCE, MultiDomain
from askless.agent.domain.wish import Wish


class MultiDialogue(Dialogue):
    """A turn answers each catalogue that the user spoke of, with picks up to a closing one.

    `topics` holds the catalogues brought up so far, the latest last. `topic` is the one that the
    next pick is about, and `actions` and the mask are its own. Until one is brought up, `topics`
    is empty and the agent can only ask what the user is looking for.
    """

    turn_limit = 60
    domain: MultiDomain

    def __init__(self, domain: MultiDomain, carried: Acts = ()) -> None:
        super().__init__(domain, carried)
        self.last_acts = (Act("hello"),)
        self.topics: dict[str, Topic] = {}
        self.waiting: list[Topic] = []
        """The topics still to be answered this turn, after `topic`."""
        self.spoken: list[Topic] = []
        """The topics that the user's last turn was about."""
        self._rules: type[Topic] = WozTopic if domain.multiwoz else PeopleTopic
        self._picks: list[Pick] = []
        self._acts: list[Act] = []
        self._focus(WozTopic(next(iter(domain.parts.values())), domain.width))
        if carried:
            self._take_up((Hypothesis(carried, 1.0),))

    def hear(self, heard: Heard) -> None:
        self.heard = heard
        if heard and heard[0].typed and not self.turns and self._rules is WozTopic:
            # Whoever types is a person, and is owed manners whatever the catalogues are.
            self._rules, self.topics = PeopleTopic, {}
            self._take_up((Hypothesis(self.carried, 1.0),))
        self._take_up(heard)

    def allowed(self) -> list[Candidate]:
        """Return the kinds of action, with their slots, that `topic` may pick next."""
        if self.topics:
            return self.topic.allowed()
        leaves = any(act.intent == "bye" for each in self.heard[:1] for act in each.acts)
        return [("bye" if leaves else "repeat", None)]

    def mask(self) -> list[bool]:
        return self.actions.mask(self.allowed())

    def realise(self, action: Action, rng: Random) -> Acts:
        if not self.topics:
            return (Act("bye" if action.kind == "bye" else "hello"),)
        if action.kind == "reqmore" and self.waiting:
            return ()
        return self.topic.realise(action.kind, action.slot, rng)

    def extend(self, pick: Pick, acts: Acts) -> bool:
        self._picks.append(pick)
        self._acts += acts
        if over := self.note(pick.action):
            self.record(Turn(self.heard, tuple(self._picks), tuple(self._acts)))
        return over

    def note(self, action: Action) -> bool:
        kind = action.kind
        self.topic.draft.append((kind, action.slot))
        if kind not in CLOSING:
            return not self.topics
        if kind == "bye" or not self.waiting:
            return True
        self._focus(self.waiting.pop(0))
        return False

    def place(self, action: Action) -> int | None:
        if (part := self.domain.parts.get(action.domain)) is None:
            return None
        return topic_actions(part.name, part.slots, self.domain.width).place(action)

    def record(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.last_acts = turn.acts
        self._picks, self._acts = [], []
        if self.topics and len(self.spoken) == 1:
            self.topic.record(turn.picks, turn.acts)
        elif self.topics:
            for topic in self.spoken:
                picks = [pick for pick in turn.picks if pick.action.domain == topic.part.name]
                topic.record(picks, [act for act in turn.acts if act.domain == topic.part.name])
            self._focus(self.spoken[-1])

    def ending(self) -> Ending | None:
        if len(self.turns) >= self.turn_limit:
            return "turn_limit"
        return "goodbye" if self.last_acts[-1].intent == "bye" else None

    def held(self) -> Iterator[tuple[str, str, Wish]]:
        for name, topic in self.topics.items():
            wishes = topic.accepted | topic.booking.details
            if isinstance(topic, PeopleTopic) and (made := topic.booking.reference(topic.row)):
                wishes[REFERENCE] = made
            yield from ((name, slot, wish) for slot, wish in wishes.items())

    def _take_up(self, heard: Heard) -> None:
        routed = route(self, heard)
        if not routed and self.topics:
            routed = {self.topic.part.name: (Hypothesis((Act("null"),), 1.0),)}
        self.spoken = []
        for name, hypotheses in routed.items():
            topic = self.topics.pop(name, None) or self._rules(
                self.domain.parts[name], self.domain.width
            )
            self.topics[name] = topic
            topic.hear(hypotheses)
            self.spoken.append(topic)
        if self.spoken:
            first, *self.waiting = self.spoken
            self._focus(first)

    def _focus(self, topic: Topic) -> None:
        self.topic, self.actions, self.belief = topic, topic.actions, topic.belief
