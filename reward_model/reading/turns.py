"""One row of numbers in [0, 1] for each turn.

They are read from the acts alone, with no catalogue, so chats under either rule set and recorded
corpora about other things all land in one space.
"""

from collections.abc import Iterator
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.acts import NO_NAME, Acts, Heard
from askless.agent.dialogue.belief import Belief, Evidence
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.reward_model.reading.errands import errand_turns, has_errands

Rows: TypeAlias = NDArray[np.float32]

HEARD: Final = (
    *("inform", "request", "confirm", "affirm", "negate", "reqalts", "thankyou", "bye"),
    *("unclear", "restated", "overruled"),
)
STANDING: Final = (
    *("confidence", "wishes", "doubt", "waiting", "item"),
    *("contradicted", "unstated", "untold", "told", "matched", "ignored", "turn"),
)
REPLY: Final = (
    *("requests", "confirms", "selects", "offers", "answers", "finds_nothing", "has_no_more"),
    *("asks_for_more", "hangs_up", "repeats", "resolves"),
)
COLUMNS: Final = (*HEARD, *STANDING, *REPLY)
"""What the user said, how things stand after the turn, and what the agent answered."""

_AT: Final = {name: at for at, name in enumerate(COLUMNS)}
_INTENTS: Final = {name: _AT[name] for name in HEARD[:8]} | {
    "deny": _AT["negate"],
    "ack": _AT["thankyou"],
    "hello": _AT["inform"],
    "prefer": _AT["inform"],
}
_REPLIES: Final = {"request": "requests", "confirm": "confirms", "select": "selects"} | {
    "reqmore": "asks_for_more"
}
_AMISS: Final = [_AT[name] for name in ("waiting", "contradicted", "untold", "turn")]
_STATING: Final = frozenset({"inform", "hello", "affirm", "negate", "deny", "reqalts"})
_SEVERAL: Final = "\0"
"""Opens a wish that is not one plain value, and so cannot be compared with what was offered."""
_LONG: Final = 30


def turn_rows(episode: Episode) -> Rows:
    """Return [turns, COLUMNS]. An episode with no turns reads as one in which nothing was said."""
    story = _Story(episode.carried)
    if has_errands(episode):
        rows = list(_errand_rows(episode))
    else:
        rows = [story.read(turn.heard, turn.acts) for turn in episode.turns]
    return np.array(rows or [story.read((), ())], dtype=np.float32).clip(0, 1)


def _errand_rows(episode: Episode) -> Iterator[list[float]]:
    """Each catalogue has its own story, and whatever is amiss in one stays in the later rows."""
    stories: dict[str | None, _Story] = {}
    latest: dict[str | None, list[float]] = {}
    for domain, heard, acts in errand_turns(episode):
        if domain not in stories:
            stories[domain] = _Story(())
        latest[domain] = stories[domain].read(heard, acts)
        row = latest[domain].copy()
        for at in _AMISS:
            row[at] = max([each[at] for each in latest.values()])
        yield row


class _Story:
    """What a bystander would make of the dialogue so far."""

    def __init__(self, carried: Acts) -> None:
        self.belief = Belief()
        self.asked: dict[str, float] = {}
        self.item: str | None = None
        self.facts: dict[str, str] = {}
        self.unechoed: dict[tuple[str, str], float] = {}
        self.echoed: set[tuple[str, str]] = set()
        self.last: Acts = ()
        self.turns = 0
        wishes = self._wishes(carried)
        self.belief.update(Evidence({slot: {wish: 1.0} for slot, wish in wishes.items()}))

    def read(self, heard: Heard, acts: Acts) -> list[float]:
        row = [0.0] * len(COLUMNS)
        self.turns += 1
        self._hear(heard, row)
        self._answer(acts, row)
        self._take_stock(row)
        return row

    def _hear(self, heard: Heard, row: list[float]) -> None:
        evidence, unclear = Evidence(), _AT["unclear"]
        for hypothesis in heard:
            acts, confidence = hypothesis.acts, hypothesis.confidence
            for at in {_INTENTS.get(act.intent, unclear) for act in acts} or (unclear,):
                row[at] += confidence
            for slot, wish in self._wishes(acts).items():
                weights = evidence.support.setdefault(slot, {})
                weights[wish] = weights.get(wish, 0.0) + confidence
            for act in acts:
                if act.intent == "request" and act.slot and act.value is None:
                    evidence.requested[act.slot] = evidence.requested.get(act.slot, 0) + confidence
        row[_AT["confidence"]] = max((hypothesis.confidence for hypothesis in heard), default=0.0)
        for slot, weights in evidence.support.items():
            for value, weight in weights.items():
                if (key := (slot, str(value))) not in self.echoed and _rules_out(key[1], ""):
                    self.unechoed[key] = self.unechoed.get(key, 0.0) + weight
            if ranked := self.belief.wishes.get(slot):
                best, chance = ranked[0]
                again = weights.get(best, 0.0)
                row[_AT["restated"]] += chance * again
                row[_AT["overruled"]] += chance * (sum(weights.values()) - again)
        self.belief.update(evidence)
        for slot in evidence.requested:
            self.asked[slot] = max(self.asked.get(slot, 0.0), self.belief.requested[slot])

    def _wishes(self, acts: Acts) -> dict[str, str]:
        wishes: dict[str, str] = {}
        question = self.last[0] if self.last else None
        for act in acts:
            slot, value = act.slot, act.value
            if question and act.intent == "affirm" and question.intent == "confirm" and not value:
                act = question
                slot, value = act.slot, act.value
            elif act.intent not in _STATING:
                continue
            slot = slot or (question.slot if question else None)
            if slot and value and slot not in (NAME, "type"):
                plain = act.op == "=" and (slot not in wishes or act.intent == "deny")
                wishes[slot] = value.casefold() if plain else _SEVERAL + value
        return wishes

    def _answer(self, acts: Acts, row: list[float]) -> None:
        row[_AT["repeats"]] = acts == self.last
        self.last = acts
        for act in acts:
            if act.intent == "inform" and act.slot and act.value:
                self.echoed.add(key := (act.slot, act.value.casefold()))
                self.unechoed.pop(key, None)
            elif act.intent == "bye":
                row[_AT["hangs_up"]] = 1 - row[_AT["bye"]]
            elif act.intent in _REPLIES:
                row[_AT[_REPLIES[act.intent]]] = 1.0
        if not acts or acts[0].intent != "inform" or acts[0].slot != NAME:
            return
        name = acts[0].value
        if name == NO_NAME:
            listed = any(act.slot == NAME for act in acts[1:])
            row[_AT["has_no_more" if listed else "finds_nothing"]] = 1.0
            return
        row[_AT["answers" if name == self.item else "offers"]] = 1.0
        if name != self.item:
            self.item, self.facts = name, {}
        for act in acts:
            if act.intent == "inform" and act.slot:
                self.facts[act.slot] = (act.value or "").casefold()
                row[_AT["resolves"]] += self.belief.requested.pop(act.slot, 0.0)

    def _take_stock(self, row: list[float]) -> None:
        wishes = doubt = contradicted = unstated = matched = 0.0
        for slot, ranked in self.belief.wishes.items():
            best, chance = ranked[0]
            wishes += chance
            doubt = max(doubt, 4 * chance * (1 - chance))
            fact = self.facts.get(slot)
            if fact is None:
                unstated = max(unstated, chance * (best != DONTCARE))
            else:
                against = sum(p for wish, p in ranked if _rules_out(str(wish), fact))
                contradicted = max(contradicted, against)
                matched += chance * (best != DONTCARE and not _rules_out(str(best), fact))
        asked, facts = self.asked, self.facts
        row[_AT["wishes"] : _AT["turn"] + 1] = (
            wishes / (2 + wishes),
            doubt,
            max(self.belief.requested.values(), default=0.0),
            self.item is not None,
            contradicted,
            unstated,
            max((chance for slot, chance in asked.items() if slot not in facts), default=0.0),
            sum(chance for slot, chance in asked.items() if slot in facts) / 2,
            matched / (1 + matched),
            max(self.unechoed.values(), default=0.0) / 2,
            self.turns / _LONG,
        )


def _rules_out(wish: str, fact: str) -> bool:
    """A cell may hold more than the wish: a unit, or several values."""
    return wish != DONTCARE and not wish.startswith(_SEVERAL) and wish not in fact
