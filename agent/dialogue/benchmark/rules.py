"""The benchmark's derived state and masks."""

from random import Random

from askless.agent.dialogue.actions import Action
from askless.agent.dialogue.acts import Act, Acts, Heard
from askless.agent.dialogue.belief import METHODS, Evidence
from askless.agent.dialogue.benchmark import replies
from askless.agent.dialogue.benchmark.evidence import weigh
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Turn
from askless.agent.dialogue.match_flags import discriminable
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Wish


class BenchmarkDialogue(Dialogue):
    """A dialogue under the benchmark's rules, masks on."""

    turn_limit = 25

    def __init__(self, domain: Domain, carried: Acts = ()) -> None:
        super().__init__(domain, carried)
        self.top_method = "byconstraints"
        self._wants_alternative = False

    def record(self, turn: Turn) -> None:
        super().record(turn)
        if self.just_offered and self.belief.requested:
            for act in turn.acts[1:]:
                self.belief.requested.pop(act.slot or "", None)
        if turn.picks[0].action.kind == "inform_alternatives":
            self._wants_alternative = False

    def mask(self) -> list[bool]:
        allowed: list[bool] = []
        for slot in self.domain.searchable:
            known = len(self.belief.wishes.get(slot, ()))
            allowed += (True, known > 0, known > 1)
        method, offered = self.top_method, self.last_offer is not None
        allowed += (
            method == "byconstraints" and (len(self.accepted) >= 4 or not self.discriminable()),
            method == "byname" and (offered or self.likeliest(NAME) is not None),
            self._wants_alternative and offered,
            method == "finished",
            False,
            offered,
            False,
        )
        return allowed

    def realise(self, action: Action, rng: Random) -> Acts:
        kind, slot, name = action.kind, action.slot, self.domain.name
        if slot is not None and kind != "request":
            values = self._best_values(slot, 1 if kind == "confirm" else 2)
            return tuple([Act(kind, slot, value, "=", name) for value in values])
        if kind == "inform":
            return replies.offer_again_or_first(self, rng)
        if kind == "inform_alternatives":
            return replies.offer_another(self, rng)
        if kind == "inform_byname":
            subject = self.subject()
            if subject is None or subject == DONTCARE:
                return replies.answer(self, rng.randrange(self.domain.size), rng)
            row = self.domain.named(subject).first
            return replies.no_match(self) if row < 0 else replies.answer(self, row, rng)
        return (Act(kind, slot, None, "=", name),)

    def likeliest(self, slot: str) -> Wish | None:
        """Return the slot's likeliest value, unless it is likelier that none was given."""
        ranked = self.belief.wishes.get(slot)
        return ranked[0][0] if ranked and ranked[0][1] >= self.belief.unsaid(slot) else None

    def subject(self) -> str | None:
        name = self.likeliest(NAME)
        return self.last_offer if name is None else str(name)

    def discriminable(self) -> bool:
        return discriminable(self.domain, self.matches(), self.accepted)

    def _weigh(self, heard: Heard) -> Evidence:
        return weigh(heard, self.last_acts[0], self.domain.informable, self.domain.slots)

    def _settle(self) -> None:
        self._settle_method()
        if self.evidence.support:
            self._settle_accepted()

    def _settle_method(self) -> None:
        # Quirk: "none" fades only by normalising, so one certain inform leaves it at a half.
        belief, evidence = self.belief, self.evidence.method
        if evidence:
            kept = max(0.0, 1.0 - sum(evidence.values()))
            old = belief.method
            new = {
                name: kept * old.get(name, 0.0) + evidence.get(name, 0.0) for name in METHODS[1:5]
            }
            top = max(new, key=new.__getitem__)
            new["none"] = old["none"]
            total = sum(new.values())
            belief.method = {name: weight / total for name, weight in new.items()}
            unsure_end = top == "finished" and belief.method[top] <= 0.5
            self.top_method = "byconstraints" if unsure_end else top
        if self.top_method == "byalternatives" and not self.acknowledged():
            self._wants_alternative = True

    def acknowledged(self) -> bool:
        discourse = self.belief.discourse
        return discourse.get("thankyou", 0.0) > 0.5 or discourse.get("ack", 0.0) > 0.5

    def _settle_accepted(self) -> None:
        slots, wishes = self.domain.slots, self.belief.wishes
        accepted = self.accepted
        for slot in self.evidence.support:
            ranked, values = wishes[slot], slots[slot].values
            if len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
                places: dict[Wish, int] = {value: at for at, value in enumerate(values)}
                ranked.sort(key=lambda entry: (-entry[1], places.get(entry[0], len(values))))
            wish = self.likeliest(slot)
            if wish is not None and ranked[0][1] > 1 / (len(values) - 0.1):
                accepted[slot] = wish
            else:
                accepted.pop(slot, None)
        self.accepted = {s: accepted[s] for s in self.domain.searchable if s in accepted}

    def _best_values(self, slot: str, count: int) -> list[str]:
        """With masks off too few values may be believed; the file's order then decides."""
        best = [str(wish) for wish, _ in self.belief.wishes.get(slot, ())[:count]]
        if len(best) < count:
            spare = (*self.domain.slots[slot].values[:count], DONTCARE)
            best += [value for value in spare if value not in best]
        return best[:count]


class UnmaskedDialogue(BenchmarkDialogue):
    """The same with masks off: only `repeat` and `restart` stay forbidden."""

    def mask(self) -> list[bool]:
        return [True] * (len(self.actions.all) - 3) + [False, True, False]
