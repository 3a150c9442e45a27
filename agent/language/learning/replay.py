"""Leads dialogues through a corpus, so that each sentence is read in its context."""

from collections.abc import Iterable, Iterator

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.episode import Turn
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.domain import Domain
from askless.agent.language.corpora.sentences import Sentence


def in_context(
    domain: Domain, sentences: Iterable[Sentence]
) -> Iterator[tuple[Sentence, PeopleDialogue]]:
    """Yield each sentence with a dialogue that is waiting for it. Next, call its `hear`."""
    dialogue = PeopleDialogue(domain)
    for sentence in sentences:
        if sentence.opens:
            dialogue = PeopleDialogue(domain)
        # A corpus's agent may both ask and propose; a bare answer is then to its question.
        asked = [act for act in sentence.asked if act.slot in domain.searchable]
        asked.sort(key=lambda act: act.intent != "request")
        if asked or not sentence.opens:
            dialogue.record(Turn(dialogue.heard, (), tuple(asked) or (Act("hello"),)))
        yield sentence, dialogue
