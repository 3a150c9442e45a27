"""Turns recorded dialogues into picks, by leading the agent's own tracker through them.

So a wizard's turn and a policy's have the same features and masks, and nothing else differs.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Final

import numpy as np
import torch
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.acts import Act, Acts, Hypothesis
from askless.agent.dialogue.core import Choice, answer
from askless.agent.dialogue.episode import Episode
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.domain.multi import COUNT, REFERENCE, MultiDomain, Part, squash
from askless.agent.domain.slot import NAME
from askless.agent.policy.cloning import Demonstration
from askless.agent.policy.features.encoder import Encoder, observe

_ORDER: Final = (
    *("nooffer", "count", "inform", "tell", "select", "book", "inform_byname"),
    *("request", "offerbook"),
)
_LIKENESS: Final = 75


def demonstrations(
    domain: MultiDomain, encoder: Encoder, episodes: Iterable[Episode]
) -> list[Demonstration]:
    """Return the dialogues that have something to show about the domain's catalogues."""
    shown = (demonstrate(MultiDialogue(domain), encoder, episode) for episode in episodes)
    return [each for each in shown if each is not None]


def demonstrate(
    dialogue: MultiDialogue, encoder: Encoder, episode: Episode
) -> Demonstration | None:
    """Acts that the masks forbid are left out, and so is any turn of which nothing is left."""
    rng, kept, actions = Random(0), list[int](), list[int]()
    for turn in episode.turns:
        said = tuple(_repaired(dialogue.domain, act) for act in turn.heard[0].acts)
        dialogue.hear((Hypothesis(said, 1.0),))
        over = False
        while not over:
            steps, faithful = _steps(dialogue, turn.acts)
            for step in steps:
                if faithful:
                    kept.append(len(dialogue.observations))
                    actions.append(dialogue.actions.index(*step))
                observe(dialogue, encoder)
                over = answer(dialogue, Choice(dialogue.actions.get(*step)), "human", rng)
    if len(kept) < 2:
        return None
    states, masks = zip(*(dialogue.observations[at] for at in kept), strict=True)
    return Demonstration(*(torch.from_numpy(np.array(each)) for each in (states, masks, actions)))


def _steps(dialogue: MultiDialogue, acts: Acts) -> tuple[list[Candidate], bool]:
    """Return the picks about the catalogue in focus, and whether they are true to the acts."""
    allowed, topic = dialogue.allowed(), dialogue.topic
    if len(allowed) == 1:
        return allowed, bool(dialogue.topics)
    part = topic.part
    meant = dict.fromkeys(_candidates(part, acts))

    def order(step: Candidate) -> tuple[int, bool]:
        return _ORDER.index(step[0]), step[1] not in topic.questions

    steps = sorted((step for step in meant if step in allowed), key=order)
    more = any(act.intent == "reqmore" for act in acts)
    closing = ("reqmore" if more or not steps else "done", None)
    return [*steps, closing], bool(steps) or (more and not meant)


def _candidates(part: Part, acts: Acts) -> Iterator[Candidate]:
    for act in acts:
        if act.domain != part.name:
            continue
        intent, slot = act.intent, part.slot_named(act.slot or "")
        if intent in ("nooffer", "offerbook", "book", "nobook"):
            yield intent, None
        if intent in ("request", "select"):
            yield intent, slot
        elif intent in ("inform", "recommend", "offerbook"):
            if act.slot == COUNT:
                yield "count", None
            elif slot in (NAME, REFERENCE):
                yield "inform" if slot == NAME else "inform_byname", None
            elif slot:
                yield "tell", slot


def _repaired(domain: MultiDomain, act: Act) -> Act:
    """People write `the Gonville` and `guest house`; simulated users say the database's words."""
    part = domain.part_named(act.domain or "")
    slot = part.slot_named(act.slot or "") if part else None
    if part and act.value and slot and slot in part.domain.informable and slot not in part.times:
        return replace(act, value=_nearest(part, slot, act.value))
    return act


@lru_cache(maxsize=2**13)
def _nearest(part: Part, slot: str, value: str) -> str:
    values = part.domain.slots[slot].values
    scorer = fuzz.partial_ratio if slot == NAME else fuzz.ratio
    found = process.extractOne(
        value, values, scorer=scorer, processor=squash, score_cutoff=_LIKENESS
    )
    return found[0] if found else value
