"""Reads weighing two items against each other: "which is cheaper?", "the lighter one"."""

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.reading import Reading
from askless.agent.language.vocabulary.measures import standing


def asks_which(reading: Reading) -> bool:
    """Tell "which is cheaper?" from "one which is cheaper"."""
    first = next((m for m in reading.marks if m.cue in ("ask", "seek", "noun", "want")), None)
    return reading.words[0] == "which" or (first is not None and first.text == "which")


def read_comparison(reading: Reading, at: int, slot: str, direction: int) -> bool:
    """Read a comparative as being about two items, if it is. The talk moves to the winner."""
    dialogue, domain, mark = reading.dialogue, reading.domain, reading.marks[at]
    if not isinstance(dialogue, PeopleDialogue):
        return False
    naming = [guess for guess in reading.guesses if guess.acts[0].slot == NAME]
    named = [domain.named(guess.acts[0].value or "").first for guess in naming]
    asks = asks_which(reading) or len(named) > 1 or (bool(named) and reading.about_item(at))
    article = reading.word_before(mark, 1 + (reading.word_before(mark) in ("more", "less")))
    picks = article == "the" and reading.words[mark.end :][:1] == ["one"]
    rows = [*(row for row in dialogue.mentioned if row not in named), *named][-2:]
    if len(rows) < 2 or not (asks or picks) or (dialogue.listed and not named):
        return False
    amounts = {row: standing(domain, slot, row) for row in rows}
    rows.sort(key=lambda row: (amounts[row] is not None, direction * (amounts[row] or 0)))
    acts = [Act("inform", NAME, domain.cell(row, NAME)) for row in rows]
    order = "lowest" if direction < 0 else "highest"
    acts = [*acts, Act("compare", slot, order)] if asks else acts[-1:]
    reading.guesses = [guess for guess in reading.guesses if guess not in naming]
    reading.guesses += [Guess((act,), SURE) for act in acts]
    reading.named = reading.has_item = True
    return True
