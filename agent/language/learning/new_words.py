"""Learns what unknown words mean from the acts that the rules missed in labelled sentences."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.corpora.sentences import Sentence
from askless.agent.language.english.knowledge import word_counts
from askless.agent.language.reading.reading import Reading
from askless.agent.language.vocabulary.entries import Sense
from askless.agent.language.vocabulary.lexicon import Lexicon

_TAUGHT: Final = 0.95
_LEAST_SHARE: Final = 0.6


def learn_from_example(lexicon: Lexicon, sentence: Sentence, reading: Reading) -> None:
    """Give the rarest run of unknown words the meaning that was missed."""
    runs, missed = _unknown_runs(reading), _missed(sentence, reading)
    if runs and missed:
        _teach(lexicon, min(runs, key=lambda run: min(map(_frequency, run))), missed, _TAUGHT)


def learn_from_corpus(lexicon: Lexicon, read: Sequence[tuple[Sentence, Reading]]) -> None:
    """Teach each run of unknown words that mostly comes with one missed value or question.

    A corpus's labels are noisy, so one sighting counts only if nothing else could explain it.
    """
    seen: Counter[tuple[str, ...]] = Counter()
    together: Counter[tuple[tuple[str, ...], Act]] = Counter()
    alone: set[tuple[str, ...]] = set()
    for sentence, reading in read:
        runs, missed = _unknown_runs(reading), _missed(sentence, reading)
        for phrase in dict.fromkeys([*runs, *((word,) for run in runs for word in run)]):
            seen[phrase] += 1
            together.update((phrase, act) for act in missed if act.value != DONTCARE)
        if len(runs) == len(missed) == 1 and sentence.opens:
            verbs = {word for before, word in pairwise(reading.words) if before in ("i", "we")}
            alone.update(run for run in runs if run[0] not in verbs)
    for (phrase, act), count in together.items():
        if count / seen[phrase] >= _LEAST_SHARE and (count > 1 or phrase in alone):
            _teach(lexicon, phrase, [act], (count + 0.5) / (seen[phrase] + 1))


def _frequency(stem: str) -> int:
    return word_counts().get(stem, 0) + word_counts().get(stem + "s", 0)


def _missed(sentence: Sentence, reading: Reading) -> list[Act]:
    guessed = {act for guess in reading.guesses for act in guess.acts}
    return [act for act in sentence.acts if act not in guessed and act.intent != "null"]


def _unknown_runs(reading: Reading) -> list[tuple[str, ...]]:
    runs: list[tuple[str, ...]] = []
    last = None
    for mark in reading.marks:
        if mark.unknown():
            follows = last is not None and (last.end, last.clause) == (mark.start, mark.clause)
            runs.append((*(runs.pop() if follows else ()), reading.words[mark.start]))
            last = mark
    return runs


def _teach(lexicon: Lexicon, phrase: tuple[str, ...], acts: list[Act], chance: float) -> None:
    """Enter a phrase as a value or a label where it is one, so that "not ..." works on it too."""
    entry, act = lexicon.entry(list(phrase)), acts[0]
    one_slot = all(
        (other.intent, other.slot, other.op) == (act.intent, act.slot, "=") for other in acts
    )
    if one_slot and act.slot in lexicon.valued and act.intent == "inform":
        entry.senses.append(Sense(act.slot, tuple(one.value or "" for one in acts), chance, False))
    elif one_slot and act.slot is not None and act.intent == "request":
        entry.slots.append(act.slot)
    else:
        entry.taught = tuple(acts)
