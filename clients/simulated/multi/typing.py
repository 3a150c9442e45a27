"""A visitor with errands in several catalogues, who types."""

from random import Random
from typing import Final

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.domain.clock import time_text
from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.multi.score import Score, Scored
from askless.clients.simulated.multi.visitor import Errands, Visitor
from askless.clients.simulated.people.typist import TYPOS, Typist, one_of
from askless.clients.simulated.user import Population

_OPENINGS: Final = "I'm looking for a {}.|I need a {}.|Can you find me a {}?|A {}, please."
_MOVES: Final = {
    "book": "Book it, please.|Can you book that?|I'd like to reserve it.|Let's book it.",
    "nobook": "No need to book.|Don't book it.|I don't need a reservation.",
    "bye": "bye|Thanks, that's all.|Goodbye",
}
_DETAILS: Final = {
    "book day": "on {}|for {}|this {}",
    "book time": "at {}|for {}|around {}",
    "book stay": "for {} nights|{} nights",
    "book people": "for {} people|{} of us|a party of {}",
}
_BOUNDS: Final = {"<=": "by {}|no later than {}", ">=": "after {}|from {}", "=": "at {}"}


def typing_visitors(domain: MultiDomain, typos: float = TYPOS) -> Population:
    """Their errands are in the catalogues that can be searched."""
    searched = [part for part in domain.parts.values() if part.domain.searchable]
    errands = MultiDomain(domain.name, searched)
    typists = {part.name: Typist(part.domain, typos) for part in searched}
    return lambda rng: TypingVisitor(errands, typists, rng)


class TypingVisitor(Scored):
    def __init__(
        self, domain: MultiDomain, typists: dict[str, Typist], rng: Random, errands: Errands = ()
    ) -> None:
        self.done = False
        self._domain, self._typists, self._rng = domain, typists, rng
        self._visitor = Visitor(domain, rng, clear=True, errands=errands)

    def reply(self, system: Acts) -> str | None:
        heard = self._visitor.reply(system)
        self.done = self._visitor.done
        if not heard:
            return None
        acts = heard[0].acts
        part = self._domain.parts.get(acts[0].domain or "")
        if part is None:
            return one_of(_MOVES["bye"], self._rng)
        own = {act: self._own_words(act, part) for act in acts}
        words = [said for said in own.values() if said]
        if searching := tuple(act for act, said in own.items() if not said):
            asked = tuple(act for act in system if act.domain == part.name) or (Act("reqmore"),)
            words.append(self._typists[part.name].type(searching, asked, self._rng))
        return " ".join(words)

    def score(self) -> Score:
        return self._visitor.score()

    def _own_words(self, act: Act, part: Part) -> str:
        """Return words for what the typist of one catalogue has none for."""
        rng, slot = self._rng, act.slot or ""
        if act.intent in ("book", "nobook"):
            return one_of(_MOVES[act.intent], rng)
        if act.intent != "inform":
            return ""
        if slot in _DETAILS:
            return one_of(_DETAILS[slot], rng).format(act.value) + ","
        if slot in part.times and act.value != DONTCARE:
            verb = "arriving" if part.times[slot] == "<=" else "leaving"
            clock = time_text(float(act.value or 0))
            return f"{verb} {one_of(_BOUNDS[act.op], rng).format(clock)},"
        return "" if slot or act.value else one_of(_OPENINGS, rng).format(part.domain.noun)
