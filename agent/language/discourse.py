"""Reads what a turn does besides giving wishes: naming an item, agreeing, moving on, leaving."""

from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.marks import Mark
from askless.agent.language.reading import SURE, Guess, Reading
from askless.agent.language.tokens import stems

_ORDINALS: Final = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}


def read_names(reading: Reading, shown: list[str]) -> None:
    for at, mark in enumerate(reading.marks):
        if (mark.cue in _ORDINALS or mark.cue == "previous") and not mark.entry.slots:
            pointed = _pointed_at(reading, at, shown)
            mark.names = () if pointed is None else (pointed,)
        if mark.names:
            mark.used = reading.named = reading.has_item = True
            refused = reading.negated(at) or reading.word_before(mark) == "than"
            act = Act("inform", NAME, _likeliest(reading, mark, shown), "!=" if refused else "=")
            reading.guesses.append(Guess((act,), min(SURE, mark.chance)))


def _likeliest(reading: Reading, mark: Mark, shown: list[str]) -> str:
    """Choose among names by the turn's other words, then by which was spoken of last."""
    if len(mark.names) == 1:
        return mark.names[0]
    words, current = set(reading.words), reading.dialogue.last_offer
    return max(
        mark.names,
        key=lambda name: (len(words.intersection(stems(name))), name == current, name in shown),
    )


def _pointed_at(reading: Reading, at: int, shown: list[str]) -> str | None:
    """Return the name meant by "the first one" or "go back"."""
    mark, following = reading.marks[at], reading.beside(at, 1)
    points = (
        following is None
        or following.text == "one"
        or following.cue in ("noun", "seek", "options", "to", "can")
    )
    marked = mark.start == 0 or reading.word_before(mark) in ("the", "that") or " " in mark.text
    last = reading.dialogue.last_acts
    if not (points and marked):
        return None
    if last[0].intent == "select" and mark.cue in ("first", "second", "last"):
        chosen = last[0 if mark.cue == "first" else -1]
        reading.guess("inform", chosen.slot, chosen.value)
        return None
    if mark.cue != "previous":
        place = _ORDINALS[mark.cue]
        if place < len(shown) and shown:
            return shown[place]
        if reading.dialogue.accepted:
            reading.guess("options", NAME)
        return None
    if any(other.names or other.cue in _ORDINALS for other in reading.marks):
        return None
    current = reading.dialogue.last_offer if reading.row is not None else None
    earlier = shown[: shown.index(current)] if current in shown else shown
    return earlier[-1] if earlier else current


def read_discourse(reading: Reading) -> None:
    cues = {mark.cue: mark for mark in reading.marks if not mark.used}
    strange = sum(mark.unknown() and not mark.used for mark in reading.marks)
    if "restart" in cues:
        reading.guesses.insert(0, Guess((Act("restart"),), SURE))
    _refer_back(reading, cues)
    _read_moves(reading, cues, strange)
    answer = _yes_or_no(reading, strange)
    if not reading.guesses:
        if intent := _courtesy(reading, cues, strange, answer):
            reading.guess(intent)
    elif answer in ("affirm", "negate") and reading.asked:
        reading.guess(answer)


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
    if only_names and (moves := [cue for cue in ("compare", "book") if cue in cues]):
        reading.guess(moves[0])
    elif "details" in cues and reading.has_item and only_names:
        reading.guess("reqmore")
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
    if "options" in cues and not strange and ("ask" in cues or len(reading.marks) == 1):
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
        last = reading.dialogue
        return (
            "affirm" if last.last_acts[0].intent == "confirm" or last.just_found_nothing else "ack"
        )
    return None
