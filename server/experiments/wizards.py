"""Scores MultiWOZ's own dialogues with the evaluator that scores policies."""

from pathlib import Path
from statistics import fmean

from msgspec.structs import replace

from askless.agent.dialogue.acts import Acts
from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.domain.slot import NAME
from askless.agent.language.corpora.multiwoz import WozDialogue, WozGoal, read_multiwoz_dialogues
from askless.clients.simulated.multi.errand import Errand
from askless.clients.simulated.multi.score import Score, Wanted, average, score
from askless.reward_model.corpora.several import multiwoz_episode


def score_wizards(domain: MultiDomain, corpus: Path) -> dict[str, float]:
    """Their answers are free text, so any answer to a request is taken to be true."""
    dialogues = read_multiwoz_dialogues(corpus)
    scores = [_score(domain, dialogue) for dialogue in dialogues]
    turns = fmean(len(dialogue.log) // 2 for dialogue in dialogues)
    return {"success": fmean(each.success for each in scores), "turns": turns, **average(scores)}


def _score(domain: MultiDomain, dialogue: WozDialogue) -> Score:
    goal = [
        _wanted(domain.parts[name], wanted, dialogue)
        for name, wanted in dialogue.goals().items()
        if name in domain.parts
    ]
    replies = [_respelled(domain, turn.acts) for turn in multiwoz_episode(dialogue).turns[:-1]]
    return score(goal, replies, hung_up=False, trusting=True)


def _respelled(domain: MultiDomain, acts: Acts) -> Acts:
    """`Parking: none` is how the corpus writes that a hotel's parking was mentioned."""
    return tuple(
        replace(act, slot=part.slot_named(act.slot), value=act.value or "mentioned")
        if act.slot and (part := domain.parts.get(act.domain or ""))
        else act
        for act in acts
    )


def _wanted(part: Part, goal: WozGoal, dialogue: WozDialogue) -> Wanted:
    constraints = {part.slot_named(slot) or slot: value for slot, value in goal.info.items()}
    errand = Errand(part, constraints)
    state = dialogue.log[-1].metadata.get(part.name)
    row = None
    for booking in state.book.booked[:1] if state else ():
        named = part.domain.named(str(booking.get(NAME) or booking.get("trainID")))
        # Some train ids stand for several trains.
        row = max(named, key=errand.matches().__contains__, default=None)
    requests = [part.slot_named(slot) or slot for slot in goal.reqt]
    return Wanted(part.domain, errand.wishes(), requests, bool(goal.details()), row)
