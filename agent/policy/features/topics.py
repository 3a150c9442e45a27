"""Features of the catalogue that a pick is about. They name no catalogue, slot or value."""

from math import log1p
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.multi.actions import TOPIC_KINDS, TOPIC_SLOT_KINDS
from askless.agent.dialogue.multi.topic import Topic
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE

_KINDS: Final = {kind: at for at, kind in enumerate((*TOPIC_SLOT_KINDS, *TOPIC_KINDS))}
_STANDING: Final = 27
TOPIC_FEATURES: Final = _STANDING + 2 * len(_KINDS)
TOPIC_SLOT_FEATURES: Final = 16


class TopicFeatures:
    """`TOPIC_FEATURES` numbers, then `TOPIC_SLOT_FEATURES` for each slot, then the part's number.

    A slot's first feature is 1, and padding is all 0. Only a committee reads the part's number.
    """

    portable = TOPIC_FEATURES

    def __init__(self, domain: Domain) -> None:
        assert isinstance(domain, MultiDomain)
        self.size = TOPIC_FEATURES + TOPIC_SLOT_FEATURES * domain.width + 1
        self._numbers = {name: at for at, name in enumerate(domain.parts)}

    def encode(self, dialogue: Dialogue) -> NDArray[np.float32]:
        assert isinstance(dialogue, MultiDialogue)
        topic = dialogue.topic
        if topic.features is None or not topic.draft:
            topic.features = self._afresh(dialogue, topic)
        features, slots, left = topic.features.copy(), topic.part.slots, len(topic.questions)
        for kind, slot in topic.draft:
            features[_STANDING + _KINDS[kind]] = 1
            if slot in slots:
                at = TOPIC_FEATURES + TOPIC_SLOT_FEATURES * slots.index(slot)
                features[at + 1 + (kind == "tell")] = 1
                if kind == "tell" and slot in topic.questions:
                    features[at + 3], left = 0, left - 1
        features[:3] = min(len(topic.draft), 8) / 4, left > 0, min(left, 4) / 2
        return features

    def _afresh(self, dialogue: MultiDialogue, topic: Topic) -> NDArray[np.float32]:
        features = np.zeros(self.size, dtype=np.float32)
        slots = _slots(topic)
        features[:_STANDING] = _standing(dialogue, topic)
        features[TOPIC_FEATURES : TOPIC_FEATURES + len(slots)] = slots
        for kind, _ in topic.past[-1] if topic.past else ():
            features[_STANDING + len(_KINDS) + _KINDS[kind]] = 1
        features[-1] = self._numbers[topic.part.name]
        return features


def _standing(dialogue: MultiDialogue, topic: Topic) -> list[float]:
    """The first three are left for the draft's length and the questions that it leaves open."""
    part, booking, count = topic.part, topic.booking, topic.matches.count
    firm = sum(wish != DONTCARE for wish in topic.accepted.values())
    detailed = any(slot in part.details for slot in topic.stated)
    return [
        *(0, 0, 0),
        *(count == 0, count == 1, 2 <= count <= 4, log1p(count) / 5),
        *(firm == 0, firm / 3, NAME in topic.accepted),
        *(bool(topic.stated) and not detailed, detailed, topic.leaving),
        *(NAME in topic.told, bool(topic.told), not topic.past, min(len(topic.past), 8) / 4),
        *(part.bookable, part.anonymous, not part.domain.searchable),
        *(booking.wanted, booking.offered, booking.declined),
        *(booking.ready(topic.row), bool(booking.made), not booking.missing()),
        bool(dialogue.waiting),
    ]


def _slots(topic: Topic) -> list[float]:
    """The second and third features say that the draft asks about the slot, and that it tells."""
    part, details = topic.part, topic.booking.details
    splits = dict(zip(part.domain.searchable, topic.matches.splits, strict=True))
    asked = [slot for turn in topic.past for kind, slot in turn if kind != "tell"]
    just_asked = [slot for kind, slot in topic.past[-1] if kind != "tell"] if topic.past else []
    features: list[float] = []
    for slot in part.slots:
        ranked = topic.belief.wishes.get(slot, [])
        features += (
            *(1, 0, 0, slot in topic.questions),
            *(slot in splits, slot in part.details, slot in part.times, splits.get(slot, 0)),
            ranked[0][1] if ranked else slot in details,
            ranked[1][1] if len(ranked) > 1 else 0,
            bool(ranked) and ranked[0][0] == DONTCARE,
            *(slot in topic.stated, slot in topic.told),
            *(min(asked.count(slot), 3) / 2, slot in just_asked),
            part.slots.index(slot) == len(splits),
        )
    return features
