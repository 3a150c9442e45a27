"""Types a simulated person's acts, with paraphrases and typos."""

from itertools import groupby
from random import Random
from typing import Final

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME, Slot
from askless.agent.domain.wish import DONTCARE

TYPOS: Final = 0.04
"""The chance of a slip in each word of five letters or more."""

_ALONE: Final = {
    "hello": "hi|hello|Hello there|hey|Good evening|hi, can you help me?",
    "affirm": "yes|yeah|Yes please|that's right|correct|yep",
    "negate": "no|nope|No, sorry|not really|no that's wrong",
    "reqalts": "something else?|anything else?|Do you have another one?|show me a different one"
    "|what else is there|hmm, next|any other options?|I don't like that one",
    "thankyou": "thanks|Thank you!|great, thanks|perfect, thank you very much|cheers",
    "bye": "bye|Goodbye|thanks, bye|that's all, thank you|ok see you|Thanks, that's all I need",
    "restart": "start over|let's start again|can we begin again?",
    "null": "what's the weather like?|are you a robot?|sorry, my cat sat on the keyboard"
    "|tell me a joke|who won the match last night?",
}
_ANY: Final = (
    "anything is fine|I don't mind|any|doesn't matter|no preference|whatever|I don't care"
    "|I'm not fussy|either is ok"
)
_ANY_OF_SLOT: Final = (
    "any {label} is fine|I don't care about the {label}|the {label} doesn't matter"
    "|no preference on {label}|any {label}"
)
_OPENINGS: Final = (
    "I'm looking for a {noun}, {}|I need a {noun}: {}|do you have any {plural}, {}?|{}|{} please"
    "|Hi, I'd like {}|can you find me a {noun}, {}|I want {}|show me {plural}, {}"
)
_FOLLOW_UPS: Final = (
    "{}|{} please|actually, {}|I'd prefer {}|it has to be {}|make it {}|how about {}?|no, I want {}"
)
_ANSWERS: Final = "{}|{}|{} please|I'd like {}|{} I think|maybe {}|{} would be great"
_QUESTIONS: Final = (
    "what's the {}?|What is its {}|can I have the {} please|{}?|could you tell me the {}"
    "|and the {}?|I need to know the {}"
)
_FLAG_QUESTIONS: Final = "does it have {}?|is there {}?|do you know if it has {}?"
_FLAGS: Final = {
    "yes": "with {label}|{label} is a must|must have {label}",
    "no": "without {label}|no {label}|not {label}",
}
_EXCLUSIONS: Final = "not {}|anything but {}|anything except {}|no {}"
_BOUNDS: Final = {
    "<=": "at most {}|up to {}|no more than {}|{} or less|max {}",
    ">=": "at least {}|{} or more|no less than {}|minimum {}",
    "=": "exactly {}|{}",
}
_LOOSE_BOUNDS: Final = {
    "<=": "|under {}|less than {}|below {}",
    ">=": "|over {}|more than {}|above {}",
}
"""People say these of a measure when they would accept the bound itself, but not of a count."""
_RANGES: Final = "between {} and {}|from {} to {}|{} to {}"
_ORDERS: Final = {
    "lowest": "the lowest {label}|the one with the smallest {label}",
    "highest": "the highest {label}|the one with the greatest {label}",
}
_NAMINGS: Final = "tell me about {}|ok, {} then|let's go back to {}|I'll take {}"


class Typist:
    def __init__(self, domain: Domain, typos: float = TYPOS) -> None:
        self._domain = domain
        self._typos = typos
        self._owners: dict[str, int] = {}
        for slot in domain.searchable:
            for value in domain.slots[slot].values:
                self._owners[value.lower()] = self._owners.get(value.lower(), 0) + 1

    def type(self, acts: Acts, system: Acts, rng: Random) -> str:
        """Put into words what a person says after the agent's turn `system`."""
        sentences = []
        for intent, group in groupby(acts, key=lambda act: act.intent.replace("prefer", "inform")):
            items = list(group)
            if intent == "inform":
                sentences.append(self._wishes(items, system[0], rng))
            elif intent == "request":
                sentences.append(self._questions(items, rng))
            else:
                sentences.append(one_of(_ALONE[intent], rng))
        text = " ".join(self._slip(word, rng) for word in ", ".join(sentences).split())
        return text.lower() if rng.random() < 0.4 else text[0].upper() + text[1:]

    def _wishes(self, acts: list[Act], asked: Act, rng: Random) -> str:
        if acts[0].slot is None:
            return one_of(_ANY, rng)
        if acts[0].slot == NAME:
            return one_of(_NAMINGS, rng).format(acts[0].value)
        answering = asked.intent in ("request", "select")
        phrases = [
            self._wish(
                self._domain.slots[slot or ""], list(items), answering and slot == asked.slot, rng
            )
            for slot, items in groupby(acts, key=lambda act: act.slot)
        ]
        wishes = rng.choice((", ", " and ", ", ")).join(phrases)
        if acts[0].value == DONTCARE:
            return wishes
        frames = _OPENINGS if asked.intent == "hello" else _ANSWERS if answering else _FOLLOW_UPS
        return one_of(frames, rng).format(
            wishes, noun=self._domain.noun, plural=self._domain.plural
        )

    def _wish(self, slot: Slot, acts: list[Act], asked: bool, rng: Random) -> str:
        first, label = acts[0], _label(slot, rng)
        if first.intent == "prefer":
            return one_of(_ORDERS[first.value or ""], rng).format(label=label)
        if first.value == DONTCARE:
            return one_of(_ANY_OF_SLOT, rng).format(label=label)
        if slot.kind == "flag":
            bare = asked and rng.random() < 0.6
            return (
                first.value or ""
                if bare
                else one_of(_FLAGS[first.value or ""], rng).format(label=label)
            )
        if slot.kind == "number":
            return _amounts(slot, acts, asked, rng)
        values = (" and " if first.op == ">=" else " or ").join(
            _value(slot, act.value or "", rng) for act in acts
        )
        # People name the column when the value alone would not say which one they mean.
        unclear = any(self._owners.get((act.value or "").lower()) != 1 for act in acts)
        if (not asked and (unclear or len(values) < 3 or values.isdigit())) or rng.random() < 0.3:
            values = f"{values} {label}" if rng.random() < 0.8 else f"{label} {values}"
        return one_of(_EXCLUSIONS, rng).format(values) if first.op == "!=" else values

    def _questions(self, acts: list[Act], rng: Random) -> str:
        slots = [self._domain.slots[act.slot or ""] for act in acts]
        frames = _FLAG_QUESTIONS if all(slot.kind == "flag" for slot in slots) else _QUESTIONS
        return one_of(frames, rng).format(" and ".join(_label(slot, rng) for slot in slots))

    def _slip(self, word: str, rng: Random) -> str:
        if len(word) < 5 or not word.isalpha() or rng.random() >= self._typos:
            return word
        at = rng.randrange(1, len(word) - 1)
        before, letter, after = word[:at], word[at], word[at + 1 :]
        slips = (
            after,
            letter * 2 + after,
            after[0] + letter + after[1:],
            rng.choice("aeirst") + after,
        )
        return before + rng.choice(slips)


def _amounts(slot: Slot, acts: list[Act], asked: bool, rng: Random) -> str:
    figures = [act.value or "" for act in acts]
    if rng.random() < 0.3 and float(figures[-1]) > 2100:
        figures = [f"{float(figure):,.12g}" for figure in figures]
    with_unit = bool(slot.unit) and rng.random() < 0.6
    if with_unit:
        before = slot.unit in "£$€"
        figures[-1] = f"{slot.unit}{figures[-1]}" if before else f"{figures[-1]} {slot.unit}"
    bounds = _BOUNDS[acts[0].op] + (_LOOSE_BOUNDS.get(acts[0].op, "") if slot.unit else "")
    amount = one_of(_RANGES if len(acts) == 2 else bounds, rng).format(*figures)
    if asked and rng.random() < 0.8:
        return amount
    label = _label(slot, rng)
    return f"{label} {amount}" if with_unit or rng.random() < 0.6 else f"{amount} {label}"


def _label(slot: Slot, rng: Random) -> str:
    label = slot.label.removeprefix("is ").removeprefix("has ")
    return rng.choice(slot.synonyms) if slot.synonyms and rng.random() < 0.2 else label


def _value(slot: Slot, value: str, rng: Random) -> str:
    synonyms = slot.value_synonyms.get(value)
    return rng.choice(synonyms) if synonyms and rng.random() < 0.3 else value


def one_of(choices: str, rng: Random) -> str:
    return rng.choice(choices.split("|"))
