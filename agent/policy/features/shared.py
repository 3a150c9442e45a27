"""Features that name no slot and no value, so that one network serves every catalogue."""

from math import log1p
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.actions import GENERAL_KINDS, SLOT_KINDS
from askless.agent.dialogue.belief import METHODS
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.domain.domain import Domain
from askless.agent.domain.matches import Matches
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Wish
from askless.agent.policy.features.history import History

_INTENTS: Final = (
    *("inform", "request", "confirm", "affirm", "negate", "deny"),
    *("reqalts", "thankyou", "ack", "bye", "hello"),
)
_KINDS: Final = (*SLOT_KINDS, *GENERAL_KINDS)
GENERAL_FEATURES: Final = 72
SLOT_FEATURES: Final = 28


class SharedFeatures:
    """`GENERAL_FEATURES` numbers, then `SLOT_FEATURES` for each searchable slot."""

    portable = GENERAL_FEATURES

    def __init__(self, domain: Domain) -> None:
        self.size = GENERAL_FEATURES + SLOT_FEATURES * len(domain.searchable)

    def encode(self, dialogue: Dialogue) -> NDArray[np.float32]:
        view = _View(dialogue)
        per_slot: list[float] = []
        for slot, split in zip(dialogue.domain.searchable, view.matches.splits, strict=True):
            per_slot += view.slot(slot, split)
        return np.array(view.general() + per_slot, dtype=np.float32)


class _View:
    """One state. Describe the slots first: `general` reports sums that are gathered on the way."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue, self.domain = dialogue, dialogue.domain
        self.history = History(dialogue)
        self.matches = dialogue.matches()
        self.offered = self.domain.named(dialogue.last_offer).bits if dialogue.last_offer else 0
        self.offer_fits = self.offered & self.matches.bits
        first = self.matches.first
        self.candidate = self.offer_fits or (1 << first if first >= 0 else 0)
        self.firm = [entry for entry in dialogue.accepted.items() if entry[1] != DONTCARE]
        self.last = dialogue.turns[-1].picks[0].action if dialogue.turns else None
        self.offer_doubt = self.candidate_doubt = self.volunteered = self.loose = 0.0
        self.unmet_hints = self.missed_hints = 0

    def slot(self, slot: str, split: float) -> list[float]:
        dialogue, history, last = self.dialogue, self.history, self.last
        current = last is not None and last.slot == slot
        asked = history.asked
        hint = history.checked.get(slot)
        unmet = hint is not None and hint != dialogue.accepted.get(slot)
        missed = hint is not None and not self.domain.rows_with(slot, hint) & self.candidate
        self.unmet_hints += unmet
        self.missed_hints += missed
        context = [
            *(unmet, missed),
            split,
            min(asked.get(("request", slot), 0), 3) / 2,
            min(asked.get(("confirm", slot), 0) + asked.get(("select", slot), 0), 3) / 2,
            current and last is not None and last.kind == "request",
            current and last is not None and last.kind != "request",
            slot in history.shown,
            dialogue.belief.requested.get(slot, 0.0),
            1 / log1p(1 + len(self.domain.slots[slot].values)),
        ]
        ranked = dialogue.belief.wishes.get(slot)
        if not ranked:
            return context + _UNMENTIONED

        wish, best = ranked[0]
        real = wish != DONTCARE
        accepted = slot in dialogue.accepted
        total = dontcare = offer_doubt = candidate_doubt = 0.0
        for other, probability in ranked:
            total += probability
            if other == DONTCARE:
                dontcare = probability
            elif probability > 0.02:
                rows = self.domain.rows_with(slot, other)
                offer_doubt += probability * bool(self.offered and not rows & self.offered)
                candidate_doubt += probability * bool(self.candidate and not rows & self.candidate)
        others = tuple([entry for entry in self.firm if entry[0] != slot])
        without = self.domain.search(others)
        support = dialogue.evidence.support.get(slot, _NOTHING)
        times = history.heard.get((slot, wish), 0) if isinstance(wish, str) else 1
        runner_up, second = ranked[1] if len(ranked) > 1 else (wish, 0.0)

        self.offer_doubt += offer_doubt
        self.candidate_doubt += candidate_doubt
        self.volunteered += total * (slot in history.told or real)
        self.loose += (total - dontcare) * (not accepted)
        return [
            *context,
            *(total, best, second, dontcare, accepted, accepted and real, real * best),
            *(offer_doubt, candidate_doubt),
            *(support.get(wish, 0.0), sum(support.values()) - support.get(wish, 0.0)),
            *(times > 0, times > 1, slot in history.told),
            (log1p(without.count) - log1p(self.matches.count)) / 3,
            not self._possible(slot, wish, without),
            second * (runner_up != DONTCARE and self._possible(slot, runner_up, without)),
            without.count > 0 and self.matches.count == 0,
        ]

    def general(self) -> list[float]:
        dialogue, history = self.dialogue, self.history
        belief, count = dialogue.belief, self.matches.count
        intents = dict.fromkeys(_INTENTS, 0.0)
        for hypothesis in dialogue.heard:
            if hypothesis.acts and hypothesis.acts[0].intent in intents:
                intents[hypothesis.acts[0].intent] += hypothesis.confidence
        names = belief.wishes.get(NAME)
        name, name_chance = names[0] if names else (None, 0.0)
        strange_name = name_chance * (name != dialogue.last_offer)
        unoffered = self.matches.bits
        for offer in dialogue.offers_since_no_match:
            unoffered &= ~self.domain.named(offer).bits
        requested = [chance for slot, chance in belief.requested.items() if slot != NAME]
        since, stuck = history.intents, self._inform_would_repeat()
        has_offer = dialogue.last_offer is not None
        last_kind = self.last.kind if self.last else None
        return [
            *intents.values(),
            *[belief.method.get(method, 0.0) for method in METHODS[:5]],
            *[kind == last_kind for kind in _KINDS],
            *(count == 0, count == 1, 2 <= count <= 3, 4 <= count <= 9, log1p(count) / 5),
            max(self.matches.splits, default=0.0),
            *(len(dialogue.accepted) / 4, len(dialogue.accepted) > 5, len(self.firm) / 3),
            *(not self.firm, len(self.firm) >= 3, len(self.firm) > 3),
            *(self.volunteered / 3, self.volunteered > 2.2, self.loose),
            *(has_offer, dialogue.just_offered, dialogue.just_found_nothing),
            *(self.offer_fits != 0, has_offer and not self.offer_fits, unoffered != 0),
            *(min(self.offer_doubt, 1.5), min(self.candidate_doubt, 1.5)),
            *(max(requested, default=0.0), any(chance > 0.5 for chance in requested)),
            *(name_chance - strange_name, strange_name, strange_name > 0.5),
            *(min(history.offers, 6) / 4, has_offer * min(history.offer_age, 6) / 4),
            has_offer and "reqalts" in since,
            has_offer and not since.isdisjoint(("request", "confirm")),
            has_offer and not since.isdisjoint(("thankyou", "ack")),
            has_offer and not since.isdisjoint(("negate", "deny")),
            min(history.repeats, 4) / 2,
            len(dialogue.turns) > 1 and dialogue.turns[-1].acts == dialogue.turns[-2].acts,
            *(len(dialogue.turns) / dialogue.turn_limit, len(dialogue.turns) < 2),
            dialogue.heard[0].confidence if dialogue.heard else 0.0,
            min(len(dialogue.heard), 6) / 6,
            sum(intents.values()),
            *(min(self.unmet_hints, 2), min(self.missed_hints, 2)),
            *(stuck, stuck * min(history.repeats, 3) / 2),
            NAME in history.checked,
        ]

    def _inform_would_repeat(self) -> bool:
        """Say whether an offer now would only say again what was just said."""
        dialogue = self.dialogue
        if dialogue.just_found_nothing:
            return [(act.slot, act.value) for act in dialogue.last_acts[1:]] == self.firm
        said = [act.slot for act in dialogue.last_acts[1:]]
        return dialogue.just_offered and self.offer_fits != 0 and said == list(dialogue.accepted)

    def _possible(self, slot: str, wish: Wish, among: Matches) -> bool:
        return self.domain.rows_with(slot, wish) & among.bits != 0


_NOTHING: Final[dict[Wish, float]] = {}
_UNMENTIONED: Final = [0.0] * (SLOT_FEATURES - 10)
