"""How a column of times of day is spoken of."""

from askless.agent.domain.clock import time_text
from askless.agent.domain.domain import Domain
from askless.agent.domain.wish import Filter, Wish
from askless.agent.language.speaking.columns.number import NumberPhrasing
from askless.agent.language.speaking.columns.plain import Modifier

_VERBS = {
    ("leav", "depart"): ("leaving", "leave", "departure time"),
    ("arriv",): ("arriving", "arrive", "arrival time"),
    ("end", "finish"): ("ending", "end", "end time"),
    ("clos",): ("closing", "close", "closing time"),
    ("open",): ("opening", "open", "opening time"),
    ("",): ("starting", "start", "time"),
}


class ClockPhrasing(NumberPhrasing):
    def _infer(self, domain: Domain) -> None:
        label = self.label.casefold()
        self._doing, verb, self.label = next(v for k, v in _VERBS.items() if label.startswith(k))
        self.phrase, self.predicate = f"{self._doing} at {{}}", f"{verb}s at {{}}"
        self.question = f"When should it {verb}?"

    def value(self, value: str) -> str:
        return value

    def amount(self, amount: float) -> str:
        return time_text(amount)

    def modifier(self, wish: Wish) -> Modifier:
        if not isinstance(wish, Filter):
            return Modifier(self.phrase.format(wish))
        low, high = (time_text(x) if x else None for x in (wish.at_least, wish.at_most))
        if low and high:
            words = f"at {low}" if low == high else f"between {low} and {high}"
        else:
            words = f"at {low} or later" if low else f"by {high or '00:00'}"
        return Modifier(f"{self._doing} {words}")
