"""Reads a `--corpus` in any of its formats."""

from pathlib import Path

from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.slot import NAME
from askless.agent.language.corpora.multiwoz import multiwoz_files
from askless.agent.language.corpora.sentences import (
    UnifiedDialogue,
    corpus_file,
    is_unified,
    read_unified,
)
from askless.reward_model.corpora.dstc2 import has_calls, read_calls
from askless.reward_model.corpora.pairing import paired
from askless.reward_model.corpora.several import read_recordings


def read_episodes(path: Path) -> list[Episode]:
    """Read MultiWOZ, or the training split of DSTC2 or of a corpus in ConvLab's unified format.

    WOZ 2.0 records none of the wizard's offers, so it gives no episodes.
    """
    if has_calls(path, "train"):
        return [call.episode for call in read_calls(path, "train")]
    if multiwoz_files(path):
        return read_recordings(path)
    file = corpus_file(path)
    return list(map(_unified_episode, read_unified(file))) if is_unified(file) else []


def _unified_episode(dialogue: UnifiedDialogue) -> Episode:
    heard: list[Heard] = []
    replies: list[Acts] = []
    item: list[Act] = []
    for turn in dialogue.turns:
        acts = turn.acts()
        if turn.speaker == "user":
            heard.append((Hypothesis(tuple(acts), 1.0),))
        elif any(act.intent == "nooffer" for act in acts):
            replies.append((Act("inform", NAME, NO_NAME),))
        elif heard:
            # People do not repeat the name of what they are talking about.
            item = [Act("inform", NAME, act.value) for act in acts if act.slot == NAME] or item
            informs = any(act.intent == "inform" for act in acts)
            replies.append((*item[:informs], *(act for act in acts if act.slot != NAME)))
    return paired("", heard, replies)
