"""Reads human dialogues about several catalogues: MultiWOZ, and ConvLab's unified format."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Hypothesis
from askless.agent.dialogue.episode import Episode, Turn
from askless.agent.domain.multi import REFERENCE
from askless.agent.language.corpora.multiwoz import (
    WozDialogue,
    multiwoz_files,
    read_multiwoz_dialogues,
)
from askless.agent.language.corpora.sentences import corpus_file, is_unified, read_unified

GENERAL: Final = "general"
_BOOKING: Final = "booking"
_INTENTS: Final = {(_BOOKING, "inform"): "offerbook"}
_BYE: Final = (Act("bye", domain=GENERAL),)


def read_recordings(path: Path) -> list[Episode]:
    """Return the dialogues with a domain on every act. Any other corpus gives none."""
    if multiwoz_files(path):
        return [multiwoz_episode(dialogue) for dialogue in read_multiwoz_dialogues(path)]
    if not is_unified(file := corpus_file(path)):
        return []
    return [_episode([turn.acts(True) for turn in each.turns]) for each in read_unified(file)]


def multiwoz_episode(dialogue: WozDialogue) -> Episode:
    return _episode([tuple(_acts(turn.dialog_act)) for turn in dialogue.log])


def _acts(annotated: dict[str, list[tuple[str, str]]]) -> Iterator[Act]:
    for key, items in annotated.items():
        domain, _, intent = key.lower().partition("-")
        for slot, value in items:
            named, valued = slot != "none", value not in ("none", "?")
            yield Act(
                _INTENTS.get((domain, intent), intent),
                slot.lower() if named else None,
                value.strip() if named and valued else None,
                domain=domain,
            )


def _episode(log: Sequence[Acts]) -> Episode:
    """Leave out what only people do, which an adversary could otherwise tell them by.

    That is thanking, greeting, asking for the reference and taking a long leave: the simulated
    user says one goodbye when done, and so does the user here.
    """
    turns: list[Turn] = []
    current: str | None = None
    for said, answered in zip(log[::2], log[1::2], strict=False):
        own = tuple(a for a in said if a.domain != GENERAL and a.slot != REFERENCE)
        current = own[-1].domain if own else current
        reply = tuple(_placed(answered, current))
        if own:
            turns.append(Turn((Hypothesis(own, 1.0),), (), reply))
        elif turns:
            turns[-1].acts += tuple(act for act in reply if act.domain != GENERAL)
    return Episode("", (*turns, Turn((Hypothesis(_BYE, 1.0),), (), _BYE)), "goodbye")


def _placed(acts: Iterable[Act], current: str | None) -> Iterator[Act]:
    """A booking is of the domain last spoken of."""
    for act in acts:
        if act.intent not in ("bye", "greet", "welcome"):
            intent = "book" if act.intent == "offerbooked" else act.intent
            domain = current if act.domain == _BOOKING else act.domain
            if act.intent == "offerbooked" and act.slot != REFERENCE:
                yield Act("inform", act.slot, act.value, domain=domain)
            yield Act(intent, act.slot, act.value, domain=domain)
