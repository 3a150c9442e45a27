"""Reads degrees: "cheap", "a lighter one", "too expensive", "the highest rating"."""

from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.state import plain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Filter
from askless.agent.language.english.knowledge import ENGLISH
from askless.agent.language.reading.guesses import Guess
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.negation import is_negated
from askless.agent.language.reading.reading import Reading
from askless.agent.language.rules.comparisons import asks_which, read_comparison
from askless.agent.language.vocabulary.entries import EXACT
from askless.agent.language.vocabulary.measures import Degree, Grade, Measure, standing

_APPROVING: Final = ("good", "great", "better", "best")
_GRADES: Final = {"more": 1, "most": 1, "less": -1, "least": -1, "too": -1}


def read_adjectives(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        if mark.used:
            continue
        degree = mark.entry.degree
        if degree is None and mark.cue in _GRADES and mark.cue != "too":
            grade: Grade = "superlative" if mark.cue in ("most", "least") else "comparative"
            degree = Degree(None, _GRADES[mark.cue], grade)
        if degree is not None:
            _read_degree(reading, at, degree)


def _read_degree(reading: Reading, at: int, degree: Degree) -> None:
    mark, before = reading.marks[at], reading.beside(at, -1)
    slot, direction, grade = degree
    taken = [mark]
    label = _label_beside(reading, at)
    if label is not None:
        slot = label.entry.slots[0]
        taken.append(label)
    elif slot is None and not mark.cue and len(reading.marks) < 3:
        slot = next(iter(reading.asked), None)
    if slot is None or slot not in reading.lexicon.measures:
        return
    measure = reading.lexicon.measures[slot]
    if measure.scale is ENGLISH.scales["price"] and mark.text in _APPROVING:
        direction = -1
    modifier = before.cue if before and before.end >= mark.start - 1 else ""
    weighs = grade == "comparative" or modifier in ("more", "less")
    weighs |= grade == "superlative" and sum(bool(other.names) for other in reading.marks) > 1
    if weighs and read_comparison(reading, at, slot, direction * _GRADES.get(modifier, 1)):
        for one in taken:
            one.used = True
        return
    if modifier == "how" or (reading.about_item(at) and not mark.entry.senses):
        reading.guess("request", slot)
        for one in taken:
            one.used = True
        return
    # In "doesn't cost a lot" the negation stands before the label.
    negated = is_negated(reading, at - 1 if label and label is before else at)
    if before and modifier in _GRADES and not (negated and modifier == "too"):
        direction *= _GRADES[modifier]
        grade = "superlative" if modifier in ("most", "least") else "comparative"
        taken.append(before)
    if weighs and asks_which(reading):
        grade = "superlative"
    if grade == "superlative" and reading.word_before(mark) in ("next", "second", "2nd"):
        reading.guess("reqalts")
    everyday = mark.entry.filler and label is None and not (negated or reading.seeks(mark))
    if grade == "plain" and (
        everyday or any(s.slot == slot and (label or not s.weak) for s in mark.entry.senses)
    ):
        return
    if (
        grade == "plain"
        and label is None
        and any(not s.weak or s.chance == EXACT for s in mark.entry.senses)
    ):
        return
    if measure.amounts.size:
        acts = _on_amounts(reading, measure, Degree(slot, direction, grade), negated)
    else:
        acts = _on_ranks(reading, measure, Degree(slot, direction, grade), negated)
    if acts:
        for one in taken:
            one.used = True
        if acts[0].intent == "prefer" or not reading.gives(slot):
            reading.guesses.append(Guess(acts, min(0.95, mark.chance)))


def _label_beside(reading: Reading, at: int) -> Mark | None:
    """Find the ordered slot in "low price", "highest rated" or "price should be low"."""
    mark, measures = reading.marks[at], reading.lexicon.measures
    # "A low price would be great" approves of the wish, and asks for no great price.
    approves = mark.cue == "ok" and reading.word_before(mark, 2) not in ("should", "must", "to")
    # In "weighs less" the label comes first, with nothing after.
    trailing = mark.cue in _GRADES and reading.beside(at, 1) is None
    graded = trailing or (mark.entry.degree and not approves)
    before = reading.beside(at, -1, ("can", "want", "too")) if graded else None
    for label in (reading.beside(at, 1), before):
        if label and label.entry.slots and not label.used and label.start <= mark.end + 1:
            measure = measures.get(label.entry.slots[0])
            own = mark.entry.degree and mark.entry.degree.slot
            general = own is None or label.start >= mark.end or own in label.entry.slots
            if measure and (measure.amounts.size or measure.ranks) and general:
                return label
    return None


def _on_amounts(
    reading: Reading, measure: Measure, degree: Degree, negated: bool
) -> tuple[Act, ...]:
    slot, direction, grade = degree
    if grade == "superlative":
        return (Act("prefer", slot, "lowest" if direction < 0 else "highest"),)
    row = _yardstick(reading) if grade == "comparative" else None
    if row is not None and (own := standing(reading.domain, slot or "", row)) is not None:
        return _past(reading, measure, Degree(slot, direction, grade), own)
    low, high = map(plain, measure.thirds)
    if direction == 0:
        return (Act("inform", slot, low, ">="), Act("inform", slot, high, "<="))
    if negated:
        return (
            Act("inform", slot, low, ">=") if direction < 0 else Act("inform", slot, high, "<="),
        )
    return (Act("inform", slot, low, "<=") if direction < 0 else Act("inform", slot, high, ">="),)


def _yardstick(reading: Reading) -> int | None:
    """Return the item that "cheaper" is measured against: one named after "than", or else "it"."""
    for act in (guess.acts[0] for guess in reading.guesses):
        if act.slot == NAME and act.op == "!=" and "than" in reading.words:
            return reading.domain.named(act.value or "").first
    return reading.row


def _past(reading: Reading, measure: Measure, degree: Degree, own: float) -> tuple[Act, ...]:
    """Ask for anything beyond an amount. That never loosens the bound on the same side."""
    slot, direction, _ = degree
    beyond = measure.amounts[measure.amounts * direction > own * direction]
    step = 0.01 if (measure.amounts % 1).any() else 1
    bounds = [beyond[-1 if direction < 0 else 0] if beyond.size else own + direction * step]
    wish = reading.dialogue.accepted.get(slot or "")
    if isinstance(wish, Filter) and not reading.named:
        earlier = wish.at_most if direction < 0 else wish.at_least
        bounds += [] if earlier is None else [earlier]
    bound = plain(round(max(bounds, key=lambda amount: amount * direction), 6))
    afresh = (Act("inform", slot, DONTCARE),) if isinstance(wish, Filter) else ()
    return (*afresh, Act("inform", slot, bound, "<=" if direction < 0 else ">="))


def _on_ranks(reading: Reading, measure: Measure, degree: Degree, negated: bool) -> tuple[Act, ...]:
    slot, direction, grade = degree
    ranks, domain = measure.ranks, reading.domain
    if slot is None or slot not in domain.searchable or not ranks:
        return ()
    values = [value for value, rank in ranks.items() if rank == direction]
    if grade != "plain":
        # The cheapest is the cheapest that meets the other wishes, unless new ones come with it.
        others = tuple(entry for entry in reading.dialogue.accepted.items() if entry[0] != slot)
        alone = not any(mark.entry.senses for mark in reading.marks if not mark.entry.degree)
        had = [value for value in ranks if alone and domain.search((*others, (slot, value))).count]
        values = [max(had or ranks, key=lambda value: ranks[value] * direction)]
    if grade == "comparative" and reading.row is not None:
        own = ranks.get(domain.cell(reading.row, slot), -direction)
        values = [
            value for value, rank in ranks.items() if rank * direction > own * direction
        ] or values
    return tuple(Act("inform", slot, value, "!=" if negated else "=") for value in values)
