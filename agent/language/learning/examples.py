"""Reads a domain file's example sentences, and fits a corpus's labels to a catalogue."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, cast

from msgspec.structs import replace

from askless.agent.dialogue.acts import Act, Acts, Op
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import Sentence
from askless.agent.language.vocabulary.lexicon import Lexicon

_ACT: Final = re.compile(r'(\w+)\(((?:"[^"]*"|[^()"])*)\)[\s,;]*')
_ITEM: Final = re.compile(
    r'\s*([^=!<>,"]+?)\s*(?:(!=|<=|>=|=)\s*(?:"([^"]*)"|([^,"]+?)))?\s*(?:,|$)'
)
_BARE_INTENTS: Final = (
    "affirm",
    "bye",
    "hello",
    "help",
    "negate",
    "null",
    "reqalts",
    "restart",
    "thankyou",
)


def read_examples(domain: Domain, lexicon: Lexicon) -> list[Sentence]:
    sentences = []
    for text, meaning in domain.examples:
        try:
            sentences.append(Sentence(text, tuple(_parse(meaning.strip(), domain, lexicon))))
        except InputError as error:
            raise InputError(f"The example {text!r} means {meaning!r}, but {error}") from error
    return sentences


def _parse(meaning: str, domain: Domain, lexicon: Lexicon) -> Iterator[Act]:
    if not meaning or _ACT.sub("", meaning):
        raise InputError("a meaning is written like inform(column=value) or request(column)")
    for intent, items in _ACT.findall(meaning):
        if intent in _BARE_INTENTS and not items.strip():
            yield Act(intent)
        elif intent not in ("inform", "request", "prefer") or not items or _ITEM.sub("", items):
            known = ", ".join(f"{name}()" for name in _BARE_INTENTS)
            raise InputError(f"only inform(...), request(...), prefer(...), {known} are known")
        else:
            for slot, op, quoted, value in _ITEM.findall(items):
                yield _fit(
                    Act(intent, slot, quoted or value or None, cast(Op, op or "=")), domain, lexicon
                )


def _fit(act: Act, domain: Domain, lexicon: Lexicon) -> Act:
    """Return the act in the catalogue's own names for its slot and value."""
    slot = act.slot if act.slot in domain.slots else lexicon.slot_called(act.slot or "")
    if slot is None:
        raise InputError(f"there is no public column {act.slot!r}")
    if act.intent == "request":
        return Act("request", slot)
    numeric = domain.columns[slot].numbers is not None
    if act.intent == "prefer":
        if not numeric or act.value not in ("lowest", "highest"):
            raise InputError("prefer takes a column of numbers, and lowest or highest")
        return Act("prefer", slot, act.value)
    if slot == NAME and domain.named(act.value or "").count:
        return Act(act.intent, NAME, domain.cell(domain.named(act.value or "").first, NAME), act.op)
    wishes = wish_reader(domain)
    if slot != NAME and not wishes.searchable(slot):
        raise InputError(f"the column {act.slot!r} is not searchable")
    if slot == NAME or act.value is None or not wishes.knows(slot, act.value):
        raise InputError(f"the column {act.slot!r} has no value {act.value!r}")
    if act.op in ("<=", ">=") and not numeric:
        raise InputError(f"the column {act.slot!r} does not hold numbers")
    value = act.value if numeric else wishes.read(slot, [Act("inform", slot, act.value)])
    return Act(act.intent, slot, value if isinstance(value, str) else DONTCARE, act.op)


def fit_corpus(corpus: Sequence[Sentence], domain: Domain, lexicon: Lexicon) -> list[Sentence]:
    """Keep the sentences whose wishes can all be put in the catalogue's terms."""

    def fitted(acts: Acts) -> Acts:
        found = []
        for act in acts:
            if act.intent in ("inform", "request", "confirm") and act.slot != NAME:
                try:
                    found.append(_fit(act, domain, lexicon))
                except InputError:
                    continue
        return tuple(found)

    kept = []
    opens = False
    for sentence in corpus:
        acts, opens = fitted(sentence.acts), opens or sentence.opens
        if sum(a.intent == "inform" for a in acts) == sum(
            a.intent == "inform" and a.slot != NAME for a in sentence.acts
        ):
            state = fitted(tuple(Act("inform", *entry) for entry in sentence.state.items()))
            goal = {act.slot or "": act.value or "" for act in state}
            kept.append(
                replace(sentence, acts=acts, asked=fitted(sentence.asked), state=goal, opens=opens)
            )
            opens = False
    return kept
