"""The turn-by-turn core, shared by live chat, simulated users and training."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Protocol

from msgspec import Struct

from askless.agent.dialogue.actions import Action
from askless.agent.dialogue.acts import Acts, Heard
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Pick, Turn


class Choice(Struct, frozen=True, gc=False):
    """A policy's answer. `acts` is set by a policy that fills the action itself."""

    action: Action
    probability: float = 1.0
    explored: bool = False
    acts: Acts | None = None


class Policy(Protocol):
    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        """Pick an action for each dialogue; all have just heard their user."""


def respond(
    dialogues: Sequence[Dialogue], heard: Sequence[Heard], policy: Policy, version: str, rng: Random
) -> list[Turn]:
    """Advance each dialogue by one turn, with one call of the policy named `version` a pick."""
    for dialogue, hypotheses in zip(dialogues, heard, strict=True):
        dialogue.hear(hypotheses)
    waiting = dialogues
    while waiting:
        chosen = zip(waiting, policy.choose(waiting, rng), strict=True)
        waiting = [each for each, choice in chosen if not answer(each, choice, version, rng)]
    return [dialogue.turns[-1] for dialogue in dialogues]


def answer(dialogue: Dialogue, choice: Choice, version: str, rng: Random) -> bool:
    """Carry out a choice in a dialogue that has heard its user; say whether the turn is over."""
    pick = Pick(choice.action, choice.probability, version, choice.explored)
    return dialogue.extend(pick, choice.acts or dialogue.realise(choice.action, rng))


def retrace(dialogue: Dialogue, turns: Iterable[Turn]) -> Iterator[Turn]:
    """Lead a fresh dialogue through stored turns, pausing before the agent answers each."""
    for turn in turns:
        dialogue.hear(turn.heard)
        yield turn
        dialogue.record(turn)


def repick(dialogue: Dialogue, turns: Iterable[Turn]) -> Iterator[Pick]:
    """Lead a fresh dialogue through stored turns, pausing wherever the policy had to choose."""
    for turn in retrace(dialogue, turns):
        for pick in turn.picks:
            yield pick
            dialogue.note(pick.action)
