"""The understanding and speech that fit a domain of one catalogue or of several."""

from collections.abc import Mapping, Sequence
from copy import copy

from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import Sentence
from askless.agent.language.multi.speech import MultiSpeech
from askless.agent.language.multi.understanding import MultiUnderstanding
from askless.agent.language.speech import Speech
from askless.agent.language.understanding import Understanding

AnySpeech = Speech | MultiSpeech
AnyUnderstanding = Understanding | MultiUnderstanding


def speech_for(domain: Domain) -> AnySpeech:
    return MultiSpeech(domain) if isinstance(domain, MultiDomain) else Speech(domain)


def understanding_for(
    domain: Domain, corpus: Sequence[Sentence] = (), examples: Mapping[str, str] | None = None
) -> AnyUnderstanding:
    """With several catalogues, the meaning of an example opens with one's name and a colon."""
    if not isinstance(domain, MultiDomain):
        return Understanding(_taught(domain, examples or {}), corpus)
    shares: dict[str, dict[str, str]] = {name: {} for name in domain.parts}
    for text, meaning in (examples or {}).items():
        name, colon, rest = meaning.partition(":")
        if not colon or (part := domain.part_named(name)) is None:
            raise InputError(
                f"The example {text!r} means {meaning!r}, but a meaning opens with its catalogue: "
                + " or ".join(f"'{name}:'" for name in domain.parts)
            )
        shares[part.name][text] = rest
    readers = {n: Understanding(_taught(p.domain, shares[n])) for n, p in domain.parts.items()}
    return MultiUnderstanding(domain, readers)


def _taught(domain: Domain, examples: Mapping[str, str]) -> Domain:
    if examples:
        domain = copy(domain)
        domain.examples = (*domain.examples, *examples.items())
    return domain
