"""Joint goal accuracy on WOZ 2.0, before and after learning from its training split."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.column import Column
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME, Slot
from askless.agent.domain.wish import Filter
from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import WOZ_FILE, Sentence, decode, read_woz
from askless.agent.language.learning.replay import in_context
from askless.agent.language.understanding import Understanding


class _Ontology(Struct):
    informable: dict[str, list[str]]
    requestable: list[str]


class Result(Struct):
    split: str
    turns: int
    joint_goal: float
    joint_goal_untrained: float
    interval: tuple[float, float]
    interval_untrained: tuple[float, float]


def measure_understanding(data: Path) -> Result:
    """Test on the test split if the folder has one, and otherwise on the validation split."""
    domain = woz_domain(data)
    split = "test" if (data / WOZ_FILE.format("test")).exists() else "validate"
    tested = read_woz(data / WOZ_FILE.format(split))
    if not tested:
        raise InputError(f"{data / WOZ_FILE.format(split)} holds no dialogues")
    trained = Understanding(domain, corpus=read_woz(data / WOZ_FILE.format("train")))
    after, interval = _score(domain, trained, tested)
    before, interval_before = _score(domain, Understanding(domain), tested)
    return Result(split, len(tested), after, before, interval, interval_before)


def woz_domain(data: Path) -> Domain:
    """Make a domain of the ontology alone. It has no catalogue, so its one row is blank."""
    ontology = decode(data / "ontology_dstc2_en.json", _Ontology, "WOZ 2.0 ontology")
    values = {
        slot: tuple(values) for slot, values in ontology.informable.items() if slot != "request"
    }
    slots = [
        Slot(
            name=slot,
            label=slot,
            kind="category" if slot in values else "text",
            values=values.get(slot, ()),
        )
        for slot in dict.fromkeys([NAME, *values, *ontology.requestable])
    ]
    columns = {slot.name: Column.of([""]) for slot in slots}
    return Domain(
        name="woz", noun="restaurant", slots=slots, searchable=list(values), columns=columns
    )


def goals(
    domain: Domain, understanding: Understanding, sentences: Sequence[Sentence]
) -> Iterator[dict[str, str]]:
    """Yield the goal believed after each sentence, from its text and what was asked."""
    for sentence, dialogue in in_context(domain, sentences):
        dialogue.hear(understanding.hear(sentence.text, dialogue))
        yield _goal(dialogue)


def _goal(dialogue: PeopleDialogue) -> dict[str, str]:
    """Give each slot one value, as the corpus does: the last of several, and none for "not"."""
    return {
        slot: wish.any_of[-1] if isinstance(wish, Filter) else wish
        for slot, wish in dialogue.accepted.items()
        if not isinstance(wish, Filter) or wish.any_of
    }


def _score(
    domain: Domain, understanding: Understanding, sentences: Sequence[Sentence]
) -> tuple[float, tuple[float, float]]:
    """Return the share of turns with every slot right, and its 95% interval.

    An error lasts for the rest of its dialogue, so the interval resamples whole dialogues.
    """
    believed = goals(domain, understanding, sentences)
    right = [goal == sentence.state for goal, sentence in zip(believed, sentences, strict=True)]
    dialogues = np.cumsum([sentence.opens for sentence in sentences]) - 1
    hits, turns = np.bincount(dialogues, weights=right), np.bincount(dialogues)
    draws = np.random.default_rng(0).integers(len(turns), size=(2000, len(turns)))
    low, high = np.quantile(hits[draws].sum(axis=1) / turns[draws].sum(axis=1), (0.025, 0.975))
    return float(np.mean(right)), (float(low), float(high))
