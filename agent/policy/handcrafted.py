"""The policy that needs no training."""

from collections.abc import Sequence
from random import Random

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.benchmark import BenchmarkDialogue, replies
from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.policy.handcrafted_multi import choose_in_several
from askless.agent.policy.handcrafted_people import choose_for_people


class Handcrafted:
    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        return [_choose(dialogue, rng) for dialogue in dialogues]


def _choose(dialogue: Dialogue, rng: Random) -> Choice:
    if isinstance(dialogue, MultiDialogue):
        return choose_in_several(dialogue)
    if isinstance(dialogue, PeopleDialogue):
        return choose_for_people(dialogue, rng)
    assert isinstance(dialogue, BenchmarkDialogue)
    return _follow_method(dialogue, rng) or _clarify(dialogue) or _narrow(dialogue, rng)


# The benchmark's handcrafted policy ignores masks and fills its own offers and answers.


def _follow_method(dialogue: BenchmarkDialogue, rng: Random) -> Choice | None:
    method = dialogue.top_method
    if method == "byconstraints" and len(dialogue.accepted) >= 4:
        return _filled(dialogue, "inform", replies.offer_first(dialogue, rng))
    if method == "byalternatives":
        return Choice(dialogue.actions.get("inform_alternatives"))
    if method == "byname":
        return _answer(dialogue, rng)
    if method == "finished":
        return Choice(dialogue.actions.get("bye"))
    if dialogue.last_offer is not None and dialogue.acknowledged():
        return Choice(dialogue.actions.get("reqmore"))
    return None


def _clarify(dialogue: BenchmarkDialogue) -> Choice | None:
    wishes = dialogue.belief.wishes
    for slot in dialogue.domain.searchable:
        if (ranked := wishes.get(slot)) and 0.3 < (best := ranked[0][1]) < 0.8:
            close = best <= 0.6 and len(ranked) > 1 and best - ranked[1][1] < 0.2
            return Choice(dialogue.actions.get("select" if close else "confirm", slot))
    return None


def _narrow(dialogue: BenchmarkDialogue, rng: Random) -> Choice:
    belief = dialogue.belief
    if not dialogue.discriminable():
        if not dialogue.just_offered or max(belief.requested.values(), default=0.0) <= 0.5:
            return _filled(dialogue, "inform", replies.offer_first(dialogue, rng))
        if answer := _answer(dialogue, rng):
            return answer
    for slot in dialogue.domain.searchable:
        if not (ranked := belief.wishes.get(slot)) or ranked[0][1] < 0.8:
            return Choice(dialogue.actions.get("request", slot))
    return Choice(dialogue.actions.get("reqmore"))


def _answer(dialogue: BenchmarkDialogue, rng: Random) -> Choice | None:
    name = dialogue.last_offer
    if (ranked := dialogue.belief.wishes.get(NAME)) and ranked[0][1] >= 0.8:
        name = name if ranked[0][0] == DONTCARE else str(ranked[0][0])
    if name is None or (row := dialogue.domain.named(name).first) < 0:
        return None
    return _filled(dialogue, "inform_byname", replies.answer(dialogue, row, rng))


def _filled(dialogue: Dialogue, kind: str, acts: Acts) -> Choice:
    return Choice(dialogue.actions.get(kind), acts=acts)
