"""Words for weighing the last two items against each other."""

from typing import Final

from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME
from askless.agent.language.speaking.descriptions import Describer
from askless.agent.language.speaking.facts import state_facts
from askless.agent.language.vocabulary.measures import standing

_MOST_COLUMNS: Final = 4


def comparison(describer: Describer, dialogue: PeopleDialogue) -> str:
    """Compare by the column that was asked about, or else by those in which the two differ."""
    domain, rows, asked = dialogue.domain, dialogue.mentioned[-2:], dialogue.said["compare"]
    if len(rows) < 2:
        return "I can compare two once you have seen them; say “something else” for another."
    if asked.slot in domain.slots and asked.slot:
        return _by_column(describer, rows, asked.slot, lowest=asked.value == "lowest")
    differing = [
        slot for slot in domain.searchable if len({domain.cell(row, slot) for row in rows}) > 1
    ][:_MOST_COLUMNS]
    if not differing:
        return "The two are alike in everything that I can search by."
    sentences = []
    for row in rows:
        cells = [(slot, cell) for slot in differing if (cell := domain.cell(row, slot))]
        sentences.append(f"{domain.cell(row, NAME)} is {describer.items(cells)}.")
    return " ".join(sentences)


def _by_column(describer: Describer, rows: list[int], slot: str, *, lowest: bool) -> str:
    domain = describer.domain
    first, second = (standing(domain, slot, row) for row in rows)
    decided = first is not None and second is not None and first != second
    if first is not None and second is not None and (first < second) != lowest:
        rows = rows[::-1]
    names = [domain.cell(row, NAME) for row in rows]
    facts = [
        state_facts(
            describer, name, [(slot, domain.cell(row, slot))], again=decided and name == names[0]
        )
        for name, row in zip(names, rows, strict=True)
    ]
    return " ".join([f"That's {names[0]}."] * decided + facts)
