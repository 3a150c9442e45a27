"""Reads what a turn does besides giving wishes: agreeing, moving on, leaving."""

from askless.agent.dialogue.acts import Act
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.reading import Reading


def read_discourse(reading: Reading) -> None:
    cues = {mark.cue: mark for mark in reading.marks if not mark.used}
    strange = sum(mark.unknown() and not mark.used for mark in reading.marks)
    if "restart" in cues:
        reading.guesses.insert(0, Guess((Act("restart"),), SURE))
    _refer_back(reading, cues)
    _read_moves(reading, cues, strange)
    answer = reading.answer = _yes_or_no(reading, strange)
    # The rules of a dialogue know what "yes" means only for a column that spells it so.
    slot = (
        reading.asked[0]
        if reading.asked and reading.dialogue.last_acts[0].intent == "request"
        else ""
    )
    yes, no = reading.lexicon.flags.get(slot, ("yes", "no"))
    if yes != "yes" and answer in ("affirm", "negate") and not reading.gives(slot):
        reading.guess("inform", slot, yes if answer == "affirm" else no)
    if not reading.guesses:
        if intent := _courtesy(reading, cues, strange, answer):
            reading.guess(intent)
    elif answer in ("affirm", "negate") and reading.asked and not _corrects(reading, answer):
        reading.guess(answer)


def _corrects(reading: Reading, answer: str) -> bool:
    """Say whether a "no" takes back an earlier wish, and so does not answer an open question."""
    dialogue = reading.dialogue
    changes = "correction" in reading.cues or any(map(reading.gives, dialogue.accepted))
    return answer == "negate" and dialogue.last_acts[0].intent == "request" and changes


def _refer_back(reading: Reading, cues: dict[str, Mark]) -> None:
    """Complete "and the other one?" and "something similar" from the turn before."""
    dialogue, kind = reading.dialogue, reading.lexicon.kind
    elliptical = reading.words[:1] == ["and"] or "about" in reading.words[1:2]
    if reading.named and len(reading.guesses) == 1 and elliptical and dialogue.just_offered:
        for slot in dialogue.evidence.requested:
            reading.guess("request", slot)
    if (
        "similar" in cues
        and reading.row is not None
        and (cues.keys() & {"seek", "any", "noun"} or cues["similar"].text == "similar")
    ):
        if (
            kind
            and not reading.gives(kind)
            and (cell := reading.domain.cell(reading.row, kind))
            in reading.domain.slots[kind].values
        ):
            reading.guess("inform", kind, cell)
        reading.guess("reqalts")


def _courtesy(
    reading: Reading, cues: dict[str, Mark], strange: int, answer: str | None
) -> str | None:
    """Return the intent of a turn that holds no wish and no question."""
    dialogue = reading.dialogue
    closing = dialogue.last_acts[0].intent == "reqmore"
    brief = len(reading.words) < 5 and not strange
    if ("bye" in cues and strange < 4) or (
        brief and ("leave" in cues or (closing and "dismiss" in cues))
    ):
        return "bye"
    if (
        "thanks" in cues
        and answer != "negate"
        and (answer != "affirm" or not (reading.asked or dialogue.just_found_nothing))
    ):
        return (
            "bye" if closing and dialogue.belief.discourse.get("thankyou", 0) > 0.5 else "thankyou"
        )
    if answer is not None:
        return answer
    if "about_item" in cues and reading.has_item:
        return "request"
    if (
        "noun" in cues
        or ("seek" in cues and cues.keys() & {"want", "choose"})
        or (not strange and cues.keys() & {"want", "seek", "dismiss", "similar"})
    ):
        return (
            "ack"
            if reading.row is None or "dismiss" in cues
            else "request"
            if reading.questions
            else None
        )
    if "hello" in cues:
        return "hello"
    return "silence" if "hesitate" in cues and not strange else None


def _read_moves(reading: Reading, cues: dict[str, Mark], strange: int) -> None:
    """Read the requests that steer the search: details, a list, another one, any one, help."""
    firsts = [guess.acts[0] for guess in reading.guesses]
    only_names = all(act.slot == NAME for act in firsts)
    wants_more = "another" in cues or ("more" in cues and len(reading.words) < 3)
    # "The difference between EDP and EDT" is not between two items.
    compares = "compare" in cues and (bool(firsts) or "between" not in cues or not strange)
    if only_names and (compares or (len(firsts) > 1 and "than" in reading.words)):
        reading.guess("compare")
    elif (only_names and "book" in cues) or (not firsts and _takes_item(reading, cues)):
        reading.guess("book")
    elif "details" in cues and reading.has_item and only_names:
        reading.guess("reqmore")
    elif "details" in cues and reading.dialogue.accepted and not (firsts or strange):
        reading.guess("inform", NAME, DONTCARE)
    elif reading.words[:1] == ["why"] and reading.row is not None and not (firsts or strange):
        reading.guess("inform", NAME, reading.domain.cell(reading.row, NAME))
    elif "list" in cues and _counts_unknown(reading, cues["list"]):
        reading.guess("request")
    elif "list" in cues and strange < 2:
        if all(act.intent in ("inform", "prefer") for act in firsts):
            reading.guess("options", NAME)
    elif wants_more and not reading.named:
        if "bye" not in cues and strange < 2 and not cues.keys() >= {"not", "thanks"}:
            _another(reading, cues)
    elif "choose" in cues and (reading.asked or not (firsts or cues.keys() & {"noun", "seek"})):
        if reading.asked and not reading.gives(reading.asked[0]):
            reading.guess("inform", None, DONTCARE)
        reading.guess(
            *(("reqalts",) if reading.dialogue.just_offered else ("inform", NAME, DONTCARE))
        )
    elif not firsts:
        _read_plea(reading, cues, strange)


def _takes_item(reading: Reading, cues: dict[str, Mark]) -> bool:
    """Tell "I'll take two" and "I'll take that one" from "I'll take a look"."""
    taken = reading.beside(reading.marks.index(cues["take"]), 1) if "take" in cues else None
    return (
        reading.has_item and taken is not None and bool(taken.amount or "one" in taken.text.split())
    )


def _counts_unknown(reading: Reading, mark: Mark) -> bool:
    """Tell "how many owners?", which asks about the item, from "how many are there?"."""
    counted = reading.beside(reading.marks.index(mark), 1)
    return reading.has_item and mark.text == "how many" and bool(counted and counted.unknown())


def _another(reading: Reading, cues: dict[str, Mark]) -> None:
    """Read "what else?", which after a question asks for its other answers."""
    if not reading.asked or reading.guesses or (reading.has_item and "ask" not in cues):
        reading.guess("reqalts")
    elif reading.words[-1] in ("skip", "next"):
        reading.guess("inform", None, DONTCARE)
    else:
        reading.guess("options", reading.asked[0])


def _read_plea(reading: Reading, cues: dict[str, Mark], strange: int) -> None:
    """Read a turn that holds nothing but a request for help of some kind."""
    asks = "ask" in cues or ("want" in cues and cues["want"].text == "show me")
    if "options" in cues and not strange and (asks or len(reading.marks) == 1):
        wishes = any(wish != DONTCARE for wish in reading.dialogue.accepted.values())
        slot = reading.asked[0] if reading.asked else NAME if wishes else reading.lexicon.kind
        reading.guess("options", slot or NAME)
    elif not cues.keys() & {"bye", "thanks"}:
        if "repeat" in cues or reading.words in (["what"], ["sorry"], ["again"]):
            reading.guess("repeat")
        elif "help" in cues:
            reading.guess("help")


def _yes_or_no(reading: Reading, strange: int) -> str | None:
    """Return the intent of a "yes", "no" or "OK" that opens the turn."""
    opening = next(
        (
            mark
            for mark in reading.marks
            if mark.cue not in ("correction", "hello", "can", "hesitate")
        ),
        None,
    )
    if opening is None or opening.used or opening.start > 3:
        return None
    following = reading.marks[reading.marks.index(opening) + 1 :][:1]
    runs_on = following and following[0].clause == opening.clause and following[0].unknown()
    if runs_on and strange > 1:
        return None
    if opening.cue == "no" or (
        opening.cue == "not" and len(reading.words) < 4 and not strange and not reading.guesses
    ):
        return "negate"
    if opening.cue == "yes":
        return "affirm"
    if opening.cue == "ok" and not (
        opening.entry.filler and (strange or reading.guesses) and opening.text != "ok"
    ):
        if following and following[0].cue == "no":
            return "negate"
        if strange and "ask" in reading.cues and not reading.guesses:
            return None
        last = reading.dialogue
        return (
            "affirm" if last.last_acts[0].intent == "confirm" or last.just_found_nothing else "ack"
        )
    return None
