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
    """Advance each dialogue by one turn, with one call of the policy named `version`."""
    for dialogue, hypotheses in zip(dialogues, heard, strict=True):
        dialogue.hear(hypotheses)
    chosen = zip(dialogues, policy.choose(dialogues, rng), strict=True)
    return [answer(dialogue, choice, version, rng) for dialogue, choice in chosen]


def answer(dialogue: Dialogue, choice: Choice, version: str, rng: Random) -> Turn:
    """Carry out a choice in a dialogue that has just heard its user."""
    pick = Pick(choice.action, choice.probability, version, choice.explored)
    turn = Turn(dialogue.heard, (pick,), choice.acts or dialogue.realise(choice.action, rng))
    dialogue.record(turn)
    return turn


def retrace(dialogue: Dialogue, turns: Iterable[Turn]) -> Iterator[Turn]:
    """Lead a fresh dialogue through stored turns, pausing wherever the policy had to choose."""
    for turn in turns:
        dialogue.hear(turn.heard)
        yield turn
        dialogue.record(turn)
