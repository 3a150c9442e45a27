"""Pairs what a recording's user and agent said into the turns of an episode."""

from collections.abc import Sequence
from itertools import zip_longest

from askless.agent.dialogue.acts import Act, Acts, Heard
from askless.agent.dialogue.episode import Episode, Turn


def paired(name: str, heard: Sequence[Heard], replies: Sequence[Acts]) -> Episode:
    """A recording ends on the user's turn; if that was a goodbye, it is taken as returned."""
    turns = [Turn(said, (), acts) for said, acts in zip_longest(heard, replies, fillvalue=())]
    last = turns[-1].heard if turns else ()
    goodbye = sum(h.confidence for h in last if any(act.intent == "bye" for act in h.acts)) > 0.5
    if goodbye and not turns[-1].acts:
        turns[-1].acts = (Act("bye"),)
    return Episode(name, tuple(turns), "goodbye" if goodbye else "abandoned")
