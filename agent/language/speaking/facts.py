"""States an item's cells: "Comet costs £899 and has a rack. Its colour is green"."""

from collections.abc import Sequence

from askless.agent.dialogue.people.replies import BLANK
from askless.agent.language.english.grammar import capitalised, is_plural, joined, sentence
from askless.agent.language.speaking.columns.yes_no import FlagPhrasing
from askless.agent.language.speaking.descriptions import Describer, distance_from_noun


def state_facts(
    describer: Describer, name: str, facts: Sequence[tuple[str, str]], again: bool = False
) -> str:
    """State cells of an item. With `again`, its name has just been said."""
    said, labelled, missing, told, notes = [], [], [], [], []
    for slot, cell in facts:
        words = describer.slots[slot]
        if cell in (BLANK, "") and isinstance(words, FlagPhrasing):
            notes.append(f"I don't know whether {name} {words.statement(words.yes)}")
        elif cell in (BLANK, ""):
            missing.append(words.label)
        elif "answer" in words.slot.wording:
            told.append(words.slot.wording["answer"].format(name=name, value=words.value(cell)))
        elif cell.endswith((".", "!")) and " " in cell:
            notes.append(f"{capitalised(words.label)} for {name}: {cell}")
        elif statement := words.statement(cell):
            said.append(statement)
        elif words.before and not distance_from_noun(words):
            said.append(f"is {describer.items([(slot, cell)])}")
        else:
            labelled.append((words, cell if words.before else words.value(cell)))
    if said:
        told.append(f"{'It' if again or told else name} {joined(_merged(said))}")
    for at in range(0, len(labelled), 2):
        clauses: list[str] = []
        for words, value in labelled[at : at + 2]:
            subject = (
                f"its {words.label}" if again or told or clauses else f"the {words.label} of {name}"
            )
            clauses.append(f"{subject} {'are' if is_plural(words.label) else 'is'} {value}")
        told.append(capitalised(", and ".join(clauses)))
    if missing:
        told.append(f"I have no details of the {joined(missing, 'or')} for {name}")
    return " ".join(map(sentence, told + notes))


def _merged(statements: list[str]) -> list[str]:
    """Say "has" and "doesn't have" once each."""
    for verb, conjunction in (("has ", "and"), ("doesn't have ", "or")):
        things = [one.removeprefix(verb) for one in statements if one.startswith(verb)]
        statements = [one for one in statements if not one.startswith(verb)]
        statements += [verb + joined(things, conjunction)] if things else []
    return statements
